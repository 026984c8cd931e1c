#include "astro/satellites/sightings.h"

#include <stddef.h>

#include "astro/brightness.h"
#include "astro/satellites/flight.h"
#include "astro/world.h"
#include "time/text.h"

/* What is behind a sphere this size is hidden, whatever the flattening and the refraction. */
static const double SOLID_RADIUS_M = 6350e3;
/* A satellite at the speed of escape, and an eye on another. */
static const double FASTEST_M_S = 20e3;

/* The Earth as an eye has it. */
typedef struct outline {
    es_vec3 down;
    double sine, cosine; /* of its angular radius */
    double limb_m;       /* down to the plane of its limb */
} outline;

/* Vectors are from the Earth's centre, on TEME axes. */
typedef struct sweep {
    const es_sighting_query *query;
    es_fleet *fleet;
    es_mat3 axes;
    es_vec3 axis, to_sun;
    double cos_half, sin_half, step_s, eye_distance_m;
    es_state eyes[ES_MOST_SIGHTING_STEPS + 1];
    outline earths[ES_MOST_SIGHTING_STEPS + 1];
} sweep;

/* An eye on the Earth turns with it. Any other keeps near its anchor. */
static es_state eye_at(const sweep *s, double share) {
    const es_observer *first = s->query->first, *last = s->query->last;
    const es_vec3 pole = es_cross(first->offset_m, last->offset_m);
    es_state eye = {es_add_scaled(first->offset_m, es_sub(last->offset_m, first->offset_m), share),
                    {0, 0, 0}};
    if (first->anchor == ES_EARTH && es_length(pole) > 0) {
        const es_vec3 from = es_apply(s->axes, first->offset_m), to = es_apply(s->axes, last->offset_m);
        const double turned = remainder(es_longitude(to) - es_longitude(from), ES_TAU);
        const es_vec3 north = {0, 0, 1}, unturned = es_turn(to, north, -turned);
        return (es_state){es_turn(es_add_scaled(from, es_sub(unturned, from), share), north, share * turned),
                          {0, 0, 0}};
    }
    if (first->anchor != ES_EARTH) {
        const es_instant at = es_instant_after(first->at, share * es_seconds_between(first->at, last->at));
        eye = es_state_add(eye, es_state_sub(es_body_state(first->system, first->anchor, at),
                                             es_body_state(first->system, ES_EARTH, at)));
    }
    return (es_state){es_apply(s->axes, eye.position_m), es_apply(s->axes, eye.velocity_m_s)};
}

static outline outline_from(es_vec3 eye_m) {
    const double distance_m = es_length(eye_m), sine = fmin(1, SOLID_RADIUS_M / distance_m);
    return (outline){es_scale(eye_m, -1 / distance_m), sine, sqrt(1 - sine * sine),
                     distance_m * (1 - sine * sine)};
}

/* No more than the distance from a place to any that the eye can see in its cone, at that step. */
static double gap_m(const sweep *s, int step, es_vec3 place_m) {
    const es_vec3 apart_m = es_sub(place_m, s->eyes[step].position_m);
    const double square_m2 = es_dot(apart_m, apart_m), along_m = es_dot(apart_m, s->axis);
    const double past_cone_m =
        sqrt(fabs(square_m2 - along_m * along_m)) * s->cos_half - along_m * s->sin_half;

    /* The Earth hides what is both within its outline and beyond the plane of its limb. */
    const outline *earth = &s->earths[step];
    const double down_m = es_dot(apart_m, earth->down), out_m = sqrt(fabs(square_m2 - down_m * down_m));
    return fmax(past_cone_m, fmin(down_m * earth->sine - out_m * earth->cosine, down_m - earth->limb_m));
}

static es_instant time_of(const sweep *s, int step) {
    return step ? es_instant_after(s->query->first->at, step * s->step_s) : s->query->first->at;
}

/* Where it was when its light left, as the moving eye has that. */
static bool find_place(const sweep *s, es_satellite_set *set, int step, es_vec3 *place_m) {
    es_state state;
    if (!es_set_state(set, time_of(s, step), &state)) return false;
    const es_state apart = es_state_sub(state, s->eyes[step]);
    *place_m =
        es_add_scaled(state.position_m, apart.velocity_m_s, -es_length(apart.position_m) / ES_LIGHT_M_S);
    return true;
}

static void offer(const sweep *s, int body, int step, es_vec3 from_m, es_vec3 to_m) {
    const es_vec3 first_m = es_sub(from_m, s->eyes[step].position_m),
                  last_m = es_sub(to_m, s->eyes[step + 1].position_m);
    const es_vec3 apart_m = es_scale(es_add(first_m, last_m), 0.5),
                  place_m = es_scale(es_add(from_m, to_m), 0.5);
    if (gap_m(s, step, from_m) > es_length(es_sub(last_m, first_m))) return;
    const double full_lux = es_lux_of_vmag(es_satellite_of(s->fleet, body)->standard_vmag) *
                            es_square(ES_STANDARD_RANGE_M) / es_dot(apart_m, apart_m);
    static const es_body any = {.kind = ES_SATELLITE};
    const double lux = full_lux * es_body_phase_law(&any, ES_PI - es_angle(s->to_sun, apart_m));
    const es_rgb seen = es_rgb_scale(es_sunlight_past_earth(place_m, s->to_sun, (es_vec3){0, 0, 1}), lux);
    if (!(es_luminance(seen) >= es_lux_of_vmag(s->query->faintest_vmag))) return;
    s->query->visit(s->query->user, &(es_sighting){body, step, es_unapply(s->axes, es_unit(first_m)),
                                                   es_unapply(s->axes, es_unit(last_m)), seen});
}

/* Whether it is too faint even at full phase and at its nearest. */
static bool is_too_faint(const sweep *s, const es_satellite *satellite, const es_sgp4 *model,
                         double reach_m) {
    const double axis_m = model->axis * ES_SGP4_RADIUS_M,
                 swing_m = axis_m * (model->epoch.eccentricity + 0.05);
    const double nearest_m = fabs(axis_m - s->eye_distance_m) - swing_m - reach_m;
    return nearest_m > ES_STANDARD_RANGE_M &&
           satellite->standard_vmag + 5 * log10(nearest_m / ES_STANDARD_RANGE_M) > s->query->faintest_vmag;
}

static void follow(const sweep *s, int body, es_satellite_set *set) {
    const double stride_m = FASTEST_M_S * fabs(s->step_s), light_time_m = 1e3;
    es_vec3 from_m, to_m;
    for (int step = 0, placed = -1; step < s->query->steps; step++) {
        double slack_m = 0;
        const bool is_rough =
            placed != step &&
            es_sgp4_roughly(&set->model, es_set_minutes(set, time_of(s, step)), &from_m, &slack_m);
        if (placed == step) from_m = to_m;
        if (placed != step && !is_rough && !find_place(s, set, step, &from_m)) return;
        const double spare_m = gap_m(s, step, from_m) - slack_m - light_time_m;
        if (spare_m > stride_m) {
            step += (int)fmin(spare_m / stride_m - 1, ES_MOST_SIGHTING_STEPS);
            continue;
        }
        if (is_rough && !find_place(s, set, step, &from_m)) return;
        to_m = from_m;
        if (s->step_s != 0 && !find_place(s, set, step + 1, &to_m)) return;
        placed = step + 1;
        offer(s, body, step, from_m, to_m);
    }
}

static void warn_of_unused(const sweep *s, int unused) {
    char text[ES_TIME_TEXT];
    if (!s->fleet->owes_warning || 2 * unused <= s->fleet->count) return;
    s->fleet->owes_warning = false;
    es_world_warn(s->query->first->system->world,
                  "%d of %d satellites are not drawn: their elements are too far from %s", unused,
                  s->fleet->count, es_time_rounded(s->query->first->at, text));
}

/* A fleet is larger than the processor's cache, and half of a sweep would go in waiting for memory. */
static void prefetch(const es_fleet *fleet, int index) {
    enum { AHEAD = 8, LINE_BYTES = 64 };
    if (index + 2 * AHEAD >= fleet->count) return;
    __builtin_prefetch(&fleet->satellites[index + 2 * AHEAD]);
    const int set = fleet->satellites[index + AHEAD].last_set;
    for (size_t at = 0; set >= 0 && at < offsetof(es_satellite_set, model.deep) + LINE_BYTES;
         at += LINE_BYTES)
        __builtin_prefetch((const char *)&fleet->sets[set] + at);
}

void es_sightings_visit(const es_sighting_query *query) {
    const es_observer *eye = query->first;
    es_fleet *fleet = es_world_fleet(eye->system->world);
    if (eye->system->id != ES_SOL || !fleet->count || query->last->anchor != eye->anchor) return;
    sweep s = {query,
               fleet,
               es_teme_axes(fleet, eye->at),
               .cos_half = cos(query->half_angle),
               .sin_half = sin(query->half_angle),
               .step_s = es_seconds_between(eye->at, query->last->at) / query->steps};
    s.axis = es_apply(s.axes, query->axis);
    s.to_sun = es_apply(
        s.axes, es_unit(es_scale(es_body_state_from_parent(eye->system, ES_EARTH, eye->at).position_m, -1)));
    double reach_m = 0;
    for (int step = 0; step <= query->steps; step++) {
        s.eyes[step] = eye_at(&s, (double)step / query->steps);
        s.earths[step] = outline_from(s.eyes[step].position_m);
        s.eye_distance_m = es_length(s.eyes[0].position_m);
        reach_m = fmax(reach_m, fabs(es_length(s.eyes[step].position_m) - s.eye_distance_m));
    }
    int unused = 0;
    for (int body = ES_FIRST_SATELLITE; body < ES_FIRST_SATELLITE + fleet->count; body++) {
        prefetch(fleet, body - ES_FIRST_SATELLITE);
        es_satellite_set *set = es_satellite_set_at(fleet, body, eye->at);
        if (!es_set_serves(set, eye->at))
            unused++;
        else if (body != eye->anchor && !is_too_faint(&s, es_satellite_of(fleet, body), &set->model, reach_m))
            follow(&s, body, set);
    }
    warn_of_unused(&s, unused);
}
