/* The peaks of meteor showers: the Sun reaches the shower's longitude, or that of the year's recorded
 * outburst. */
#include "astro/meteors/showers.h"
#include "astro/world.h"
#include "base/number.h"
#include "query/almanac/lunation.h"
#include "query/events/kinds.h"

/* Weaker showers are listed only by name, or with those that cannot be seen. Those with a known
 * parent, such as the Taurids and the Draconids, are watched at half of this. */
static const double LEAST_LISTED_ZHR = 10;
static const double WATCHED_S = 16 * 3600, STEP_S = 900;

/* What twilight takes from the faintest star in sight: nothing in full darkness, and about 3 magnitudes with
 * the Sun 9 degrees down. */
static double twilight_loss(double sun_altitude) {
    return 3 * es_square(fmax(sun_altitude / ES_DEGREE + 18, 0) / 9);
}

/* And moonlight: up to 2 magnitudes. */
static double moonlight_loss(double moon_altitude, double lit) {
    return 2 * lit * es_smoothstep(-2 * ES_DEGREE, 25 * ES_DEGREE, moon_altitude);
}

/* Sets the best time to the one near the peak at which a watcher far from towns counts most, and returns that
 * hourly count. */
static double find_best(const es_event_search *search, const es_showers *showers, const es_shower *shower,
                        const es_sky_target *radiant, es_event *event) {
    const es_watch watch = es_watch_from(search->sol, event->place, event->peak);
    const es_sky_target sun = es_target_of_body(ES_SUN), moon = es_target_of_body(ES_LUNA);
    const int steps = search->anywhere ? 0 : (int)(WATCHED_S / STEP_S);
    double most = 0;
    for (int step = -steps; step <= steps; step++) {
        const double seconds = step * STEP_S,
                     altitude = es_watch_altitude(&watch, radiant->far.apparent, seconds);
        const double sun_altitude = altitude > 0 ? es_watch_horizontal(&watch, &sun, seconds).altitude : 0;
        if (sun_altitude > -6 * ES_DEGREE) continue;
        const es_instant at = es_instant_after(event->peak, seconds);
        const double loss =
            fmax(twilight_loss(sun_altitude),
                 moonlight_loss(es_watch_horizontal(&watch, &moon, seconds).altitude, event->moon_lit));
        const double rate = es_shower_zhr(showers, shower, es_shower_date_at(at)) * sin(altitude) *
                            pow(shower->population, -loss);
        if (rate > most) most = rate, event->best = at;
    }
    return most;
}

static es_status add_peak(const es_event_search *search, const es_showers *showers, const es_shower *shower,
                          es_instant usual, es_events *events, es_error *error) {
    const es_outburst *burst = es_shower_outburst(showers, shower, es_shower_date_at(usual).year);
    const es_instant peak = burst ? es_instant_of_longitude(burst->peak_deg, usual) : usual;
    const double zhr = burst ? burst->zhr : shower->zhr;
    if (es_seconds_between(search->from, peak) < 0 || es_seconds_between(search->to, peak) > 0 ||
        ((shower->parent[0] ? 2 : 1) * zhr < LEAST_LISTED_ZHR && !search->has_object && !search->hidden_too))
        return ES_OK;
    es_sky_target radiant;
    ES_TRY(es_world_prepare(search->sol->world, peak, error));
    ES_TRY(es_target_of(search->sol, es_object_of(shower->id, ES_PRIMARY), peak, &radiant, error));
    es_event event = es_event_at(search, ES_METEOR_SHOWER, &radiant, peak);
    const double rate = find_best(search, showers, shower, &radiant, &event);
    event.visible = search->anywhere || rate >= 0.5;
    es_event_add_figure(&event, "zhr", zhr, 0);
    es_event_add_figure(&event, "speed_km_s", shower->speed_m_s / 1e3, 0);
    if (!search->anywhere) es_event_add_figure(&event, "rate_per_hour", rate, 0);
    return es_events_keep(search, events, &event, error);
}

static es_status find(const es_event_search *search, es_events *events, es_error *error) {
    es_showers showers;
    ES_TRY(es_showers_open(es_world_pack(search->sol->world), &showers, error));
    for (const es_shower *shower = showers.each; shower < showers.each + showers.count; shower++) {
        const es_object radiant = es_object_of(shower->id, ES_PRIMARY);
        if (!es_search_takes(search, radiant, radiant)) continue;
        for (es_instant at = es_instant_of_longitude(shower->peak_deg, search->from);
             es_seconds_between(search->to, at) < ES_YEAR_S / 2;
             at = es_instant_of_longitude(shower->peak_deg, es_instant_after(at, ES_YEAR_S)))
            ES_TRY(add_peak(search, &showers, shower, at, events, error));
    }
    return ES_OK;
}

static void describe(const es_event *event, es_event_words *words) {
    es_format(words->title, sizeof words->title, "Peak of the %s", words->object);
    es_event_say(words, "ZHR %.0f", event->figures[0].value);
    if (event->figure_count > 2 && event->visible)
        es_event_say(words, "up to %.0f an hour in a dark place", event->figures[2].value);
    es_event_say(words, "Moon %.0f%% lit", 100 * event->moon_lit);
    words->fov_deg = 80;
    words->among_stars = true;
}

const es_event_rules es_meteor_shower_rules = {find, describe, .is_usual = true, .needs_no_site = true};
