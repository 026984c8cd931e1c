#include "camera/processing.h"

#include <stddef.h>

static es_exposure_source source_of(es_mode mode, bool pinned, bool can_meter) {
    if (pinned) return ES_SET_BY_HOST;
    if (mode == ES_MODE_ENHANCED) return ES_SET_BY_COMPOSITE;
    if (mode == ES_MODE_MANUAL) return ES_SET_BY_LENS;
    return can_meter ? ES_SET_BY_METER : ES_SET_BY_FALLBACK;
}

es_policy es_policy_resolve(const es_lens *lens, const es_processing *processing, const es_display *display,
                            const es_staging *staging, bool can_meter) {
    const es_exposure_source source = source_of(processing->mode, staging->pinned, can_meter);
    const es_curve by_mode = source == ES_SET_BY_COMPOSITE ? ES_CURVE_ENHANCED : ES_CURVE_NEUTRAL;
    const es_curve chosen = processing->curve == ES_CURVE_BY_MODE ? by_mode : processing->curve;
    return (es_policy){.mode = processing->mode,
                       .source = source,
                       .composite = source == ES_SET_BY_COMPOSITE || staging->calibrated_light,
                       .fixed_ev = staging->pinned ? staging->ev100 : es_lens_ev100(lens),
                       .curve = staging->aces ? ES_CURVE_ACES : chosen,
                       .cube = staging->aces ? NULL : display->cube,
                       .gamut = display->gamut,
                       .headroom = display->headroom};
}
