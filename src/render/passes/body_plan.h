/* How one resolved body is to be drawn in a frame. Its passes fill it in as they run. */
#ifndef ES_RENDER_PASSES_BODY_PLAN_H
#define ES_RENDER_PASSES_BODY_PLAN_H

#include "gpu/gpu.h"
#include "scene/globe_view.h"

/* The height of a map's clouds. */
#define ES_CLOUD_SHELL_M 8000.0
/* From higher up, every wave is only roughness. */
#define ES_WAVES_SEEN_M 5000.0
/* As sea.glsl has it. */
#define ES_LEAST_MIRRORING_STILLNESS 0.7

typedef struct es_body_plan {
    const es_scene_body *seen;
    es_globe_view view;
    es_pixel_box bounds; /* of the body, its air and its rings */
    bool home;
    double height_m;        /* the eye's, over the body */
    double cloud_share;     /* of the mapped clouds, which clear as the eye comes down through them */
    double own_cloud_share; /* of those, the share that has the picture's coverage and not the map's */
    double aloft;           /* from 0 to 1: the eye is over the weather, and sees the map of lights */
    double deck_share;      /* 1 above a deck of cloud, 0 in the air under it */
    int samples;            /* along each side of a pixel */

    /* From the terrain's pass. */
    bool terrain, sea_in_view;
    double stillness; /* of lakes, from 0 under the day's breeze to 1 */
    bool mirrors;     /* they show the drawing's mirror */
    double cells_away;
    double highest_m;      /* of the relief in view */
    es_pixel_box to_light; /* the part of `bounds` that the surface can touch */
    int step;              /* es_body_plan_step */

    /* Where the step is over 1, the surface is shaded on this grid, whose camera may be turned from the
     * frame's. */
    es_projection grid;
    es_mat3 to_grid_camera;
    es_globe_view grid_view;
    bool grid_stays, grid_is_old; /* it may serve later drafts; and it has served the last */
} es_body_plan;

es_body_plan es_body_plan_of(const es_scene *scene, const es_scene_body *seen, es_pixel_box bounds);

/* How many of the frame's pixels, side by side, one of the ground's may stand for. Ground seen from low down
 * changes quickly only upward. */
int es_body_plan_step(const es_body_plan *plan, const es_scene *scene);

/* Makes the grid `frame`, with each step of pixels side by side made one, and a pixel to spare at each side.
 */
void es_body_plan_turn_grid(es_body_plan *plan, es_projection frame, es_mat3 to_grid_camera);

/* From the frame's pixels to the grid's, homogeneously. */
es_mat3 es_body_plan_to_grid(const es_body_plan *plan, const es_projection *frame);

/* The box in `into` that holds one which has gone through such a matrix. */
es_pixel_box es_box_mapped(es_pixel_box box, es_mat3 map, const es_projection *into);

/* Whether any sea can show, and whether its waves can. */
bool es_body_plan_sea(const es_body_plan *plan);
bool es_body_plan_waves(const es_body_plan *plan);

/* How far the horizon lies below the level, in radians. */
double es_body_plan_dip(const es_body_plan *plan);

/* The uniforms of globe.glsl, but for `samples`. */
void es_globe_view_bind(es_gpu *gpu, const es_globe_view *view, const es_body *body);

#endif
