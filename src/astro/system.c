#include "astro/system.h"

#include "astro/motion/orbit.h"
#include "astro/motion/rotation.h"
#include "astro/solar/solar.h"
#include "astro/stars/stars.h"
#include "astro/world.h"

es_status es_system_open(const es_world *world, es_system_id id, es_system *system, es_error *error) {
    return es_system_open_seeded(world, es_world_seed(world), id, system, error);
}

es_status es_system_open_seeded(const es_world *world, uint64_t seed, es_system_id id, es_system *system,
                                es_error *error) {
    system->world = world;
    system->seed = seed;
    system->id = id;
    if (id != ES_SOL) return es_star_system_open(world, id, system, error);
    system->barycentre = (es_state){0};
    system->body_count = es_world_solar(world)->body_count;
    return ES_OK;
}

const es_body *es_system_body(const es_system *system, int body) {
    return system->id == ES_SOL ? &es_world_solar(system->world)->bodies[body] : &system->own_bodies[body];
}

es_state es_body_state(const es_system *system, int body, es_instant at) {
    if (system->id == ES_SOL) return es_solar_state(es_world_solar(system->world), body, at);
    es_state state = {0};
    for (; body > 0; body = system->own_bodies[body].parent)
        state = es_state_add(state, es_body_state_from_parent(system, body, at));
    return state;
}

es_state es_body_state_from_parent(const es_system *system, int body, es_instant at) {
    if (system->id == ES_SOL) return es_solar_state_from_parent(es_world_solar(system->world), body, at);
    return body > 0 ? es_orbit_state(&system->own_bodies[body].orbit, at) : (es_state){0};
}

es_mat3 es_body_orientation(const es_system *system, int body, es_instant at) {
    return es_rotation(es_system_body(system, body), at);
}
