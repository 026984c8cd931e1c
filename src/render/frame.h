/* One picture on its way from a shot to the display. The live view and stills take the same steps. Private to
 * the renderer. */
#ifndef ES_RENDER_FRAME_H
#define ES_RENDER_FRAME_H

#include <limits.h>

#include "render/passes/radiance.h"
#include "render/post/blur.h"
#include "render/post/display.h"
#include "render/post/glare.h"
#include "render/post/meter.h"
#include "render/post/starburst.h"
#include "render/renderer.h"
#include "render/sampler.h"
#include "render/subject.h"

/* What lasts from one frame to the next. */
typedef struct es_frame_memory {
    es_gpu *gpu;
    es_scene_cache *cache;
    es_radiance radiance;
    es_target light, probe; /* the means of a picture's samples, and of the meter's */
    es_target mirror;       /* the same of what still water shows */
    es_target sample, merged, background;
    es_environment filtered; /* the shot's, as a light-pollution filter shows it */
    es_blur blur;
    es_starbursts bursts;
    es_glare glare;
    es_display_pass display;
    es_meter_pass meter;
    es_scene whole, part[2];
    bool withheld; /* the last live frame */
} es_frame_memory;

/* The mean of a sampler's samples, which may be gathered a strip at a time. */
typedef struct es_accumulator {
    es_sampler sampler;
    es_projection part; /* the whole picture, a tile of it or a smaller copy */
    es_exposure exposure;
    es_target *mean;
    bool sky_apart; /* only es_frame_develop will read it, so the smooth sky may stay at a low resolution */

    int sample, column;           /* the next to be drawn */
    const es_scene *scene, *next; /* as that sample begins and ends; NULL until they are built */
} es_accumulator;

/* How much may be done before returning. */
typedef struct es_budget {
    double pixels;
    int patches;     /* of terrain, or work that costs as much */
    bool needs_data; /* stop with ES_PENDING rather than draw from less than the host will have */
} es_budget;

#define ES_NO_LIMIT ((es_budget){.pixels = INFINITY, .patches = INT_MAX})

/* A draft is what a moving view draws: it has few samples, and may reuse what earlier drafts found. */
typedef enum es_frame_kind { ES_DRAFT, ES_STILL } es_frame_kind;
typedef enum es_frame_phase { ES_PROBING, ES_GATHERING, ES_EXPOSED } es_frame_phase;

typedef struct es_frame {
    es_frame_memory *memory;
    es_shot shot;
    es_frame_kind kind;
    es_display_view display_view;
    es_policy policy;
    es_subject subject;
    bool metered; /* its exposure depends on a reading */
    es_sampler sampler;
    es_blur_plan blur;
    es_flaws flaws;
    double glare_share;

    /* From es_frame_expose. */
    es_exposure exposure;
    double gain; /* takes the light from `exposure`, with which it was drawn, to the meter's last word */
    es_readout readout;
    es_highlights highlights;
    es_burnt_body burnt;
    es_rgb background;  /* for a stretch, from es_frame_read_background */
    bool bursts_wanted; /* until the first sample of the whole picture has listed them */

    es_frame_phase phase;
    int tries;    /* in this phase */
    double cd_m2; /* the best reading so far */
    es_accumulator sum;
    es_accumulator mirror; /* of the whole picture, begun when `sum` finds that it needs one */
    es_sky_layer sky;
    bool pending;   /* some data had not arrived */
    bool unsettled; /* another draft of the same shot would be further up to date */
} es_frame;

static inline bool es_frame_has_optics(const es_frame *frame) {
    return frame->display_view != ES_DISPLAY_RADIANCE && frame->display_view != ES_DISPLAY_EXPOSED;
}

static inline bool es_frame_is_stretched(const es_frame *frame) {
    return frame->shot.processing.stretch && frame->display_view == ES_DISPLAY_FINAL;
}

/* frame.c */

/* Builds the whole scene and plans the optics. `can_meter` is as es_policy_resolve takes it. */
es_status es_frame_begin(es_frame *frame, es_frame_memory *memory, const es_shot *shot, es_frame_kind kind,
                         bool can_meter, es_error *error);

/* The scene of `part` of the picture, `seconds` after the shutter opens. It is built in one of the memory's,
 * but not in `kept`. */
es_status es_frame_scene(es_frame *frame, const es_projection *part, double seconds, const es_scene *kept,
                         const es_scene **scene, es_error *error);

/* The same through es_mirrored_camera. */
es_status es_frame_mirrored_scene(es_frame *frame, const es_projection *part, double seconds,
                                  const es_scene *kept, const es_scene **scene, es_error *error);

/* The frame's status, once everything has been issued. */
es_status es_frame_end(es_frame *frame, es_status status, es_error *error);

/* accumulator.c */

/* Draws samples of the frame's `sum` until it is complete or the budget is spent. */
es_status es_accumulate(es_frame *frame, es_budget *budget, es_error *error);

static inline bool es_accumulated(const es_accumulator *sum) {
    return sum->sample == sum->sampler.count;
}

/* Begins the exposed light of `part` in the memory's `light`.
 * It may be `read` by more than es_frame_develop. */
void es_frame_begin_light(es_frame *frame, const es_projection *part, bool read);

/* The same, and all of its samples. */
es_status es_frame_draw_light(es_frame *frame, const es_projection *part, bool read, es_error *error);

/* frame_exposure.c */

/* Sets the exposure and the readout from a reading, which only a metered frame uses. */
void es_frame_expose(es_frame *frame, double cd_m2, es_meter_state state);

/* What the meter makes of its samples of this frame, in cd/m2. */
double es_frame_reading(const es_frame *frame, const es_meter_sample *samples, int count);

/* Begins a small picture of what the meter looks at in the memory's `probe`, exposed for `cd_m2`. */
void es_frame_begin_probe(es_frame *frame, double cd_m2);

/* Reads probes, waiting for each, from the guess in `cd_m2` until they can be trusted. */
es_status es_frame_probe(es_frame *frame, double *cd_m2, es_error *error);

/* Meters a still and gathers the light of `part`, which is all of the picture at some size, until the phase
 * is ES_EXPOSED or the budget is spent. Unless the light is `wanted`, it is gathered only for the meter. */
es_status es_frame_take(es_frame *frame, const es_projection *part, bool wanted, es_budget *budget,
                        es_error *error);

/* develop.c */

/* Takes the memory's `light`, which is of `part`, through the optics and the display into `output`. A tile
 * has the `wide` glare of its picture. */
void es_frame_develop(es_frame *frame, const es_projection *part, const es_glare *wide,
                      es_sample_kind samples, const es_target *output);

/* Of the memory's `light`, which is all of the picture at some size. Only a stretch needs it. */
void es_frame_read_background(es_frame *frame);

es_glare_setup es_frame_glare(const es_frame *frame);

/* Draws between these two may be withheld, as the shot's patience allows. The second ends a frame that was,
 * or that failed, with its status. */
void es_frame_allow_withholding(es_frame *frame);
es_status es_frame_end_withholding(es_frame *frame, es_error *error);

#endif
