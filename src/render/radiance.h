/* Draws a scene's light: the diffuse sky, stars, bodies, rings, ground and air. */
#ifndef ES_RENDER_RADIANCE_H
#define ES_RENDER_RADIANCE_H

#include "gpu/gpu.h"
#include "render/sky_layer.h"
#include "scene/scene.h"

typedef struct es_exposure es_exposure;
typedef struct es_radiance es_radiance;

/* NULL when out of memory. */
es_radiance *es_radiance_create(void);
void es_radiance_destroy(es_radiance *radiance);

/* Lets es_scene_share_at_lens see the relief and the volumetric clouds, for as long as the environment stays
 * the same. */
void es_radiance_lend_obstacles(es_radiance *radiance, es_gpu *gpu, es_scene *scene);

/* Fills `target`, which has the size of the scene's projection, with light as `exposure` exposes it, and
 * leaves alpha 0. With a zeroed `sky`, it may leave the smooth sky there instead. With `later`, stars and
 * other points are drawn as even streaks from this scene to that one. ES_PENDING means that the frame was
 * drawn with what has arrived, and will be sharper when the host has more. */
es_status es_radiance_draw(es_radiance *radiance, es_gpu *gpu, const es_scene *scene, const es_scene *later,
                           const es_exposure *exposure, const es_target *target, es_sky_layer *sky,
                           es_error *error);

/* After es_radiance_draw of the same scene, for defocus: sets alpha to 1 / distance in metres on near ground.
 */
void es_radiance_draw_nearness(es_radiance *radiance, es_gpu *gpu, const es_scene *scene,
                               const es_target *target);

/* False while the live view's shadows are catching up with their light. */
bool es_radiance_settled(const es_radiance *radiance);

/* Whether the last drawing's terrain was coarser than the lens asked for, for want of patches. */
bool es_radiance_budget_bound(const es_radiance *radiance);

typedef struct es_bright_point {
    float x, y;
    float exposed[3]; /* summed over its pixels, after the air, and not limited to the target's range */
    int body;         /* -1 for a star of another system */
} es_bright_point;

enum { ES_MOST_BRIGHT_POINTS = 256 };

/* The brightest points in sight in the last drawing, for the optics. `scene` must be that drawing's. */
int es_radiance_bright_points(const es_radiance *radiance, const es_scene *scene,
                              es_bright_point points[ES_MOST_BRIGHT_POINTS]);

#endif
