/* How one body is to be drawn in a frame: at what resolution, and with which parts of its shader. A software
 * driver pays for every part that is compiled in, so each is left out wherever it could not be seen. */
#ifndef ES_RENDER_BODY_PLAN_H
#define ES_RENDER_BODY_PLAN_H

#include "render/appearance.h"

/* The height of a map's clouds. */
#define ES_CLOUD_SHELL_M 8000.0

typedef struct es_body_plan {
    const es_scene_body *seen;
    es_globe_view view;
    bool home;
    double height_m;    /* the eye's, over the body */
    double cloud_share; /* of the mapped clouds, which clear as the eye comes down through them */
    double deck_share;  /* 1 above a deck of cloud, 0 in the air under it */
    int samples;        /* along each side of a pixel */

    /* Known once its relief is drawn, and then its maps. */
    bool terrain, sea_in_view;
    double cells_away;
    es_map_region region;
    const es_appearance *look;
} es_body_plan;

es_body_plan es_body_plan_of(const es_scene *scene, const es_scene_body *seen);

/* How many of the frame's pixels, side by side, one of the ground's may stand for. Ground seen from low down
 * changes quickly only upward. */
int es_body_plan_step(const es_body_plan *plan, const es_scene *scene);

bool es_body_plan_waves(const es_body_plan *plan);

/* A bit for each layer of its maps that could show. */
unsigned es_body_plan_layers(const es_body_plan *plan, const es_scene *scene);

enum { ES_BODY_DEFINES_TEXT = 200 };
void es_body_plan_defines(const es_body_plan *plan, const es_scene *scene,
                          char defines[ES_BODY_DEFINES_TEXT]);

#endif
