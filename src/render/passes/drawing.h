/* One drawing of a scene's light, and the passes that make it. passes.def lists them. */
#ifndef ES_RENDER_PASSES_DRAWING_H
#define ES_RENDER_PASSES_DRAWING_H

#include "astro/pack.h"
#include "camera/look/look.h"
#include "gpu/gpu.h"
#include "render/passes/sky_layer.h"
#include "render/patience.h"
#include "scene/bounds.h"
#include "scene/cache.h"

typedef struct es_drawing es_drawing;
typedef struct es_body_plan es_body_plan;

/* The shared shader files that a pass's shaders include, whose defines and uniforms es_drawing_use sets. */
enum {
    ES_INPUT_PROJECTION = 1, /* projection.glsl */
    ES_INPUT_AIR = 2,        /* air.glsl, with the eclipses of shadow.glsl */
    ES_INPUT_CLOUDS = 4,     /* cloud_shadow.glsl */
    ES_INPUTS_OF_SKY = ES_INPUT_PROJECTION | ES_INPUT_AIR,
};

/* A skybox takes the place of the scene. */
typedef enum es_pass_use { ES_FOR_SCENE, ES_FOR_SKYBOX, ES_FOR_BOTH } es_pass_use;

typedef struct es_pass {
    const char *name; /* as `bench` reports it */
    es_pass_use use;

    /* What it draws into the frame with. A NULL `vertex` covers the frame. */
    const char *vertex, *fragment;
    unsigned inputs;
    unsigned light; /* es_light_class bits: look.glsl gives it those classes' functions alone */
    es_blend blend;

    /* Each phase runs through the whole table before the next begins. Any may be NULL. `memory` is the pass's
     * own, zero at first, and lasts as long as the GPU. */
    size_t memory_size;
    void (*prepare)(void *memory, es_drawing *drawing);
    void (*draw_sky)(void *memory, es_drawing *drawing);
    void (*draw_body)(void *memory, es_drawing *drawing, es_body_plan *plan); /* each disc, far to near */
    void (*draw_front)(void *memory, es_drawing *drawing);
    void (*release)(void *memory); /* frees what is not the GPU's */
} es_pass;

#define PASS(name) extern const es_pass es_##name##_pass;
#include "render/passes/passes.def"
#undef PASS

#define PASS(name) ES_PASS_##name,
enum {
#include "render/passes/passes.def"
    ES_PASSES
};
#undef PASS

struct es_drawing {
    /* From the caller. */
    es_gpu *gpu;
    es_patience patience;
    const es_scene *scene;
    const es_scene *later; /* or NULL; points are drawn as even streaks from `scene` to this */
    es_scene_cache *cache;
    const es_exposure *exposure;
    const es_target *target; /* of the size of the scene's projection */
    es_pixel_box strip;      /* the columns of it to draw; a picture's strips come from left to right */
    es_sky_layer *sky;       /* zeroed, or NULL if the smooth sky may not be kept apart */
    double dither;           /* from 0 to 1: where marches begin, so that samples differ */
    int allowance;           /* of terrain patches that may still be made, or work that costs as much */
    bool can_mirror;         /* the caller would take a second picture for still water */
    bool is_mirror;          /* this is that picture, in which still water is dark */
    const es_texture
        *mirror; /* that picture, through es_mirrored_camera, with 1 / the ground's distance in alpha */
    const es_projection *mirror_frame;

    /* To the caller. */
    bool wants_mirror;    /* it is unfinished for want of that */
    bool unfinished;      /* the allowance ran out: draw the strip again */
    bool unsettled;       /* drawing the same scene again would bring it further up to date */
    bool pending;         /* something was drawn from less than the host will have */
    bool terrain_limited; /* the ground is coarser than the lens asked for, for want of patches */

    /* Among the passes. */
    const es_pack *pack;
    const es_pass *pass;  /* that is running */
    void *const *memory;  /* by ES_PASS_name */
    unsigned number;      /* counts drawings, to age caches by */
    es_pixel_box touched; /* by anything drawn over the sky so far */
};

/* The most that one draw may write. In half floats it leaves room for a few to be added together. */
static inline double es_light_ceiling(const es_gpu *gpu) {
    return gpu->light_format == ES_RGBA16F ? 8192 : 1e24;
}

/* Makes the running pass's program current, with its inputs. `subject` is the body being lit, or NULL. */
void es_drawing_use(es_drawing *drawing, const es_scene_body *subject, const char *defines);

/* How the running pass draws into the frame's strip. Alpha there holds what covers the sky while that is kept
 * apart, and otherwise 0. */
es_draw es_drawing_into_frame(const es_drawing *drawing);

/* Runs the current program over part of the frame, in that way. */
void es_drawing_fill(es_drawing *drawing, es_pixel_box box);

static inline bool es_drawing_keeps_sky_apart(const es_drawing *drawing) {
    return drawing->sky && drawing->sky->texture;
}

/* True for ES_OK. Remembers ES_PENDING, and makes any failure the frame's. */
bool es_drawing_accept(es_drawing *drawing, es_status status, const es_error *error);

/* Takes `cost` from the allowance. False, leaving the drawing unfinished, if there was none left. */
bool es_drawing_afford(es_drawing *drawing, int cost);

/* malloc, where a failure becomes the frame's. */
void *es_drawing_allocate(es_drawing *drawing, size_t size);

#endif
