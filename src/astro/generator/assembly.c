/* Puts a system together: its stars, their planets, those planets' moons, and the names of all. */
#include <stdio.h>

#include "astro/generator/generator.h"
#include "astro/generator/recipe.h"
#include "astro/motion/orbit.h"
#include "astro/stars/star_tables.h"
#include "astro/stars/starlight.h"

static es_body star_body(es_seed seed, const es_star *star, const es_star_physics *physics) {
    const double radius_m = physics->radius * ES_SUN_RADIUS_M;
    es_random random = {.seed = es_hash(es_hash(seed.number, 2), star->id)};
    const double latitude = asin(es_random_between(&random, -1, 1));
    return (es_body){.kind = ES_STAR,
                     .parent = -1,
                     .projected = star->projected,
                     .seed = es_hash(seed.number, star->id),
                     .radii_m = {radius_m, radius_m, radius_m},
                     .gm_m3_s2 = physics->mass * ES_SUN_GM_M3_S2,
                     .motion = {.kind = ES_MOTION_AT_CENTRE, .centre = ES_ROOT},
                     .spin.pole = es_direction(es_random_between(&random, 0, ES_TAU), latitude),
                     .surface = ES_SURFACE_STELLAR,
                     .tint = es_star_rgb(star->b_v),
                     .absolute_vmag = star->absolute_vmag,
                     .temperature_k = physics->temperature_k,
                     .variable = star->variable};
}

static es_nursery add_star(es_system *system, const es_star *star) {
    es_nursery nursery = {.system = system, .host = system->body_count++, .star = es_star_physics_of(star)};
    nursery.zone = es_habitable_zone_of(nursery.star.temperature_k);
    nursery.widest_au = star->pair && es_uses_discoveries(system->seed)
                            ? es_pair_stable_m(star->pair, es_pair_side(star->pair, star->id)) / ES_AU_M
                            : INFINITY;
    system->generated[nursery.host] = star_body(system->seed, star, &nursery.star);
    return nursery;
}

/* Generator 1 made its worlds by the light of both stars, where the catalogue has them as one. */
static void set_pair_in_motion(es_system *system, const es_pair *pair) {
    const int side = es_pair_side(pair, system->id);
    es_body *primary = &system->generated[ES_PRIMARY], *companion = &system->generated[ES_COMPANION];
    const double dimming = pair->stars[side].absolute_vmag - primary->absolute_vmag;
    for (int index = 0; index < system->body_count; index++)
        if (es_star_of_body(system, index) == ES_PRIMARY) system->generated[index].absolute_vmag += dimming;
    system->barycentre = pair->barycentre;
    primary->motion = (es_motion){.kind = ES_MOTION_CONIC, .centre = ES_ROOT};
    primary->orbit = es_pair_orbit_of(pair, side);
    companion->motion = (es_motion){.kind = ES_MOTION_CONIC, .centre = ES_PRIMARY};
    companion->orbit = es_pair_orbit_about(pair, side);
}

static void add_planets(const es_nursery *nursery, const es_star *star) {
    if (star->planets)
        es_add_discovered_planets(nursery, star);
    else
        es_add_projected_planets(
            nursery, &(es_random){.seed = es_hash(es_hash(nursery->system->seed.number, 3), star->id)});
}

void es_generate_system(const es_world *world, es_seed seed, const es_star *star, const es_star *companion,
                        es_system *system) {
    static const int lights[] = {ES_PRIMARY, ES_COMPANION};
    system->world = world;
    system->seed = seed;
    system->id = star->id;
    system->companion = companion ? companion->id : 0;
    system->barycentre = star->state;
    system->body_count = 0;
    system->bodies = NULL, system->barycentres = NULL;
    system->lights = lights, system->light_count = companion ? 2 : 1;
    system->ephemeris = NULL, system->swarm = NULL;
    es_nursery nurseries[2] = {add_star(system, star)};
    if (companion) {
        nurseries[ES_COMPANION] = add_star(system, companion);
        system->generated[ES_COMPANION].parent = ES_PRIMARY;
    }
    add_planets(&nurseries[ES_PRIMARY], star);
    /* Under generator 1 the companion's worlds are in a system of its own. */
    if (companion && es_uses_discoveries(seed)) add_planets(&nurseries[ES_COMPANION], companion);
    for (int index = system->light_count, end = system->body_count; index < end; index++) {
        const es_body *planet = &system->generated[index];
        const es_nursery *nursery = &nurseries[planet->parent];
        if (!planet->discovery)
            es_add_satellites(nursery, index, es_sunlight_at(nursery, es_semi_major_axis(planet) / ES_AU_M));
    }
    if (companion) set_pair_in_motion(system, star->pair);
}

static void name_planet(es_body *planet, const es_body *sun, const char *host_name, int number) {
    static const char *const numerals[ES_MOST_PLANETS] = {"I",  "II",  "III",  "IV", "V",
                                                          "VI", "VII", "VIII", "IX", "X"};
    const char *joint = sun->path[0] ? "." : "";
    snprintf(planet->discovery ? planet->designation : planet->name, ES_NAME_TEXT, "%.56s %s", sun->name,
             numerals[number - 1]);
    snprintf(planet->path, ES_NAME_TEXT, "%.16s%s%d", sun->path, joint, number);
    if (!planet->discovery) return;
    snprintf(planet->name, ES_NAME_TEXT, "%.35s %c", host_name, planet->discovery->letter);
    snprintf(planet->path, ES_NAME_TEXT, "%.16s%s%c", sun->path, joint, planet->discovery->letter);
}

void es_name_generated_bodies(es_system *system, const es_star_names *stars) {
    int children[ES_GENERATED_BODIES] = {0};
    for (int index = 0; index < system->body_count; index++) {
        es_body *body = &system->generated[index];
        if (body->kind == ES_STAR) {
            snprintf(body->name, ES_NAME_TEXT, "%s", stars[index].name);
            if (index == ES_COMPANION) snprintf(body->path, ES_NAME_TEXT, ES_COMPANION_PATH);
            continue;
        }
        const es_body parent = system->generated[body->parent];
        const int number = ++children[body->parent];
        if (body->kind == ES_PLANET) {
            name_planet(body, &parent, stars[body->parent].as_host, number);
            continue;
        }
        snprintf(body->name, ES_NAME_TEXT, "%.61s %c", parent.name, 'a' + number - 1);
        snprintf(body->path, ES_NAME_TEXT, "%.32s.%d", parent.path, number);
    }
}
