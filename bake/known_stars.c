#include "known_stars.h"

#include <string.h>

#include "astro/world.h"
#include "table_writer.h"

static void keep_stars(void *user, const es_seen_star *stars, int count) {
    memcpy(growing_add(user, (size_t)count * sizeof *stars), stars, (size_t)count * sizeof *stars);
}

known_stars read_known_stars(void) {
    static es_system sol;
    es_world *world;
    BAKE_TRY(es_world_open(bake_host(), &world, &error));
    BAKE_TRY(es_system_open(world, ES_SOL, &sol, &error));
    growing list = {0};
    const es_star_query all = {.eye = {.system = &sol, .at = {ES_J2000_JD, 0}},
                               .axis = {0, 0, 1},
                               .half_angle = ES_PI,
                               .faintest_vmag = INFINITY,
                               .as_listed = true,
                               .visit = keep_stars,
                               .user = &list};
    BAKE_TRY(es_stars_visit(&all, NULL, &error));
    es_world_close(world);
    return (known_stars){(es_seen_star *)list.bytes, (int)(list.size / sizeof(es_seen_star))};
}
