/* How faint the stars of a frame go. What is left out stays in the diffuse sky. */
#ifndef ES_SCENE_STAR_LIMITS_H
#define ES_SCENE_STAR_LIMITS_H

#include "astro/stars/stars.h"
#include "camera/look/look.h"
#include "scene/scene.h"

#define ES_NIGHT_SKY_CD_M2 2.5e-4 /* the natural, moonless one */

/* The faintest magnitude that a whole picture may be asked for. Past it, stars would outnumber its pixels. */
double es_deepest_vmag(const es_projection *whole);

/* The faintest point that the exposure can show. May be INFINITY or -INFINITY. */
double es_shown_vmag(const es_scene *scene, const es_exposure *exposure);

/* Visits the stars that the frame draws within a cone of astrometric directions. `*complete_vmag` is as for
 * es_stars_visit. */
es_status es_frame_stars_visit(const es_scene *scene, const es_exposure *exposure, es_cone sky,
                               void (*visit)(void *user, const es_seen_star *stars, int count), void *user,
                               double *complete_vmag, es_error *error);

#endif
