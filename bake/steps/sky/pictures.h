/* The deep sky's pictures on their way from Stellarium's files to real units. */
#ifndef BAKE_STEPS_SKY_PICTURES_H
#define BAKE_STEPS_SKY_PICTURES_H

#include "astro/catalogue/deep_sky_light.h"
#include "astro/catalogue/light_profile.h"
#include "sky.h"

typedef enum treatment { LEFT_OUT, GALAXY, GLOBULAR, OPEN_CLUSTER, STAR_CLOUD, SHELL, NEBULA } treatment;

/* One of Stellarium's files. */
typedef struct tile {
    char file[48], maker[200];
    es_deep_sky_object place;
} tile;

/* A row of globulars.def. */
typedef struct globular {
    int ngc;
    double vmag, half_light_arcmin, central;
} globular;

enum { MOST_TILES = 16, MOST_MEMBERS = 16, MOST_INTRUDERS = 64 };

typedef struct picture_plan {
    const tile *tiles[MOST_TILES];
    int tile_count;
    treatment treatment;
    double vmag;                    /* or NAN */
    const es_deep_sky_row *subject; /* may be NULL */
    const globular *globular;       /* the same */
    es_deep_sky_object object;

    /* The catalogue's objects that it gives the light of, the brightest first, and those that it must not. */
    const es_deep_sky_row *members[MOST_MEMBERS], *intruders[MOST_INTRUDERS];
    int member_count, intruder_count;
} picture_plan;

/* `claimed` has a flag for each of the catalogue's rows, which is set where a picture gives its light. */
picture_plan *plan_pictures(const es_world *world, const es_table *catalogue, bool *claimed, int *count);

/* Its files as one square of codes. Sets the object's size. */
image read_picture(picture_plan *plan);

/* In pixels from the top left corner. False if that is more than `reach` half-sides from the middle. */
bool pixel_of(const es_deep_sky_object *object, es_vec3 direction, double reach, double *x, double *y);
es_vec3 direction_of(const es_deep_sky_object *object, double x, double y);
double pixel_angle(const es_deep_sky_object *object);
es_vec3 row_direction(const es_deep_sky_row *row);

/* Takes out the stars and the objects that are drawn by other means. Returns the catalogued stars' lux within
 * the subject. */
double erase_others(const image *picture, const picture_plan *plan, const star_list *stars);

/* In cd/m2, for the caller to free. The object may grow. NULL if the catalogue's stars show it well enough.
 */
es_rgb *restore_light(const image *picture, picture_plan *plan, double stars_lux);

#endif
