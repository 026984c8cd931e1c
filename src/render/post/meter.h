/* Bins every fourth pixel of a frame and brings the bins back, behind a fence or at once. */
#ifndef ES_RENDER_POST_METER_H
#define ES_RENDER_POST_METER_H

#include "camera/meter.h"
#include "gpu/gpu.h"

/* Zero is an empty one. */
typedef struct es_meter_pass {
    es_target bins;
    es_readback readback;
    es_meter_sample *samples;
    int count;
} es_meter_pass;

/* `light` was exposed by `scale`. Waits for the GPU, and fills `samples`. */
void es_meter_pass_read(es_meter_pass *pass, es_gpu *gpu, const es_texture *light, double scale);

/* The same without waiting. False if the driver gives no fence. */
bool es_meter_pass_begin(es_meter_pass *pass, es_gpu *gpu, const es_texture *light, double scale);

/* True once, when `samples` has been filled with what was begun. */
bool es_meter_pass_arrived(es_meter_pass *pass);

void es_meter_pass_release(es_meter_pass *pass);

#endif
