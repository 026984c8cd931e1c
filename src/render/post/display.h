/* The last pass: glare, noise, white balance, the tone curve, the gamut, encoding and dither, or a debug
 * view. */
#ifndef ES_RENDER_POST_DISPLAY_H
#define ES_RENDER_POST_DISPLAY_H

#include <stdint.h>

#include "camera/look/look.h"
#include "camera/sensor.h"
#include "earthshine/raster.h"
#include "render/post/flaws.h"

/* Zero is an empty one. */
typedef struct es_display_pass {
    es_texture cube;
    uint64_t cube_hash;
} es_display_pass;

typedef struct es_display_setup {
    es_display_view view;
    es_policy policy;
    es_sample_kind samples;
    double scale;       /* by which the light is exposed, with `gain` */
    double gain;        /* that it has yet to be given */
    double glare_share; /* what `glare` took from it */
    int sky_step;       /* above 0, `glare` is from es_sky_layer_merge, and has texels this wide */
    es_noise_level noise;
    es_mosaic mosaic;
    es_flaws flaws;
    bool stretched;
    es_rgb background;  /* which a stretch takes out */
    double compression; /* as es_exposure has it */
    es_mat3 balance;    /* from es_white_balance */
    uint32_t seed;
} es_display_setup;

/*  `light` begins at `x`, `y` of the picture; `glare` is a quarter of its size, or
 * NULL. */
void es_display_draw(es_display_pass *pass, es_gpu *gpu, const es_display_setup *setup,
                     const es_texture *light, const es_texture *glare, int x, int y, const es_target *output);

#endif
