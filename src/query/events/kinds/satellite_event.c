/* Jupiter's four large moons pass in front of it and behind it, cast their shadows on it and enter its own.
 * A contact is the moon's centre on the limb of the flattened globe, as seen from the centre of the Earth or
 * of the Sun, at the time when its light reaches the Earth. */
#include "astro/body_lookup.h"
#include "astro/world.h"
#include "base/number.h"
#include "query/almanac/trend.h"
#include "query/events/kinds.h"

typedef enum passing { TRANSIT, OCCULTATION, SHADOW, ECLIPSE } passing;
static const char *const types[] = {"transit", "occultation", "shadow", "eclipse"};

/* Callisto takes 4.9 hours to cross the disc, and Io's passes are 21 hours apart. */
static const double longest_half_s = 3 * 3600, step_s = ES_DAY_S / 2;

typedef struct view {
    const es_system *sol;
    int moon;
    bool from_sun;
    es_instant from;
} view;

/* The moon from Jupiter's centre, in units that make the globe a unit sphere: to the side, toward the pole,
 * and away from the viewer. */
static es_vec3 place_at(const view *v, double seconds) {
    const es_body *planet = es_system_body(v->sol, ES_JUPITER);
    const es_observer centre = es_geocentre(v->sol, es_instant_after(v->from, seconds));
    const es_sight jupiter = es_see(&centre, ES_JUPITER);
    const es_vec3 away = v->from_sun ? es_unit(es_scale(jupiter.to_star_m, -1)) : jupiter.astrometric;
    const es_state moon = es_body_state_from_parent(v->sol, v->moon, jupiter.emitted);
    /* Light takes up to 6 s between the two. A shadow is seen on Jupiter, and anything else on the moon. */
    const bool is_shadow = v->from_sun && es_dot(moon.position_m, away) < 0;
    const double sunward_s = es_dot(moon.position_m, away) / ES_LIGHT_M_S,
                 earthward_s = -es_dot(moon.position_m, jupiter.astrometric) / ES_LIGHT_M_S;
    es_vec3 offset_m = es_add_scaled(moon.position_m, moon.velocity_m_s, is_shadow ? sunward_s : earthward_s);
    offset_m = es_add_scaled(offset_m, jupiter.state.velocity_m_s, v->from_sun ? sunward_s : earthward_s);

    const es_vec3 pole = planet->spin.pole;
    const double stretch = planet->radii_m.x / planet->radii_m.z - 1;
    const es_vec3 place =
        es_scale(es_add_scaled(offset_m, pole, stretch * es_dot(offset_m, pole)), 1 / planet->radii_m.x);
    const es_vec3 ray = es_unit(es_add_scaled(away, pole, stretch * es_dot(away, pole)));
    const es_vec3 side = es_unit(es_cross(ray, pole));
    return (es_vec3){es_dot(place, side), es_dot(place, es_cross(side, ray)), es_dot(place, ray)};
}

static double sideways(const void *user, double seconds) {
    return place_at(user, seconds).x;
}

static double past_limb(const void *user, double seconds) {
    const es_vec3 place = place_at(user, seconds);
    return hypot(place.x, place.y) - 1;
}

static bool is_hidden(view v, double seconds) {
    for (int from_sun = 0; from_sun < 2; from_sun++) {
        v.from_sun = from_sun;
        const es_vec3 place = place_at(&v, seconds);
        if (place.z > 0 && hypot(place.x, place.y) < 1) return true;
    }
    return false;
}

/* What crosses the disc is best as near its middle as can be seen. A moon that is hidden is best just before
 * it goes or just after it comes back. */
static void choose_best(const es_event_search *search, const view *v, bool is_behind, es_event *event) {
    enum { STEPS = 12 };
    const double clear_s = 300, high_enough = 15 * ES_DEGREE, half_s = event->central_s / 2;
    const es_sky_target jupiter = es_target_of_body(ES_JUPITER);
    const es_watch watch = es_watch_from(v->sol, event->place, event->peak);
    double highest = -INFINITY;
    event->visible = false;
    for (int step = 0; step < (is_behind ? 2 : 2 * STEPS) && highest < high_enough; step++) {
        const int outward = step / 2;
        const double seconds =
            (step % 2 ? 1 : -1) * (is_behind ? half_s + clear_s : half_s * outward / STEPS);
        if (is_behind && is_hidden(*v, es_seconds_between(v->from, event->peak) + seconds)) continue;
        const double altitude = es_watch_horizontal(&watch, &jupiter, seconds).altitude;
        if (altitude <= highest ||
            !(search->anywhere || es_target_shows(&watch, &search->horizon, &jupiter, seconds)))
            continue;
        event->visible = true;
        event->best = es_instant_after(event->peak, seconds);
        highest = altitude;
    }
}

static es_status offer(const es_event_search *search, const view *v, double middle_s, es_events *events,
                       es_error *error) {
    const es_trend gap = {past_limb, v};
    const es_trend_point middle = es_trend_at(gap, middle_s);
    if (middle.value >= 0) return ES_OK;
    const double start_s = es_trend_crossing(gap, 0, middle, es_trend_at(gap, middle_s - longest_half_s));
    const double end_s = es_trend_crossing(gap, 0, middle, es_trend_at(gap, middle_s + longest_half_s));
    const bool is_behind = place_at(v, middle_s).z > 0;
    const es_sky_target moon = es_target_of_body(v->moon);
    es_event event =
        es_event_at(search, ES_SATELLITE_EVENT, &moon, es_instant_after(v->from, (start_s + end_s) / 2));
    event.type = types[2 * v->from_sun + is_behind];
    event.other = es_solar_object(ES_JUPITER);
    event.central_s = end_s - start_s;
    choose_best(search, v, is_behind, &event);
    if (!event.visible && !search->hidden_too) return ES_OK;
    es_event_add_contact(search, &event, &moon, "start", es_instant_after(v->from, start_s));
    es_event_add_contact(search, &event, &moon, "end", es_instant_after(v->from, end_s));
    const es_observer centre = es_geocentre(v->sol, event.best);
    event.separation = es_angle(es_see(&centre, v->moon).apparent, es_see(&centre, ES_JUPITER).apparent);
    return es_events_keep(search, events, &event, error);
}

/* On half days, so that an event has the same figures whatever span it is found in. */
static es_status follow(const es_event_search *search, view v, es_events *events, es_error *error) {
    const es_trend side = {sideways, &v};
    for (v.from = (es_instant){search->from.day - 1, 0}; v.from.day <= search->to.day + 1;
         v.from = es_instant_after(v.from, step_s)) {
        ES_TRY(es_world_prepare(v.sol->world, v.from, error));
        const es_trend_point start = es_trend_at(side, 0), end = es_trend_at(side, step_s);
        if ((start.value > 0) != (end.value > 0))
            ES_TRY(offer(search, &v, es_trend_crossing(side, 0, start, end), events, error));
    }
    return ES_OK;
}

static es_status find(const es_event_search *search, es_events *events, es_error *error) {
    static const char *const paths[] = {"5.1", "5.2", "5.3", "5.4"};
    for (int i = 0; i < ES_COUNT(paths); i++) {
        const int moon = es_body_at_path(search->sol, paths[i]).body;
        if (!es_search_takes(search, es_solar_object(moon), es_solar_object(ES_JUPITER))) continue;
        for (int from_sun = 0; from_sun < 2; from_sun++)
            ES_TRY(follow(search, (view){.sol = search->sol, .moon = moon, .from_sun = from_sun}, events,
                          error));
    }
    return ES_OK;
}

static void describe(const es_event *event, es_event_words *words) {
    static const char *const deeds[] = {" crosses Jupiter", " is behind Jupiter", "'s shadow is on Jupiter",
                                        " is in Jupiter's shadow"};
    const long minutes = lround(event->central_s / 60);
    passing type = TRANSIT;
    while (types[type] != event->type) type++;
    es_format(words->title, sizeof words->title, "%s%s", words->object, deeds[type]);
    es_event_say(words, "for %ld h %02ld min", minutes / 60, minutes % 60);
    words->fov_deg = 0.018 + 1.3 * event->separation / ES_DEGREE;
    words->frames_both = true;
}

const es_event_rules es_satellite_event_rules = {find, describe, .needs_no_site = true, .has_other = true,
                                                 .most_years = 10};
