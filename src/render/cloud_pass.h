/* The volumetric clouds: their volumes, the march, and the C side of cloud_shadow.glsl. */
#ifndef ES_RENDER_CLOUD_PASS_H
#define ES_RENDER_CLOUD_PASS_H

#include "atmosphere/clouds/layer.h"
#include "gpu/gpu.h"
#include "scene/scene.h"

typedef struct es_stage es_stage;

/* Zero is an empty one, and it holds nothing while there are no clouds. */
typedef struct es_cloud_pass {
    es_cloud_field *field;
    GLuint voxels, detail;
    unsigned voxel_version, noise_version; /* of what those hold */
    es_target marched, marched_far, ground_range, nearness;

    bool active; /* the rest is for the scene that was last prepared */
    bool to_draw;
    es_cloud_layer layer;
    bool star_leads;               /* it casts the shadows, and not the brightest neighbour */
    es_vec3 light;                 /* toward that source, in voxels a metre */
    double light_seen, seen_trust; /* cloud_sightline */
    es_cloud_shares shares;
} es_cloud_pass;

/* The scene's clouds, with no GL. NULL where it has none. */
const es_cloud_field *es_cloud_pass_field(es_cloud_pass *pass, es_gpu *gpu, const es_scene *scene);

void es_cloud_pass_prepare(es_cloud_pass *pass, es_gpu *gpu, const es_scene *scene);

/* For a program that includes cloud_shadow.glsl and draws `subject`. */
const char *es_cloud_pass_defines(const es_cloud_pass *pass, const es_scene *scene,
                                  const es_scene_body *subject);
void es_cloud_pass_bind(const es_cloud_pass *pass, es_gpu *gpu, const es_scene *scene,
                        const es_scene_body *subject);

/* Just before the home's ground, whose highest point in view is given: draws the clouds over the stage's
 * target if they are all behind that ground. */
void es_cloud_pass_draw_behind(es_cloud_pass *pass, es_stage *stage, double highest_m);

/* After everything else: draws them, unless that has been done. With `relief`, the caller has filled
 * `nearness` by es_body_pass_draw_nearness. */
void es_cloud_pass_draw(es_cloud_pass *pass, es_stage *stage, bool relief);

void es_cloud_pass_release(es_cloud_pass *pass);

#endif
