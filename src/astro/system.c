#include "astro/system.h"

#include "astro/motion/ephemeris.h"
#include "astro/motion/moons.h"
#include "astro/motion/rotation.h"
#include "astro/solar/swarm.h"
#include "astro/world.h"
#include "time/text.h"

const es_body *es_system_body(const es_system *system, int body) {
    if (system->swarm && body >= system->swarm->first_body) return es_swarm_member(system->swarm, body)->body;
    return &(system->bodies ? system->bodies : system->generated)[body];
}

static bool ephemeris_state(const es_system *system, const es_motion *motion, es_instant at,
                            es_state *state) {
    return motion->naif_id && es_ephemeris_state(system->ephemeris, motion->naif_id, at, state);
}

static es_state moved_state(const es_system *system, const es_motion *motion, const es_orbit *orbit,
                            es_instant at) {
    es_state state;
    if (ephemeris_state(system, motion, at, &state)) return state;
    return es_state_add(es_body_state(system, motion->centre, at),
                        es_motion_state(motion, orbit, system->ephemeris, at));
}

es_state es_body_state(const es_system *system, es_node body, es_instant at) {
    if (body == ES_ROOT) return (es_state){0};
    if (body < ES_ROOT) {
        const es_barycentre *barycentre = &system->barycentres[es_barycentre_node(0) - body];
        return moved_state(system, &barycentre->motion, &barycentre->orbit, at);
    }
    const es_body *record = es_system_body(system, body);
    return moved_state(system, &record->motion, &record->orbit, at);
}

es_state es_body_state_from_parent(const es_system *system, int body, es_instant at) {
    const es_body *record = es_system_body(system, body);
    es_state state;
    if (record->parent < 0) return (es_state){0};
    if (record->motion.centre != record->parent)
        state = es_body_state(system, body, at);
    else if (!ephemeris_state(system, &record->motion, at, &state))
        return es_motion_state(&record->motion, &record->orbit, system->ephemeris, at);
    return es_state_sub(state, es_body_state(system, record->parent, at));
}

int es_light_of(const es_system *system, int body, es_instant at) {
    int brightest = system->lights[0];
    if (system->light_count == 1) return brightest;
    const es_vec3 place_m = es_body_state(system, body, at).position_m;
    double least_vmag = INFINITY;
    for (const int *light = system->lights; light < system->lights + system->light_count; light++) {
        const double distance_m = es_length(es_sub(es_body_state(system, *light, at).position_m, place_m));
        const double vmag = es_system_body(system, *light)->absolute_vmag + 5 * log10(distance_m);
        if (vmag < least_vmag) least_vmag = vmag, brightest = *light;
    }
    return brightest;
}

es_mat3 es_body_orientation(const es_system *system, int body, es_instant at) {
    return es_rotation(es_system_body(system, body), at);
}

/* Whether a body is placed by a series outside the years that it was fitted to. */
static bool is_extrapolated(const es_system *system, int body, es_instant at) {
    const es_body *record = es_system_body(system, body);
    if (record->kind != ES_MOON || record->motion.kind != ES_MOTION_SERIES) return false;
    es_state state;
    return !es_moon_fit_covers(record->naif_id, at) && !ephemeris_state(system, &record->motion, at, &state);
}

void es_body_warn_if_extrapolated(const es_system *system, int body, es_instant at) {
    if (!is_extrapolated(system, body, at)) return;
    const es_body *moon = es_system_body(system, body);
    const unsigned planet = 1U << moon->parent;
    if (system->ephemeris->warned_of_moons & planet) return;
    system->ephemeris->warned_of_moons |= planet;
    char text[ES_TIME_TEXT];
    es_world_warn(
        system->world,
        "%s is outside the ephemeris of %s (%d to %d): positions are extrapolated by a fitted series",
        es_time_rounded(at, text), moon->name, ES_MOON_FIT_FIRST_YEAR, es_moon_fit_last_year(moon->naif_id));
}
