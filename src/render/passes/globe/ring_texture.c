#include "render/passes/globe/ring_texture.h"

#include <stdlib.h>

#include "base/random.h"
#include "terrain/maps.h"

/* Smooth noise from -1 to 1 along a line, with one bump a unit. */
static double wander(uint64_t seed, double at) {
    es_random steps = {.seed = seed, .drawn = (uint64_t)at};
    const double from = es_random_between(&steps, -1, 1), to = es_random_between(&steps, -1, 1);
    return es_mix(from, to, es_smoothstep(0, 1, at - floor(at)));
}

/* Broad bands with ringlets in them and a few gaps. */
static void invent_profile(const es_body *body, es_ring_profile *profile) {
    profile->inner_m = body->ring_inner_m;
    profile->outer_m = body->ring_outer_m;
    const double icy = body->temperature_k < 170 ? 1 : 0.3;
    for (int index = 0; index < ES_RING_SAMPLES; index++) {
        const double place = (index + 0.5) / ES_RING_SAMPLES;
        double density = 0;
        for (int octave = 0; octave < 7; octave++)
            density += wander(es_hash(body->seed, octave), place * (4 << octave)) * pow(0.65, octave);
        const double gap = es_smoothstep(0.62, 0.7, wander(es_hash(body->seed, 20), place * 23));
        const double albedo = icy * (0.45 + 0.1 * density),
                     warmth = 0.12 + 0.1 * wander(es_hash(body->seed, 21), place * 5);
        profile->samples[index] = (es_ring_sample){
            {(float)(albedo * (1 + warmth)), (float)albedo, (float)(albedo * (1 - 1.5 * warmth))},
            (float)(0.7 * exp(1.3 * density) * (1 - 0.97 * gap) * es_smoothstep(0, 0.25, place))};
    }
}

/* What a pixel averages is the light that gets through, not the depth. This is exact at a slant of 30
 * degrees. */
static es_ring_sample merged(es_ring_sample a, es_ring_sample b) {
    const float a_stops = 1 - expf(-2 * a.optical_depth), b_stops = 1 - expf(-2 * b.optical_depth);
    const float share = (b_stops + 1e-6F) / (a_stops + b_stops + 2e-6F);
    es_ring_sample both = {.optical_depth = -0.5F * logf(fmaxf(1 - 0.5F * (a_stops + b_stops), 1e-7F))};
    for (int channel = 0; channel < 3; channel++)
        both.albedo[channel] = a.albedo[channel] + share * (b.albedo[channel] - a.albedo[channel]);
    return both;
}

/* Uses up the profile. */
static void upload(es_texture *texture, es_gpu *gpu, es_ring_profile *profile) {
    es_texture_ensure(gpu, texture,
                      (es_texture){.width = ES_RING_SAMPLES,
                                   .height = 1,
                                   .levels = es_full_levels(ES_RING_SAMPLES),
                                   .format = gpu->light_format});
    for (int level = 0, count = ES_RING_SAMPLES; count > 0; level++, count /= 2) {
        es_texture_write(texture, level, profile->samples);
        for (int index = 0; index < count / 2; index++)
            profile->samples[index] = merged(profile->samples[2 * index], profile->samples[2 * index + 1]);
    }
}

void es_ring_texture_load(es_texture *texture, es_drawing *drawing, const es_body *body, double *inner_m,
                          double *outer_m) {
    const es_ring_profile *measured = NULL;
    es_error error;
    if (!es_drawing_accept(drawing, es_ring_profile_open(drawing->pack, body->naif_id, &measured, &error),
                           &error))
        return;
    es_ring_profile *profile = es_drawing_allocate(drawing, sizeof *profile);
    if (!profile) return;
    if (measured)
        *profile = *measured;
    else
        invent_profile(body, profile);
    *inner_m = profile->inner_m;
    *outer_m = profile->outer_m;
    upload(texture, drawing->gpu, profile);
    free(profile);
}
