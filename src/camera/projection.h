/* Between directions and pixels. Camera axes are x right, y up and z backward. */
#ifndef ES_CAMERA_PROJECTION_H
#define ES_CAMERA_PROJECTION_H

#include <stdbool.h>

#include "base/vector.h"
#include "camera/distortion.h"

typedef enum es_projection_kind {
    ES_RECTILINEAR,
    ES_FISHEYE,
    ES_EQUIRECT,
    ES_STEREOGRAPHIC
} es_projection_kind;

/* How far from the axis a direction at `angle` to it falls, in focal lengths; and back. */
double es_projection_reach(es_projection_kind kind, double angle);
double es_projection_angle(es_projection_kind kind, double reach);

/* Pixel coordinates are GL's: the origin is the lower left corner, and centres are at halves. */
typedef struct es_projection {
    es_projection_kind kind;
    int width, height;
    int whole_width, whole_height;     /* of the picture that it may be a tile of */
    double axis_x, axis_y;             /* the pixel on the optical axis; off-centre in a tile of a picture */
    double x_per_radian, y_per_radian; /* pixels, on the axis; they differ only for ES_EQUIRECT */
    es_distortion distortion;
} es_projection;

/* `pixels_per_radian` is the lens's: focal length over pixel pitch. The fisheye is equidistant, the
 * stereographic keeps shapes, and ES_EQUIRECT ignores the lens and spans the sphere. */
es_projection es_projection_of(es_projection_kind kind, int width, int height, double pixels_per_radian);

/* The part of `whole` whose lower left corner is at `x`, `y`. It may reach outside. */
es_projection es_projection_tile(es_projection whole, int x, int y, int width, int height);

/* The picture that `tile` is a part of. */
es_projection es_projection_whole(es_projection tile);

typedef struct es_image_point {
    double x, y;
    double solid_angle; /* of one pixel there, in steradians */
} es_image_point;

/* False where the unit `direction` has no image. The point may lie outside the frame. */
bool es_project(const es_projection *projection, es_vec3 direction, es_image_point *point);

/* The unit direction that a pixel position looks along. */
es_vec3 es_unproject(const es_projection *projection, double x, double y);

typedef struct es_cone {
    es_vec3 axis;
    double half_angle;
} es_cone;

/* A cone that holds everything in the frame and `margin_px` around it. */
es_cone es_projection_cone(const es_projection *projection, double margin_px);

/* The same view in pixels that are `factor` times as wide, with its size rounded up. */
es_projection es_projection_shrunk(es_projection projection, int factor);

#endif
