#include "query/atlas/tour.h"

#include <string.h>

#include "base/number.h"
#include "query/atlas/record.h"
#include "query/atlas/traits.h"

enum { AMOUNT_TEXT = 64 };

#define NOTABLE_MOON_M 1300e3

typedef struct script {
    const es_record *record;
    char *words;
} script;

static __attribute__((format(printf, 2, 3))) void say(script *s, const char *format, ...) {
    const size_t used = strlen(s->words);
    va_list arguments;
    va_start(arguments, format);
    es_vformat(s->words + used, ES_STOP_TEXT - used, format, arguments);
    va_end(arguments);
}

/* NAN where the record has none. */
static double figure(const script *s, const char *key) {
    const es_record_row *row = es_record_row_named(s->record, key);
    return row ? row->value : NAN;
}

/* To two figures, or three from a hundred up, as a person would say it. */
static const char *about(double value, char text[AMOUNT_TEXT]) {
    const int decimals = (value >= 100 ? 2 : 1) - (int)floor(log10(value));
    es_format(text, AMOUNT_TEXT, "%.10g", round(value * pow(10, decimals)) / pow(10, decimals));
    return text;
}

static void say_duration(script *s, double seconds) {
    char text[AMOUNT_TEXT];
    const bool years = seconds > 2 * ES_YEAR_S, days = seconds > 3 * ES_DAY_S;
    say(s, "%s %s",
        about(seconds / (years  ? ES_YEAR_S
                         : days ? ES_DAY_S
                                : 3600),
              text),
        years  ? "years"
        : days ? "days"
               : "hours");
}

/* "11 times as wide as the Earth", or "38 percent as wide". */
static void say_ratio(script *s, double ratio, const char *quality, const char *standard) {
    char text[AMOUNT_TEXT];
    if (fabs(ratio - 1) < 0.05)
        say(s, "about as %s as %s", quality, standard);
    else
        say(s, "%s %s as %s as %s", about(ratio < 1 ? 100 * ratio : ratio, text),
            ratio < 1 ? "percent" : "times", quality, standard);
}

static void tell_of_star(script *s, bool sun) {
    char text[AMOUNT_TEXT];
    if (!sun && figure(s, "distance") > 0)
        say(s, " It lies %s light years from the Earth.",
            about(figure(s, "distance") * 1e3 / ES_LIGHT_YEAR_M, text));
    if (!sun && figure(s, "luminosity") > 0) {
        say(s, " It is "), say_ratio(s, figure(s, "radius"), "wide", "the Sun");
        say(s, ", and "), say_ratio(s, figure(s, "luminosity"), "bright", "it"), say(s, ".");
    }
    if (figure(s, "temperature") > 0)
        say(s, " Its surface is at about %s kelvin.", about(figure(s, "temperature"), text));
    say(s, " It has %.0f planet%s", figure(s, "planets"), figure(s, "planets") == 1 ? "" : "s");
    const bool real = !strcmp(es_record_row_named(s->record, "planets")->basis, "measured");
    say(s, sun || figure(s, "planets") == 0 ? "."
           : real                           ? " that we know of. Their looks are projected."
                  : " here. They are projected: worked out from the star, and seen by nobody.");
}

static void tell_of_climate(script *s, bool earth) {
    const double pressure = figure(s, "pressure") / 101325, celsius = figure(s, "temperature") - 273.15;
    if (pressure > 1e-3 && !earth)
        say(s, " Its air presses "), say_ratio(s, pressure, "hard", "ours"), say(s, ".");
    if (pressure == 0) say(s, " It has no air.");
    if (figure(s, "sea_share") > 0)
        say(s, " Seas of %s cover %.0f percent of it.", es_record_row_named(s->record, "sea")->text,
            figure(s, "sea_share"));
    if (isfinite(celsius))
        say(s, " %s %s%.0f degrees Celsius.",
            figure(s, "landable") > 0 ? "The ground averages" : "Its clouds are at",
            celsius < -0.5 ? "minus " : "", fabs(celsius));
}

static void tell_of_body(script *s, const es_body *body, bool earth) {
    if (!earth)
        say(s, " It is "),
            say_ratio(s, figure(s, "mean_radius") * 1e3 / ES_EARTH_RADIUS_M, "wide", "the Earth"),
            say(s, ".");
    say(s, body->kind == ES_MOON ? " It goes round in " : " Its year lasts "),
        say_duration(s, figure(s, "period"));
    if (figure(s, "locked") > 0)
        say(s, ", and it keeps one face to its %s", body->kind == ES_MOON ? "planet" : "star");
    else if (figure(s, "solar_day") > 0)
        say(s, ", and its day "), say_duration(s, figure(s, "solar_day"));
    say(s, ".");
    if (body->discovery) say(s, " The rest is projected.");
    tell_of_climate(s, earth);
    char text[AMOUNT_TEXT];
    if (figure(s, "ring_outer") > 0)
        say(s, " Its rings span %s thousand kilometres.", about(figure(s, "ring_outer") / 500, text));
}

static es_status add_stop(const es_system *system, int index, es_instant at, es_tour *tour, es_error *error) {
    if (tour->count == ES_MOST_TOUR_STOPS) return ES_OK;
    const es_body *body = es_system_body(system, index);
    const bool home = es_is_sun(es_system_object(system, ES_PRIMARY));
    es_record record;
    ES_TRY(es_record_of(system->world, system->seed, es_object_of(system->id, index), at, &record, error));
    es_tour_stop *stop = &tour->stops[tour->count++];
    *stop = (es_tour_stop){.entry = record.entry, .linger_s = body->rings || body->sea_share > 0 ? 5 : 3};
    script s = {&record, stop->words};
    say(&s, "This is %s%s, a%s.",
        home && (index == ES_SUN || index == ES_EARTH || index == ES_LUNA) ? "the " : "", body->name,
        record.summary + strlen("A"));
    if (body->kind == ES_STAR)
        tell_of_star(&s, home);
    else
        tell_of_body(&s, body, home && index == ES_EARTH);
    return ES_OK;
}

/* One with air comes before a larger one. 0 if none is worth a stop. */
static int notable_moon(const es_system *system, int planet) {
    int best = 0;
    double most_m = NOTABLE_MOON_M;
    for (int index = planet + 1; index < system->body_count; index++) {
        const es_body *moon = es_system_body(system, index);
        const double weight_m = es_mean_radius(moon) * (moon->air ? 10 : 1);
        if (moon->parent == planet && weight_m > most_m) best = index, most_m = weight_m;
    }
    return best;
}

es_status es_tour_of(const es_system *system, es_instant at, es_tour *tour, es_error *error) {
    tour->count = 0;
    for (int star = 0; star < system->light_count; star++) ES_TRY(add_stop(system, star, at, tour, error));
    for (int planet = system->light_count;
         planet < system->body_count && es_system_body(system, planet)->kind == ES_PLANET; planet++) {
        const int moon = notable_moon(system, planet);
        ES_TRY(add_stop(system, planet, at, tour, error));
        if (moon) ES_TRY(add_stop(system, moon, at, tour, error));
    }
    return ES_OK;
}
