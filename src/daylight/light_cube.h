/* Radiance all round, on a cube as OpenGL lays it out, with levels for ever rougher surfaces. */
#ifndef ES_DAYLIGHT_LIGHT_CUBE_H
#define ES_DAYLIGHT_LIGHT_CUBE_H

#include <stddef.h>

#include "base/colour.h"
#include "base/vector.h"
#include "earthshine/panorama.h"

enum { ES_CUBE_FACES = 6 };

/* Zero is an empty one. */
typedef struct es_light_cube {
    int side, levels;
    float *level[ES_MOST_CUBE_LEVELS]; /* RGBA in cd/m2: faces +X -X +Y -Y +Z -Z, each row after row */
} es_light_cube;

/* Black, with levels down to ES_LAST_CUBE_SIDE. A failure leaves it empty. */
es_status es_light_cube_open(es_light_cube *cube, int side, es_error *error);
void es_light_cube_release(es_light_cube *cube);

/* Rows: the directions in which a face's columns and its rows count up, and its outward axis. */
es_mat3 es_cube_face_axes(int face);

float *es_light_cube_row(const es_light_cube *cube, int level, int face, int row);

/* Fills the later levels from the first. Level n has a GGX roughness of n / (levels - 1), for a surface seen
 * square on, which makes the last one the mean under a cosine. */
es_status es_light_cube_filter(es_light_cube *cube, es_error *error);

/* From the first level: lux on a surface that faces +Y, and the median luminance of the texels about +Y. */
es_rgb es_light_cube_level_lux(const es_light_cube *cube);
double es_light_cube_zenith(const es_light_cube *cube);

/* Copies RGBA pixels with their colour times `factor`. `to` may be `from`. */
void es_scale_rgb_floats(float *to, const float *from, size_t pixels, double factor);

#endif
