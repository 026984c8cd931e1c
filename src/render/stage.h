/* What every pass of one radiance drawing shares. */
#ifndef ES_RENDER_STAGE_H
#define ES_RENDER_STAGE_H

#include "astro/pack.h"
#include "camera/exposure.h"
#include "gpu/gpu.h"
#include "render/air_pass.h"
#include "render/cloud_pass.h"
#include "render/sky_layer.h"
#include "scene/bounds.h"
#include "scene/scene.h"

typedef struct es_stage {
    es_gpu *gpu;
    const es_scene *scene;
    const es_exposure *exposure;
    const es_target *target;
    const es_pack *pack;
    es_sky_layer *sky; /* NULL if it may not be kept apart */
    es_air_pass *air;
    es_cloud_pass *clouds;
    es_pixel_box touched; /* by anything drawn over the sky so far */
    unsigned frame;       /* counts drawings, to age caches by */
    bool unsettled;       /* drawing the same scene again would bring it further up to date */
    bool pending;         /* something was drawn from less than the host will have */
} es_stage;

/* Makes a program current, with the projection, the exposure and the air of the home and of `subject`. */
void es_stage_use(es_stage *stage, const char *vertex, const char *fragment, const es_scene_body *subject,
                  const char *defines);

/* Binds the stage's target, to draw over what it holds with premultiplied coverage. */
void es_stage_resume(es_stage *stage);

/* Runs the current program over part of the viewport. */
void es_stage_draw_box(es_stage *stage, es_pixel_box box);

/* True for ES_OK. Remembers ES_PENDING, and makes any failure the frame's. */
bool es_stage_accept(es_stage *stage, es_status status, const es_error *error);

/* malloc, where a failure becomes the frame's. */
void *es_stage_allocate(es_stage *stage, size_t size);

#endif
