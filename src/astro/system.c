#include "astro/system.h"

#include "astro/motion/ephemeris.h"
#include "astro/motion/rotation.h"
#include "astro/satellites/flight.h"
#include "astro/solar/minor_motion.h"
#include "astro/solar/solar.h"
#include "astro/world.h"

const es_body *es_system_body(const es_system *system, int body) {
    if (es_is_listed(body)) return es_listed_promoted(&es_world_solar(system->world)->listed, body);
    if (es_is_satellite(body)) return es_satellite_of(es_world_fleet(system->world), body)->body;
    if (system->swarm && body >= system->swarm->first_body) return es_swarm_member(system->swarm, body)->body;
    return &(system->bodies ? system->bodies : system->generated)[body];
}

es_status es_system_promote(const es_system *system, int body, es_error *error) {
    if (es_is_listed(body)) return es_listed_promote(&es_world_solar(system->world)->listed, body, error);
    if (es_is_satellite(body)) return es_fleet_promote(es_world_fleet(system->world), body, error);
    return system->swarm ? es_swarm_promote(system->swarm, body, error) : ES_OK;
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
    if (es_is_satellite(body))
        return es_state_add(es_body_state(system, ES_EARTH, at), es_satellite_state(system, body, at));
    const es_body *record = es_system_body(system, body);
    if (record->motion.kind != ES_MOTION_MINOR)
        return moved_state(system, &record->motion, &record->orbit, at);
    es_state state;
    es_minor_state(system, body, at, &state, NULL);
    return state;
}

es_state es_body_state_from_parent(const es_system *system, int body, es_instant at) {
    const es_body *record = es_system_body(system, body);
    es_state state;
    if (record->parent < 0) return (es_state){0};
    if (es_is_satellite(body)) return es_satellite_state(system, body, at);
    if (record->motion.centre != record->parent || record->motion.kind == ES_MOTION_MINOR)
        state = es_body_state(system, body, at);
    else if (!ephemeris_state(system, &record->motion, at, &state))
        return es_motion_state(&record->motion, &record->orbit, system->ephemeris, at);
    return es_state_sub(state, es_body_state(system, record->parent, at));
}

int es_star_of_body(const es_system *system, int body) {
    while (es_system_body(system, body)->kind != ES_STAR) body = es_system_body(system, body)->parent;
    return body;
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
