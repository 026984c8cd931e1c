/* A comet's coma and tails, as round puffs of light. The head has the magnitude that its elements give. The
 * tails are typical for that magnitude, and add to it. */
#ifndef ES_SCENE_COMET_H
#define ES_SCENE_COMET_H

#include "scene/scene.h"

enum { ES_MOST_PUFFS = 1600 };

/* A Gaussian on the sensor. */
typedef struct es_puff {
    float x, y, width_x, width_y; /* pixels; the widths are standard deviations */
    float cd_m2[3];               /* at its middle, above the air */
} es_puff;

/* The share of a body's light that is in a coma too wide to be drawn with its point. */
double es_coma_share(const es_scene *scene, const es_scene_body *body);

/* Those that touch the frame and are brighter than `faintest_cd_m2`. Returns how many. */
int es_comet_puffs(const es_scene *scene, int body, double faintest_cd_m2, es_puff puffs[ES_MOST_PUFFS]);

#endif
