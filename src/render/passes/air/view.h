/* The tables of one eye's view of one air, laid out as air_view.glsl says. */
#ifndef ES_RENDER_PASSES_AIR_VIEW_H
#define ES_RENDER_PASSES_AIR_VIEW_H

#include "render/passes/air/medium.h"
#include "scene/scene.h"

typedef enum es_air_vantage { ES_AIR_WITHIN, ES_AIR_BELOW, ES_AIR_AFAR } es_air_vantage;

typedef struct es_table_shape {
    int columns, below, above, slices, steps;
} es_table_shape;

/* All that the tables depend on, besides the air. */
typedef struct es_air_view {
    es_air_vantage vantage;
    double radius_px; /* of the globe, from afar */
    double height_m;
    es_mat3 globe_to_view;
    int light_count;
    es_light lights[2]; /* in globe space, the brighter first */
    int star;           /* which of them it is, or -1 */
    bool mirrored;      /* one light and no shadow or town: both sides of it are alike */
    struct {
        double share;     /* es_scene_towns's; the rest is set only if it is above 0 */
        unsigned version; /* of the dome */
        es_vec3 north;    /* in the view */
    } towns;
    es_table_shape sky, haze;
    int occluder_count;
    es_occluder occluders[ES_MOST_OCCLUDERS];
} es_air_view;

es_air_view es_air_view_of(const es_air_tables *tables, const es_scene *scene, const es_scene_body *body);

/* Whether tables drawn for `drawn` will do for `wanted`. With a `slack` of 0 they must be exact. */
bool es_air_view_serves(const es_air_view *drawn, const es_air_view *wanted, double slack);

/* The horizon's altitude as a cosine and a sine, and the tangents of half the angles from it to the sky's
 * last row and to the nadir. */
typedef struct es_air_horizon {
    double cos, sin, above, below;
} es_air_horizon;

es_air_horizon es_air_horizon_of(const es_medium *medium, double height_m);

/* A direction in a body's axes, in its globe space. */
static inline es_vec3 es_globe_direction(const es_body *body, es_vec3 direction) {
    return es_unit(es_div(direction, body->radii_m));
}

#endif
