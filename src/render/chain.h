/* The steps that the live view and a still share. Private to the renderer. */
#ifndef ES_RENDER_CHAIN_H
#define ES_RENDER_CHAIN_H

#include "render/blur.h"
#include "render/display_pass.h"
#include "render/glare.h"
#include "render/meter_pass.h"
#include "render/radiance.h"
#include "render/renderer.h"
#include "render/shutter.h"
#include "render/starburst.h"
#include "render/subject.h"

/* The live view's memory. */
typedef struct es_live {
    es_sight_memory sights;
    es_meter meter;
    es_meter_pass metering, charting;
    es_exposure_source source; /* of the last frame */
    bool no_fences;
    double provisional_cd_m2; /* stands in until a history's first reading */
    double since_reading_s;
    unsigned reading_frame;
    uint64_t last_shot, begun_shot, read_shot; /* fingerprints */
    unsigned begun_generation;
    double begun_cd_m2; /* what the frame being read was exposed for */

    bool histogram_wanted;
    uint64_t charting_frame, charted_frame;
    float histogram[ES_METER_BINS];
} es_live;

struct es_renderer {
    es_gpu *gpu;
    es_radiance *radiance;
    es_target light, instant, probe, output, merged;
    es_blur blur;
    es_starbursts bursts;
    es_glare glare, wide_glare;
    es_display_pass display;
    es_meter_pass waited;
    es_live live;
    es_readout readout;
    es_scene whole, part[2];
};

/* One picture on its way through the chain. */
typedef struct es_frame {
    es_renderer *renderer;
    const es_shot *shot;
    bool live;
    es_error *error;
    es_chain_stage stage;
    es_policy policy;
    es_subject subject;
    bool metered; /* its exposure depends on a reading */
    bool pending; /* some data had not arrived */

    es_exposure exposure;
    es_shutter_plan shutter;
    es_blur_plan blur;
    es_highlights highlights;
    es_burnt_body burnt;
    double glare_share;
    es_sky_layer sky;
    bool bursts_wanted; /* until the first drawing of the whole picture has listed them */
} es_frame;

/* Builds the whole scene and plans the optics. */
es_status es_frame_begin(es_frame *frame, es_renderer *renderer, const es_shot *shot, bool live,
                         es_error *error);

/* What the frame's mode makes of a meter's samples, in cd/m2. */
static inline double es_frame_reading(const es_frame *frame, const es_meter_pass *pass) {
    const bool broadly = frame->policy.source == ES_SET_BY_COMPOSITE;
    return (broadly ? es_meter_read_broadly : es_meter_read)(pass->samples, pass->count);
}

/* Sets the exposure and the readout from a reading, which only a metered frame uses. */
void es_frame_expose(es_frame *frame, double cd_m2, es_meter_state state);

/* Draws a small picture of what the frame's meter looks at into the renderer's `probe`, exposed for `cd_m2`.
 */
es_status es_frame_draw_probe(es_frame *frame, double cd_m2, double *scale);

/* Reads probes, waiting for each, from the guess in `cd_m2` until they agree. */
es_status es_frame_probe(es_frame *frame, double *cd_m2);

/* The exposed light of the whole picture or of a part of it, as the shutter opens. */
es_status es_frame_draw_instant(es_frame *frame, const es_projection *part, const es_exposure *exposure,
                                es_target *target);

/* The same over all of the shutter, into the renderer's `light`. Unless that will be `read` by anything but
 * es_frame_develop, the sky may be kept apart. */
es_status es_frame_draw_light(es_frame *frame, const es_projection *part, bool read);

/* Takes the renderer's `light` through the optics and the display into `framebuffer`. */
void es_frame_develop(es_frame *frame, const es_projection *part, const es_glare *wide,
                      es_sample_kind samples, GLuint framebuffer);

es_glare_setup es_frame_glare(const es_frame *frame);

/* The frame's status, once everything has been issued. */
es_status es_frame_end(es_frame *frame, es_status status);

#endif
