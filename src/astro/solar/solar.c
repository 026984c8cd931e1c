#include "astro/solar/solar.h"

#include "base/grow.h"
#include "base/random.h"

uint64_t es_seed_of_path(const char *path) {
    uint64_t seed = 0;
    for (; *path; path++) seed = es_hash(seed, (uint8_t)*path);
    return seed;
}

es_status es_solar_add(es_solar *solar, es_body body, es_error *error) {
    es_body *bodies = es_grow(solar->bodies, &solar->body_capacity, solar->body_count + 1, sizeof body);
    if (!bodies) return es_out_of_memory(error);
    body.seed = es_seed_of_path(body.path);
    solar->bodies = bodies;
    bodies[solar->body_count++] = body;
    return ES_OK;
}

es_status es_solar_open(const es_world *world, es_solar **solar, es_error *error) {
    es_solar *opened = *solar = calloc(1, sizeof *opened);
    if (!opened) return es_out_of_memory(error);
    opened->ephemeris.world = opened->listed.world = world;
    ES_TRY(es_solar_add_planets(opened, error));
    ES_TRY(es_solar_add_moons(opened, error));
    ES_TRY(es_solar_add_minor_bodies(opened, error));
    opened->swarm = (es_swarm){.built_in = opened->bodies, .first_body = opened->body_count};
    return ES_OK;
}

void es_solar_close(es_solar *solar) {
    if (!solar) return;
    es_swarm_close(&solar->swarm);
    es_fleet_close(&solar->fleet);
    es_listed_close(&solar->listed);
    es_ephemeris_close(&solar->ephemeris);
    free(solar->bodies);
    free(solar);
}

void es_solar_system(es_solar *solar, es_seed seed, es_system *system) {
    static const int lights[] = {ES_SUN};
    system->world = solar->ephemeris.world;
    system->seed = seed;
    system->id = ES_SOL;
    system->barycentre = (es_state){0};
    system->body_count = solar->body_count + (es_swarm_is_small(&solar->swarm) ? solar->swarm.promoted : 0);
    system->bodies = solar->bodies;
    system->barycentres = solar->barycentres;
    system->lights = lights;
    system->light_count = ES_COUNT(lights);
    system->ephemeris = &solar->ephemeris;
    system->swarm = &solar->swarm;
}
