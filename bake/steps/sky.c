/* The light between the stars: the Milky Way, the deep-sky pictures and the glow of faint stars. */
#include "sky/sky.h"

#include <stdlib.h>

#include "astro/catalogue/diffuse_sky.h"
#include "astro/stars/stars.h"
#include "astro/world.h"
#include "base/colour.h"

static void keep_stars(void *user, const es_seen_star *stars, int count) {
    star_list *list = user;
    list->stars =
        realloc(list->stars, (list->count + count) * sizeof *stars); // NOLINT: failure ends the program
    if (!list->stars) bake_fail("out of memory");
    for (int index = 0; index < count; index++) list->stars[list->count++] = stars[index];
}

static star_list read_stars(const es_world *world) {
    static es_system sol;
    BAKE_TRY(es_system_open(world, ES_SOL, &sol, &error));
    star_list list = {0};
    const es_star_query all = {.eye = {.system = &sol, .at = {ES_J2000_JD, 0}},
                               .axis = {0, 0, 1},
                               .half_angle = ES_PI,
                               .faintest_vmag = INFINITY,
                               .as_listed = true,
                               .visit = keep_stars,
                               .user = &list};
    BAKE_TRY(es_stars_visit(&all, NULL, &error));
    return list;
}

double sky_sample(const plane *map, es_vec3 direction) {
    return plane_sample(map, (es_longitude(direction) / ES_TAU + 0.5) * map->width - 0.5,
                        (0.5 - es_latitude(direction) / ES_PI) * map->height - 0.5);
}

void sky_add_light(const plane *map, es_vec3 direction, double lux) {
    const int y = (int)fmin((0.5 - es_latitude(direction) / ES_PI) * map->height, map->height - 1);
    const double solid_angle = es_square(ES_PI / map->height) * cos(row_latitude(y, map->height));
    *plane_at(map, (int)((es_longitude(direction) / ES_TAU + 0.5) * map->width), y) += lux / solid_angle;
}

/* Returns all the bands together. */
static plane bake_star_glow(const star_list *list) {
    static es_star_glow glow;
    plane bands[ES_STAR_GLOW_BANDS];
    for (int band = 0; band < ES_STAR_GLOW_BANDS; band++)
        bands[band] = plane_new(ES_STAR_GLOW_WIDTH, ES_STAR_GLOW_HEIGHT);
    for (const es_seen_star *star = list->stars; star < list->stars + list->count; star++) {
        const double band = es_vmag_of_lux(es_luminance(star->lux)) - ES_STAR_GLOW_FIRST_VMAG;
        if (band < 0) continue;
        sky_add_light(&bands[(int)fmin(band, ES_STAR_GLOW_BANDS - 1)], star->direction,
                      es_luminance(star->lux));
        glow.tint = es_rgb_add(glow.tint, star->lux);
    }
    glow.tint = es_rgb_with_luminance(glow.tint, 1);
    const plane all = plane_new(ES_STAR_GLOW_WIDTH, ES_STAR_GLOW_HEIGHT);
    for (int band = 0; band < ES_STAR_GLOW_BANDS; band++) {
        const plane smooth = plane_blurred(&bands[band], STAR_GLOW_BLUR);
        for (int y = 0; y < all.height; y++)
            for (int x = 0; x < all.width; x++)
                *plane_at(&all, x, y) += glow.cd_m2[y][x][band] = *plane_at(&smooth, x, y);
    }
    bake_write(ES_STAR_GLOW_NAME, BAKE_CORE, &glow, sizeof glow);
    return all;
}

void bake_step(void) {
    es_world *world = NULL;
    BAKE_TRY(es_world_open(bake_host(), &world, &error));
    const star_list stars = read_stars(world);
    const plane star_glow = bake_star_glow(&stars);
    const plane deep_sky = plane_new(SKY_WIDTH, SKY_HEIGHT);
    bake_deep_sky(world, &stars, &deep_sky);
    bake_milky_way(&star_glow, &deep_sky);
    bake_milky_way_detail();
    es_world_close(world);
}
