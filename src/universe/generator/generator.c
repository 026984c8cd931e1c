#include "universe/generator/generator.h"

#include <stdio.h>

#include "base/random.h"
#include "universe/star_physics.h"
#include "universe/starlight.h"
#include "universe/world.h"

void es_generate_system(const es_world *world, uint64_t seed, const es_star *star, es_system *system) {
    const es_star_physics physics = es_star_physics_of(star);
    const double radius_m = physics.radius * ES_SUN_RADIUS_M;
    system->world = world;
    system->seed = seed;
    system->id = star->id;
    system->barycentre = star->state;
    system->body_count = 1;
    system->own_bodies[0] = (es_body){.kind = ES_STAR,
                                      .parent = -1,
                                      .projected = star->projected,
                                      .seed = es_hash(seed, star->id),
                                      .radii_m = {radius_m, radius_m, radius_m},
                                      .gm_m3_s2 = physics.mass * ES_SUN_GM_M3_S2,
                                      .spin.pole = {0, 0, 1},
                                      .surface = ES_SURFACE_STELLAR,
                                      .tint = es_star_rgb(star->b_v),
                                      .absolute_vmag = star->absolute_vmag,
                                      .temperature_k = physics.temperature_k};
}

void es_name_generated_bodies(es_system *system, const char *star_name) {
    snprintf(system->own_bodies[0].name, ES_NAME_TEXT, "%s", star_name);
}
