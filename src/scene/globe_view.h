/* A body's ellipsoid as the unit sphere, seen down the z axis of a frame in which rays that meet it have
 * small x and y. Floats keep those to a fraction of a pixel at any distance and through any lens. */
#ifndef ES_SCENE_GLOBE_VIEW_H
#define ES_SCENE_GLOBE_VIEW_H

#include "scene/bounds.h"
#include "scene/scene.h"

typedef struct es_globe_view {
    es_mat3 camera_to_view; /* keeps a unit ray's length near 1 */
    es_mat3 globe_to_view;  /* a rotation */
    es_vec3 radii_m;        /* of the drawn ellipsoid */
    double lift_m;          /* how far that is above the body's own */
    double distance;        /* of its centre, in radii */
    double tangent_squared; /* distance^2 - 1, free of rounding near the ground */
} es_globe_view;

es_globe_view es_globe_view_of(const es_scene *scene, const es_scene_body *body);

/* The part of the frame that the body, its air and its rings can touch. */
es_pixel_box es_body_bounds(const es_scene *scene, const es_scene_body *body);

/* The same of the home's smooth ground or sea alone. */
es_pixel_box es_level_ground_bounds(const es_scene *scene);

/* The part of a body's map that a box of pixels shows. Shares of the map, from its upper left corner. */
typedef struct es_map_region {
    double left, right; /* `left` may be negative, and `right` past 1 */
    double top, bottom;
    double finest; /* the least that a pixel spans there, in radians of the globe */
} es_map_region;

es_map_region es_visible_region(const es_scene *scene, const es_globe_view *view, es_pixel_box box);

#endif
