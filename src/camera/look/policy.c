/* From the mode to what the rest of the camera does. */
#include <stddef.h>

#include "camera/look/parameters.h"

/* A quarter of a bright star's light falls in a halo about two pixels wide. The star and the Moon may be far
 * over white. */
static const es_camera_traits PHOTOGRAPHIC = {
    .wings = {.share = 0.25, .width_px = 1.7}, .highlights = 2, .points_glare = true, .highest_iso = 3200};

es_tone es_look_tone(const es_policy *policy) {
    static const es_tone tones[] = {
        [ES_CURVE_NEUTRAL] =
            {.gain = 1, .saturation = 1, .knee = 0.6, .whitening = 0.25, .toe = 1, .toe_slope = 1},
        [ES_CURVE_GENTLE] =
            {.gain = 1, .saturation = 1, .knee = 0.15, .whitening = 0.1, .toe = 1, .toe_slope = 1},
        [ES_CURVE_CRISP] =
            {.gain = 1.3, .saturation = 1, .knee = 0.8, .whitening = 0.6, .toe = 0.08, .toe_slope = 0.3},
        [ES_CURVE_ACES] = {.form = ES_TONE_ACES},
        [ES_CURVE_HABLE] = {.form = ES_TONE_HABLE},
        [ES_CURVE_LINEAR] = {.form = ES_TONE_LINEAR},
        [ES_CURVE_CAMERA] = {.form = ES_TONE_CAMERA},
    };
    const es_curve curve = policy->cube ? ES_CURVE_NEUTRAL : policy->curve;
    return curve == ES_CURVE_ENHANCED ? es_enhanced_look.tone : tones[curve];
}

static es_exposure_source source_of(es_mode mode, bool pinned, bool can_meter) {
    if (pinned) return ES_SET_BY_HOST;
    if (mode == ES_MODE_ENHANCED) return ES_SET_BY_COMPOSITE;
    if (mode == ES_MODE_MANUAL) return ES_SET_BY_LENS;
    return can_meter ? ES_SET_BY_METER : ES_SET_BY_FALLBACK;
}

/* A host may borrow the look's lighting in any mode. The shutter and the sensor then stay that mode's. */
static es_camera_traits traits_of(const es_look *look, es_exposure_source source) {
    es_camera_traits traits = look ? look->camera : PHOTOGRAPHIC;
    if (source == ES_SET_BY_COMPOSITE) return traits;
    traits.instant_s = PHOTOGRAPHIC.instant_s;
    traits.highest_iso =
        source == ES_SET_BY_LENS || source == ES_SET_BY_FALLBACK ? INFINITY : PHOTOGRAPHIC.highest_iso;
    return traits;
}

es_policy es_policy_resolve(const es_lens *lens, const es_processing *processing, const es_display *display,
                            const es_override *override, bool can_meter) {
    const es_exposure_source source = source_of(processing->mode, override->pinned, can_meter);
    const bool composite = source == ES_SET_BY_COMPOSITE;
    const es_look *look = composite || override->calibrated_light ? &es_enhanced_look : NULL;
    es_curve curve = processing->curve;
    if (curve == ES_CURVE_BY_MODE) curve = composite ? ES_CURVE_ENHANCED : ES_CURVE_NEUTRAL;
    es_processing filtered = *processing;
    filtered.darkest_ev = fmin(filtered.darkest_ev - log2(es_lens_transmission(lens)),
                               fmax(filtered.darkest_ev, filtered.brightest_ev));
    return (es_policy){
        .camera = traits_of(look, source),
        .metering = {.probed = look != NULL,
                     .surroundings_only = composite,
                     .as_an_eye = !composite,
                     .rate = composite ? es_enhanced_look.meter.rate : processing->adaptation_rate},
        .curve = override->aces ? ES_CURVE_ACES : curve,
        .cube = override->aces ? NULL : display->cube,
        .gamut = display->gamut,
        .headroom = display->headroom,
        .source = source,
        .processing = filtered,
        .additions = source == ES_SET_BY_LENS ? fmax(1, processing->exposures) : 1,
        .look = look,
        .fixed_ev = override->pinned ? override->ev100 : es_lens_ev100(lens)};
}

double es_look_reading(const es_policy *policy, const es_meter_sample *samples, int count) {
    if (policy->source != ES_SET_BY_COMPOSITE) return es_meter_read(samples, count, 1);
    const es_look *look = policy->look;
    const double at_dusk = es_meter_read(samples, count, look->meter.dusk_weighing);
    const double day = es_ramp_at(look->meter.day_decades, log10(at_dusk));
    return es_meter_read(samples, count, es_mix(look->meter.dusk_weighing, look->meter.day_weighing, day));
}
