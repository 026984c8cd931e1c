/* The part of render/chain.h that decides the exposure. */
#include "render/chain.h"

#include "render/exposure_uniforms.h"

enum { PROBE_PIXELS = 128 * 72, MOST_PROBES = 6 };

/* A point is left to the diffuse sky when its light, summed over its pixels, is under this exposed value; or
 * when it is under this share of what the natural night sky gives one pixel. By quality. */
static const double UNSEEN_EXPOSED[] = {0.08, 0.025, 0.002}, UNSEEN_SHARE_OF_SKY[] = {2, 0.8, 0.1};
static const double NIGHT_SKY_CD_M2 = 2.5e-4;

static double faintest_cd_m2(const es_frame *frame, const es_exposure *exposure) {
    const es_quality quality = frame->shot->quality;
    const double scale = es_exposure_faint_point_scale(exposure);
    const double diluted = fmax(1, frame->shutter.sky_px / 16);
    return diluted * fmax(UNSEEN_EXPOSED[quality] / scale, UNSEEN_SHARE_OF_SKY[quality] * NIGHT_SKY_CD_M2);
}

static es_exposure exposure_for(const es_frame *frame, double cd_m2) {
    const es_exposure_source source = frame->policy.source;
    const double ev =
        source == ES_SET_BY_METER ? es_meter_ev(cd_m2, &frame->shot->processing) : frame->policy.fixed_ev;
    if (!frame->policy.composite) return es_exposure_plain(es_scale_of_ev(ev));
    es_subject subject = frame->subject;
    subject.metered_cd_m2 = cd_m2;
    return es_exposure_enhanced(&subject, source == ES_SET_BY_COMPOSITE ? 0 : es_scale_of_ev(ev));
}

void es_frame_expose(es_frame *frame, double cd_m2, es_meter_state state) {
    es_renderer *renderer = frame->renderer;
    const es_shot *shot = frame->shot;
    frame->exposure = exposure_for(frame, cd_m2);
    frame->exposure.faintest_cd_m2 = faintest_cd_m2(frame, &frame->exposure);
    const double ev = es_ev_of_scale(frame->exposure.scale);
    renderer->readout = (es_readout){
        .policy = frame->policy,
        .meter = frame->metered ? state : ES_METER_OFF,
        .ev100 = ev,
        .gain_stops = es_lens_ev100(&shot->lens) - ev,
        .compensation = frame->policy.source == ES_SET_BY_METER ? shot->processing.compensation : 0,
        .metered_cd_m2 = frame->metered && state != ES_METER_CALIBRATING ? cd_m2 : 0,
        .settled = true};
    es_readout_describe(&renderer->readout, &shot->lens);
    if (frame->stage == ES_STAGE_RADIANCE) frame->exposure = es_exposure_plain(frame->exposure.scale);

    /* A body that trails has left the place where its glare would be drawn. */
    const bool steady = frame->shutter.edges_px < 4 && frame->shutter.sky_px < 4;
    const bool optics = frame->stage != ES_STAGE_RADIANCE && frame->stage != ES_STAGE_EXPOSED;
    if (optics && frame->glare_share > 0)
        frame->exposure.wings = es_wings_of(shot->height, frame->policy.composite);
    frame->bursts_wanted = optics && steady && fabs(frame->blur.far_px) < 2;
    es_starbursts_begin(&renderer->bursts, &shot->lens, shot->processing.blades, shot->height);
    frame->burnt = frame->exposure.wings.share > 0 ? es_burnt_body_of(&renderer->whole, &frame->exposure)
                                                   : (es_burnt_body){0};
    frame->highlights.count = 0;
    if (optics && steady)
        frame->highlights = es_highlights_of(&renderer->whole, &frame->exposure,
                                             es_light_ceiling(renderer->gpu), es_blur_reach_px(&frame->blur));
}

es_status es_frame_draw_probe(es_frame *frame, double cd_m2, double *scale) {
    const es_projection *whole = &frame->renderer->whole.projection;
    const double shrink = fmin(1, sqrt((double)PROBE_PIXELS / whole->width / whole->height));
    const es_projection small =
        es_projection_of(whole->kind, (int)ceil(whole->width * shrink), (int)ceil(whole->height * shrink),
                         whole->y_per_radian * shrink);
    es_exposure exposure = es_exposure_plain(1 / cd_m2);
    exposure.surroundings_only = frame->policy.source == ES_SET_BY_COMPOSITE;
    exposure.faintest_cd_m2 = NIGHT_SKY_CD_M2;
    *scale = exposure.scale;

    /* Its passes count as the meter's. */
    es_gpu *gpu = frame->renderer->gpu;
    void (*on_pass)(void *, const char *) = gpu->on_pass;
    gpu->on_pass = NULL;
    const es_status status = es_frame_draw_instant(frame, &small, &exposure, &frame->renderer->probe);
    gpu->on_pass = on_pass;
    return status;
}

es_status es_frame_probe(es_frame *frame, double *cd_m2) {
    es_renderer *renderer = frame->renderer;
    /* Half floats read truly only within some stops of the guess. */
    const double trusted_stops = renderer->gpu->light_format == GL_RGBA16F ? 6 : INFINITY;
    for (int probe = 0; probe < MOST_PROBES; probe++) {
        const double guess = *cd_m2;
        double scale = 0;
        ES_TRY(es_frame_draw_probe(frame, guess, &scale));
        es_meter_pass_read(&renderer->waited, renderer->gpu, &renderer->probe.colour, scale);
        *cd_m2 = es_frame_reading(frame, &renderer->waited);
        if (fabs(log2(*cd_m2 / guess)) < trusted_stops) break;
    }
    es_gpu_pass_done(renderer->gpu, "meter");
    return ES_OK;
}
