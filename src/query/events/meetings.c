/* Walks the span a day at a time with rough geocentric places, and hands each near miss to encounter.h. */
#include "query/events/meetings.h"

#include <stdlib.h>

#include "astro/motion/orbit.h"
#include "astro/stars/stars.h"
#include "astro/world.h"
#include "query/almanac/lunation.h"
#include "query/events/encounter.h"

enum { MOST_WALKERS = 1024, DAYS_BETWEEN_PREPARING = 64 };

/* Of centres, from the Earth's centre. Beyond these no place on the Earth sees the discs touch. */
static const double eclipse_reach = 1.65 * ES_DEGREE, occultation_reach = 1.35 * ES_DEGREE,
                    transit_reach = 0.3 * ES_DEGREE, moon_parallax = 1.03 * ES_DEGREE;

typedef struct walker {
    es_object object;
    es_vec3 toward[3]; /* yesterday, today and tomorrow */
} walker;

/* The Sun, the Moon, the planets, perhaps the searched object, and then the stars that the Moon can reach. */
enum { SUN, MOON, FIRST_PLANET };
typedef struct walk {
    const es_event_search *search;
    es_events *events;
    es_instant today;
    int count, first_star;
    walker walkers[MOST_WALKERS];
} walk;

static bool wants(const es_event_search *search, es_event_kind kind, es_object object, es_object other) {
    return (search->kinds & 1U << kind) && es_search_takes(search, object, other);
}

static void add_walker(walk *w, es_object object, es_vec3 toward) {
    for (int i = 0; i < w->count; i++)
        if (es_same_object(w->walkers[i].object, object)) return;
    if (w->count < MOST_WALKERS) w->walkers[w->count++] = (walker){object, {toward, toward, toward}};
}

static void add_stars(void *user, const es_seen_star *stars, int count) {
    const es_vec3 pole = es_icrf_to_ecliptic().row[2];
    for (const es_seen_star *star = stars; star < stars + count; star++)
        if (fabs(es_dot(star->direction, pole)) < sin(6.9 * ES_DEGREE))
            add_walker(user, es_object_of(star->id, ES_PRIMARY), star->direction);
}

static es_status gather_walkers(walk *w, es_error *error) {
    const es_event_search *search = w->search;
    const unsigned of_planets = 1U << ES_OCCULTATION | 1U << ES_CONJUNCTION | 1U << ES_OPPOSITION;
    add_walker(w, es_solar_object(ES_SUN), (es_vec3){0});
    add_walker(w, es_solar_object(ES_LUNA), (es_vec3){0});
    for (int body = ES_MERCURY; body <= (search->kinds & of_planets ? ES_NEPTUNE : ES_VENUS); body++)
        if (body != ES_EARTH) add_walker(w, es_solar_object(body), (es_vec3){0});
    if (search->has_object) {
        es_sky_target target;
        ES_TRY(es_target_of(search->sol, search->object, search->from, &target, error));
        add_walker(w, search->object, target.far.astrometric);
    }
    w->first_star = w->count;
    if (!(search->kinds & 1U << ES_OCCULTATION)) return ES_OK;
    const es_star_query query = {.eye = {search->sol, {0, 0, 0}, search->from},
                                 .axis = {0, 0, 1},
                                 .half_angle = ES_PI,
                                 .faintest_vmag = search->faintest_vmag,
                                 .visit = add_stars,
                                 .user = w};
    return es_stars_visit(&query, NULL, error);
}

static void step_to(walk *w, es_instant today) {
    const es_instant tomorrow = es_instant_after(today, ES_DAY_S);
    const es_vec3 earth_m = es_body_state(w->search->sol, ES_EARTH, tomorrow).position_m;
    w->today = today;
    for (walker *one = w->walkers; one < w->walkers + w->first_star; one++) {
        if (!es_is_solar(one->object)) continue;
        const es_vec3 place_m = es_body_state(w->search->sol, one->object.body, tomorrow).position_m;
        one->toward[0] = one->toward[1], one->toward[1] = one->toward[2];
        one->toward[2] = es_unit(es_sub(place_m, earth_m));
    }
}

/* Whether today is the day on which the two are nearest, or with a `side` of -1 most nearly opposite, and
 * they may come within `reach`. Over a day each moves as good as straight. */
static bool passes_today(const walker *a, const walker *b, double side, double reach) {
    double nearness[3];
    for (int day = 0; day < 3; day++) nearness[day] = side * es_dot(a->toward[day], b->toward[day]);
    if (nearness[1] <= nearness[0] || nearness[1] < nearness[2]) return false;
    const es_vec3 apart = es_add_scaled(a->toward[1], b->toward[1], -side);
    const es_vec3 onward =
        es_add_scaled(es_sub(a->toward[2], a->toward[0]), es_sub(b->toward[2], b->toward[0]), -side);
    const double least = es_length(es_cross(apart, es_unit(onward)));
    return least < reach + ES_DEGREE && es_length(apart) < reach + es_length(onward);
}

static es_status begin(const walk *w, es_event_kind kind, const walker *object, const walker *other,
                       es_encounter *encounter, es_error *error) {
    *encounter = (es_encounter){.search = w->search, .kind = kind, .near = w->today};
    ES_TRY(es_target_of(w->search->sol, object->object, w->today, &encounter->object, error));
    return es_target_of(w->search->sol, other->object, w->today, &encounter->other, error);
}

static es_status look_for_discs(const walk *w, es_event_kind kind, const walker *object, const walker *other,
                                double reach, es_error *error) {
    es_encounter encounter;
    es_event event;
    if (!wants(w->search, kind, object->object, other->object) ||
        !passes_today(object, other, kind == ES_LUNAR_ECLIPSE ? -1 : 1, reach))
        return ES_OK;
    ES_TRY(begin(w, kind, object, other, &encounter, error));
    if (es_encounter_centre(&encounter) > reach || !es_encounter_discs(&encounter, &event)) return ES_OK;
    return es_events_keep(w->search, w->events, &event, error);
}

static es_status look_for_conjunction(const walk *w, const walker *object, const walker *other,
                                      es_error *error) {
    const es_event_search *search = w->search;
    const double reach = search->conjunction_within + (other == &w->walkers[MOON] ? moon_parallax : 0);
    es_encounter encounter;
    if (!wants(search, ES_CONJUNCTION, object->object, other->object) ||
        !passes_today(object, other, 1, reach))
        return ES_OK;
    ES_TRY(begin(w, ES_CONJUNCTION, object, other, &encounter, error));
    if (es_encounter_centre(&encounter) > reach) return ES_OK;
    const es_event event = es_encounter_moment(&encounter);
    return event.separation <= search->conjunction_within ? es_events_keep(search, w->events, &event, error)
                                                          : ES_OK;
}

static es_status look_for_opposition(const walk *w, const walker *object, es_error *error) {
    const walker *sun = &w->walkers[SUN];
    const es_vec3 pole = es_icrf_to_ecliptic().row[2];
    es_encounter encounter;
    if (!wants(w->search, ES_OPPOSITION, object->object, object->object) ||
        (es_dot(pole, es_cross(sun->toward[1], object->toward[1])) > 0) ==
            (es_dot(pole, es_cross(sun->toward[2], object->toward[2])) > 0))
        return ES_OK;
    ES_TRY(begin(w, ES_OPPOSITION, object, sun, &encounter, error));
    const es_instant yesterday = es_instant_after(w->today, -ES_DAY_S);
    const double seconds =
        es_longitude_reached(w->search->sol, &encounter.object, ES_PI, yesterday, 3 * ES_DAY_S);
    if (isnan(seconds)) return ES_OK;
    encounter.near = es_instant_after(yesterday, seconds);
    const es_event event = es_encounter_moment(&encounter);
    return es_events_keep(w->search, w->events, &event, error);
}

static es_status look_for_phase(const walk *w, es_error *error) {
    const walker *moon = &w->walkers[MOON];
    es_encounter encounter;
    if (!wants(w->search, ES_MOON_PHASE, moon->object, moon->object)) return ES_OK;
    const es_moon_phase phase = es_moon_phase_of(w->search->sol, w->today, ES_DAY_S);
    if (isnan(phase.exact_s)) return ES_OK;
    ES_TRY(begin(w, ES_MOON_PHASE, moon, &w->walkers[SUN], &encounter, error));
    encounter.near = es_instant_after(w->today, phase.exact_s);
    es_event event = es_encounter_moment(&encounter);
    event.type = phase.name;
    return es_events_keep(w->search, w->events, &event, error);
}

/* Uranus and Neptune are too faint beside the Moon, or beside each other, unless one is asked for. */
static bool is_striking(const walk *w, const walker *one) {
    return w->search->has_object || one->object.body <= ES_SATURN;
}

static es_status look_at_planet(const walk *w, const walker *planet, es_error *error) {
    const walker *sun = &w->walkers[SUN], *moon = &w->walkers[MOON];
    if (es_is_body(planet->object, ES_MERCURY))
        ES_TRY(look_for_discs(w, ES_MERCURY_TRANSIT, sun, planet, transit_reach, error));
    if (es_is_body(planet->object, ES_VENUS))
        ES_TRY(look_for_discs(w, ES_VENUS_TRANSIT, sun, planet, transit_reach, error));
    const int before = w->events->count;
    ES_TRY(look_for_discs(w, ES_OCCULTATION, planet, moon, occultation_reach, error));
    if (w->events->count == before && is_striking(w, planet))
        ES_TRY(look_for_conjunction(w, planet, moon, error));
    for (const walker *other = planet + 1; other < w->walkers + w->first_star; other++)
        if (is_striking(w, planet)) ES_TRY(look_for_conjunction(w, planet, other, error));
    return look_for_opposition(w, planet, error);
}

static es_status look_today(const walk *w, es_error *error) {
    const walker *sun = &w->walkers[SUN], *moon = &w->walkers[MOON];
    ES_TRY(look_for_discs(w, ES_SOLAR_ECLIPSE, sun, moon, eclipse_reach, error));
    ES_TRY(look_for_discs(w, ES_LUNAR_ECLIPSE, moon, sun, eclipse_reach, error));
    for (int i = FIRST_PLANET; i < w->first_star; i++) ES_TRY(look_at_planet(w, &w->walkers[i], error));
    for (int i = w->first_star; i < w->count; i++)
        ES_TRY(look_for_discs(w, ES_OCCULTATION, &w->walkers[i], moon, occultation_reach, error));
    return look_for_phase(w, error);
}

/* On whole days, so that an event has the same figures whatever span it is found in. */
static es_status walk_span(walk *w, es_error *error) {
    const es_event_search *search = w->search;
    const int days = (int)(search->to.day - search->from.day), lead = 3;
    ES_TRY(gather_walkers(w, error));
    for (int day = -lead; day <= days + lead - 1; day++) {
        const es_instant today = {search->from.day + day, 0};
        if (day % DAYS_BETWEEN_PREPARING == 0 && day <= days)
            ES_TRY(
                es_world_prepare(search->sol->world, es_instant_after(search->from, day * ES_DAY_S), error));
        if (day >= 0 && day < days) es_world_progress(search->sol->world, "days", day + 1, days);
        step_to(w, today);
        if (day >= 2 - lead) ES_TRY(look_today(w, error));
    }
    return ES_OK;
}

static es_status check_object(const es_event_search *search, es_error *error) {
    if (!search->has_object || !es_is_solar(search->object)) return ES_OK;
    const es_body *body = es_system_body(search->sol, search->object.body);
    if (body->kind != ES_MOON || search->object.body == ES_LUNA) return ES_OK;
    return es_fail(error, ES_BAD_INPUT, "object: %s stays beside %s; ask about that", body->name,
                   es_system_body(search->sol, body->parent)->name);
}

es_status es_meetings_find(const es_event_search *search, es_events *events, es_error *error) {
    ES_TRY(check_object(search, error));
    walk *w = calloc(1, sizeof *w);
    if (!w) return es_out_of_memory(error);
    w->search = search, w->events = events;
    const es_status status = walk_span(w, error);
    free(w);
    return status;
}
