/* The Moon's least and greatest distances from the Earth, or another body's from the Sun. They are geometric,
 * between centres. */
#include "astro/world.h"
#include "base/number.h"
#include "query/almanac/trend.h"
#include "query/events/encounter.h"
#include "query/events/kinds.h"

typedef struct orbit {
    const es_system *sol;
    int body;
    es_instant from;
} orbit;

static es_state state_at(const orbit *o, double seconds) {
    return es_body_state_from_parent(o->sol, o->body, es_instant_after(o->from, seconds));
}

static double receding_m_s(const void *user, double seconds) {
    const es_state state = state_at(user, seconds);
    return es_dot(es_unit(state.position_m), state.velocity_m_s);
}

static es_event event_of(const es_event_search *search, const orbit *o, double seconds, bool is_nearest) {
    static const char *const types[2][2] = {{"aphelion", "perihelion"}, {"apogee", "perigee"}};
    const es_sky_target seen = es_target_of_body(o->body == ES_EARTH ? ES_SUN : o->body);
    const es_instant peak = es_instant_after(o->from, seconds);
    es_event event = o->body == ES_EARTH ? es_event_of_day(search, ES_APSIS, peak)
                     : search->anywhere
                         ? es_event_at(search, ES_APSIS, &seen, peak)
                         : es_encounter_moment(&(es_encounter){search, ES_APSIS, seen, seen, peak});
    event.type = types[o->body == ES_LUNA][is_nearest];
    es_event_add_figure(&event, "distance_km", es_length(state_at(o, seconds).position_m) / 1e3, 0);
    return event;
}

/* The Sun stands for the Earth's own orbit. */
static es_status find(const es_event_search *search, es_events *events, es_error *error) {
    const es_object object = search->has_object ? search->object : es_solar_object(ES_LUNA);
    orbit o = {search->sol, es_is_sun(object) ? ES_EARTH : object.body, {search->from.day, 0}};
    if (!es_is_solar(object) || (o.body != ES_LUNA && es_system_body(o.sol, o.body)->parent != ES_SUN))
        return es_fail(error, ES_BAD_INPUT,
                       "object: apsides are found for the Moon, and for what circles the Sun");
    const es_trend speed = {receding_m_s, &o};
    ES_TRY(es_world_prepare(o.sol->world, o.from, error));
    for (double today = receding_m_s(&o, 0); o.from.day <= search->to.day; o.from.day++) {
        ES_TRY(es_world_prepare(o.sol->world, es_instant_after(o.from, ES_DAY_S), error));
        const es_trend_point start = {0, today}, end = es_trend_at(speed, ES_DAY_S);
        today = end.value;
        if ((start.value > 0) == (end.value > 0)) continue;
        const es_event event = event_of(search, &o, es_trend_crossing(speed, 0, start, end), end.value > 0);
        ES_TRY(es_events_keep(search, events, &event, error));
    }
    return ES_OK;
}

static void describe(const es_event *event, es_event_words *words) {
    const bool is_moon = es_is_body(event->object, ES_LUNA), is_earth = es_is_sun(event->object);
    const double km = event->figures[0].value;
    es_format(words->title, sizeof words->title, "%s%s at %s", es_article(event->object),
              is_earth ? "Earth" : words->object, event->type);
    if (is_moon)
        es_event_say(words, "%.0f km, %.0f%% lit", km, 100 * event->moon_lit);
    else
        es_event_say(words, "%.4f au", km * 1e3 / ES_AU_M);
    words->among_stars = !is_moon && !is_earth;
    words->fov_deg = words->among_stars ? 10 : 0.9;
}

const es_event_rules es_apsis_rules = {find, describe, .needs_no_site = true, .is_date = true};
