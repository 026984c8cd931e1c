/* The exposure of a moving view, which follows readings that arrive a frame or two late. */
#ifndef ES_RENDER_LIVE_METER_H
#define ES_RENDER_LIVE_METER_H

#include "render/frame.h"

/* Zero is a new one. */
typedef struct es_live_meter {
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
} es_live_meter;

/* Meters, gathers and develops a draft. The meter adapts by `elapsed_s`. */
es_status es_draw_draft(es_frame *frame, es_live_meter *live, const es_target *output, double elapsed_s,
                        es_error *error);

/* Goes on from a still of the same view, whose light has been gathered and not yet developed. */
void es_live_meter_adopt(es_live_meter *live, const es_frame *still);

void es_live_meter_histogram(es_live_meter *live, float shares[ES_METER_BINS]);
void es_live_meter_release(es_live_meter *live);

#endif
