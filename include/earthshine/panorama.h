/* The light round a view's eye, for lighting another scene: as numbers, and as a sphere or a cube of
 * radiance. Axes are those of earthshine/sky.h, turned by the `north` field. See docs/air.md. */
#ifndef EARTHSHINE_PANORAMA_H
#define EARTHSHINE_PANORAMA_H

#include "earthshine/earthshine.h"
#include "earthshine/sky.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Makes the ground level at the site's elevation, so that no hill shades a host's own scene. In orbit it does
 * nothing. */
ES_API void es_view_level_ground(es_view *view);

/* These two need a site on the ground. The first measures a drawn sky, with its clouds, relief, eclipses and
 * stars, and needs a current context. The second works out a cloudless one, as es_sky_daylight does. */
ES_API es_status es_view_daylight(es_view *view, es_daylight *daylight, es_error *error);
ES_API es_status es_view_clear_daylight(es_view *view, es_daylight *daylight, es_error *error);

/* A cube's side is a power of two in this range, and halves at each level down to ES_LAST_CUBE_SIDE. */
enum { ES_LEAST_CUBE_SIDE = 16, ES_LARGEST_CUBE_SIDE = 1024, ES_LAST_CUBE_SIDE = 8, ES_MOST_CUBE_LEVELS = 8 };

/* Members are only ever appended. Set `size` to sizeof(es_panorama), and the next two. */
typedef struct es_panorama {
    size_t size;
    /* 0 draws an equirectangular sphere at the `size` field. Otherwise each level is six faces in a row (+X
     * -X +Y -Y +Z -Z), filtered as es_lighting's are and without the discs of the Sun and Moon. */
    int cube_side;
    /* Of a sample over cd/m2. Given 0, it comes back as the one at which level white ground is 1. */
    double scale;
    /* Comes back as the heading of +Z, the sphere's middle: the `north` field, or the camera's if that is
     * auto. */
    double heading_deg;
} es_panorama;

/* Takes one row of RGBA floats, which it may change. Rows come from the top. A sphere has only level 0. */
typedef es_status es_panorama_sink(void *user, int level, float *rgba, int width, es_error *error);

/* Needs a current context. After ES_PENDING, discard the rows and call again when more data has come. */
ES_API es_status es_view_panorama(es_view *view, es_panorama *panorama, es_daylight *daylight,
                                  es_panorama_sink *sink, void *user, es_error *error);

#ifdef __cplusplus
}
#endif

#endif
