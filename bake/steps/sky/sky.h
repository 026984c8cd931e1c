/* The parts of the sky step. Its planes are in cd/m2, laid out as astro/catalogue/diffuse_sky.h says. */
#ifndef BAKE_STEPS_SKY_SKY_H
#define BAKE_STEPS_SKY_SKY_H

#include "astro/stars/stars.h"
#include "raster.h"

enum { SKY_WIDTH = 2048, SKY_HEIGHT = 1024 };

/* In the glow's own texels: wide enough that no single star shows. */
#define STAR_GLOW_BLUR 1.0

typedef struct star_list {
    es_seen_star *stars;
    int count;
} star_list;

double sky_sample(const plane *map, es_vec3 direction);
void sky_add_light(const plane *map, es_vec3 direction, double lux);

/* Adds the pictures' light to `light`. */
void bake_deep_sky(const es_world *world, const star_list *stars, const plane *light);

/* Leaves out the light of both planes. */
void bake_milky_way(const plane *star_glow, const plane *deep_sky);

void bake_milky_way_detail(void);

/* Reorders `values`. */
float quantile(float *values, int count, double share);

#endif
