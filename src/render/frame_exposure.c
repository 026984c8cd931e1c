/* How a frame finds its exposure. */
#include "render/frame.h"
#include "scene/star_limits.h"

enum { PROBE_PIXELS = 128 * 72, MOST_PROBES = 6, MOST_GATHERINGS = 4 };

/* Half floats read truly only this near the guess that a probe was exposed for. */
static const double HALF_FLOAT_TRUSTED_STOPS = 6;
/* Light that was drawn for an exposure this near the right one is scaled, and not drawn again. */
static const double SCALED_STOPS = 1;

/* Chosen by eye: a star's disc of this share of the frame's height is its subject, and with less than the
 * second share of it left, some 15 s from totality, the exposure opens up for the corona. */
static const double SUBJECT_DISC_SHARE = 0.1, DIAMOND_RING_SHARE = 0.002;

/* A point is left to the diffuse sky when its light, summed over its pixels, is under this exposed value; or
 * when it is under this share of what the natural night sky gives one pixel. By quality. */
static const double UNSEEN_EXPOSED[] = {0.08, 0.025, 0.002}, UNSEEN_SHARE_OF_SKY[] = {2, 0.8, 0.1};

static double faintest_cd_m2(const es_frame *frame, const es_exposure *exposure) {
    const es_quality quality = frame->shot.quality;
    const double scale = es_look_faint_scale(exposure, ES_LIGHT_POINT);
    const double diluted = fmax(1, frame->sampler.sky_px / 16);
    return diluted * fmax(UNSEEN_EXPOSED[quality] / scale, UNSEEN_SHARE_OF_SKY[quality] * ES_NIGHT_SKY_CD_M2);
}

static void describe(es_frame *frame, double cd_m2, es_meter_state state) {
    const bool terrain_limited = frame->readout.terrain_limited;
    frame->readout = es_readout_of(&frame->policy, &frame->shot.lens, frame->exposure.scale * frame->gain,
                                   frame->metered ? state : ES_METER_OFF, cd_m2);
    frame->readout.terrain_limited = terrain_limited;
}

void es_frame_expose(es_frame *frame, double cd_m2, es_meter_state state) {
    es_frame_memory *memory = frame->memory;
    const es_shot *shot = &frame->shot;
    frame->exposure = es_look_expose(&frame->policy, &frame->subject, cd_m2);
    /* The samples are averaged, where one frame would add its exposures up. */
    if (es_frame_has_optics(frame)) frame->exposure.scale *= frame->policy.additions;
    frame->exposure.faintest_cd_m2 = faintest_cd_m2(frame, &frame->exposure);
    frame->gain = 1;
    describe(frame, cd_m2, state);
    if (frame->display_view == ES_DISPLAY_RADIANCE)
        frame->exposure = es_exposure_plain(frame->exposure.scale);

    /* A body that trails has left the place where its glare would be drawn. */
    const bool steady = frame->sampler.edges_px < 4 && frame->sampler.sky_px < 4 && !frame->sampler.repeats;
    const bool optics = es_frame_has_optics(frame);
    if (optics && frame->glare_share > 0)
        frame->exposure.wings = es_wings_at(frame->policy.camera.wings, shot->height);
    frame->bursts_wanted = optics && steady && fabs(frame->blur.far_px) < 2;
    es_starbursts_begin(&memory->bursts, &shot->lens, shot->processing.blades, shot->height);
    frame->burnt = frame->exposure.wings.share > 0 && !frame->sampler.repeats
                       ? es_burnt_body_of(&memory->whole, &frame->exposure)
                       : (es_burnt_body){0};
    frame->highlights.count = 0;
    if (optics && steady)
        frame->highlights =
            es_highlights_of(&memory->whole, &frame->exposure, frame->policy.camera.highlights,
                             es_light_ceiling(memory->gpu), es_blur_reach_px(&frame->blur));
}

void es_frame_begin_probe(es_frame *frame, double cd_m2) {
    const es_projection *whole = &frame->memory->whole.projection;
    const double shrink = fmin(1, sqrt((double)PROBE_PIXELS / whole->width / whole->height));
    es_projection small = es_projection_of(whole->kind, (int)ceil(whole->width * shrink),
                                           (int)ceil(whole->height * shrink), whole->y_per_radian * shrink);
    small.distortion = whole->distortion;
    es_exposure exposure = es_exposure_plain(1 / cd_m2);
    exposure.surroundings_only = frame->policy.metering.surroundings_only;
    exposure.faintest_cd_m2 = ES_NIGHT_SKY_CD_M2;
    frame->cd_m2 = cd_m2;
    frame->sum = (es_accumulator){.sampler = es_sampler_for_meter(&frame->sampler),
                                  .part = small,
                                  .exposure = exposure,
                                  .mean = &frame->memory->probe};
}

/* The last minutes' crescent of an eclipse has too few pixels for the meter, and would be lost in its own
 * glare. Returns the least reading that keeps it, where the disc is large enough to be the subject; else 0.
 */
static double crescent_cd_m2(const es_scene *scene) {
    const es_scene_body *star = scene->star;
    const es_projection *frame = &scene->projection;
    es_image_point point;
    if (!scene->eclipser || !(scene->star_seen > 0) || scene->cloud_field ||
        star->diameter_px < SUBJECT_DISC_SHARE * frame->height ||
        !es_scene_project(scene, star->sight.apparent, &point) || point.x < 0 || point.x > frame->width ||
        point.y < 0 || point.y > frame->height)
        return 0;
    const double lux = es_luminance(es_scene_light_at_lens(scene, star->index));
    const double steradians = ES_PI * es_square(star->angular_radius) * scene->star_seen;
    return lux / steradians * pow(fmin(1, scene->star_seen / DIAMOND_RING_SHARE), 3);
}

double es_frame_reading(const es_frame *frame, const es_meter_sample *samples, int count) {
    const double cd_m2 = es_look_reading(&frame->policy, samples, count);
    return frame->policy.metering.as_an_eye ? fmax(cd_m2, crescent_cd_m2(&frame->memory->whole)) : cd_m2;
}

/* Reads the frame's sum, waiting for it, and returns how many stops that is from the last reading. */
static double read_sum(es_frame *frame) {
    es_frame_memory *memory = frame->memory;
    const double guess = frame->cd_m2;
    es_meter_pass_read(&memory->meter, memory->gpu, &frame->sum.mean->colour, frame->sum.exposure.scale);
    frame->cd_m2 = es_frame_reading(frame, memory->meter.samples, memory->meter.count);
    es_gpu_pass_done(memory->gpu, "meter");
    return fabs(log2(frame->cd_m2 / guess));
}

/* Goes on with the probes, and leaves that phase once one can be trusted. */
static es_status run_probes(es_frame *frame, es_budget *budget, es_error *error) {
    const double trusted_stops =
        frame->memory->gpu->light_format == ES_RGBA16F ? HALF_FLOAT_TRUSTED_STOPS : INFINITY;
    for (;;) {
        ES_TRY(es_accumulate(frame, budget, error));
        if (!es_accumulated(&frame->sum)) return ES_OK;
        if (read_sum(frame) < trusted_stops || ++frame->tries == MOST_PROBES) break;
        es_frame_begin_probe(frame, frame->cd_m2);
    }
    frame->phase = ES_GATHERING;
    frame->tries = 0;
    return ES_OK;
}

es_status es_frame_probe(es_frame *frame, double *cd_m2, es_error *error) {
    es_frame_begin_probe(frame, *cd_m2);
    ES_TRY(run_probes(frame, &ES_NO_LIMIT, error));
    *cd_m2 = frame->cd_m2;
    return ES_OK;
}

/* With `read`, the last word is a reading of the picture's own light, over all of the shutter. */
static es_status gather(es_frame *frame, const es_projection *part, bool read, es_budget *budget,
                        es_error *error) {
    for (;;) {
        if (frame->sum.mean != &frame->memory->light) {
            es_frame_expose(frame, frame->cd_m2, ES_METER_METERED);
            es_frame_begin_light(frame, part, read || part != &frame->memory->whole.projection);
        }
        ES_TRY(es_accumulate(frame, budget, error));
        if (!es_accumulated(&frame->sum)) return ES_OK;
        if (!read || read_sum(frame) < SCALED_STOPS || ++frame->tries == MOST_GATHERINGS) break;
        frame->sum.mean = NULL;
    }
    if (read)
        frame->gain =
            es_look_expose(&frame->policy, &frame->subject, frame->cd_m2).scale / frame->exposure.scale;
    describe(frame, frame->cd_m2, ES_METER_METERED);
    frame->phase = ES_EXPOSED;
    return ES_OK;
}

es_status es_frame_take(es_frame *frame, const es_projection *part, bool wanted, es_budget *budget,
                        es_error *error) {
    const bool meters = frame->metered && frame->shot.metered_cd_m2 <= 0,
               reads = meters && !frame->policy.metering.probed;
    if (frame->phase == ES_PROBING && !meters) {
        frame->cd_m2 = frame->metered ? frame->shot.metered_cd_m2 : 0;
        frame->phase = ES_GATHERING;
    }
    if (frame->phase == ES_PROBING && !frame->sum.mean) es_frame_begin_probe(frame, 1);
    if (frame->phase == ES_PROBING) ES_TRY(run_probes(frame, budget, error));
    if (frame->phase != ES_GATHERING) return ES_OK;
    if (wanted || reads) return gather(frame, part, reads, budget, error);
    es_frame_expose(frame, frame->cd_m2, ES_METER_METERED);
    frame->phase = ES_EXPOSED;
    return ES_OK;
}
