#include "camera/look/readout.h"

#include "base/number.h"

static const char *const MODES[] = {"Enhanced", "Automatic", "Manual"};
static const char *const METER_STATES[] = {"", "Calibrating", "Metered", "Held"};

static const char *lens_text(const es_lens *lens, char *text, size_t size) {
    const bool fraction = lens->shutter_s < 0.3;
    es_format(text, size, "f/%.3g, %s%.6g s, ISO %.7g", lens->fstop, fraction ? "1/" : "",
              fraction ? round(10 / lens->shutter_s) / 10 : lens->shutter_s, lens->iso);
    return text;
}

double es_readout_shutter_s(const es_readout *readout, const es_lens *lens) {
    const es_exposure_source source = readout->policy.source;
    if (source == ES_SET_BY_COMPOSITE) return 0;
    return lens->shutter_s *
           (source == ES_SET_BY_LENS ? readout->policy.additions : exp2(readout->gain_stops));
}

const char *es_readout_source(const es_readout *readout) {
    static const char *const sources[] = {"composite", "meter", "lens", "fallback", "host"};
    return sources[readout->policy.source];
}

void es_readout_describe(es_readout *readout, const es_lens *lens) {
    char *text = readout->text, part[64] = "";
    const size_t size = sizeof readout->text;
    const double ev = readout->ev100;
    switch (readout->policy.source) {
    case ES_SET_BY_COMPOSITE:
        es_format(text, size, "Enhanced: HDR composite%s",
                  readout->meter == ES_METER_OFF ? "" : ", with the air and the ground metered");
        break;
    case ES_SET_BY_METER:
        if (readout->compensation != 0) es_format(part, sizeof part, " (%+.1f stops)", readout->compensation);
        if (readout->meter == ES_METER_CALIBRATING)
            es_format(text, size, "Automatic: Calibrating");
        else
            es_format(text, size, "Automatic: %s, EV %.1f%s", METER_STATES[readout->meter], ev, part);
        break;
    case ES_SET_BY_LENS:
        es_format(text, size, "Manual: %s, EV %.1f", lens_text(lens, part, sizeof part), ev);
        break;
    case ES_SET_BY_FALLBACK:
        es_format(text, size, "Manual, since Automatic cannot meter here: %s, EV %.1f",
                  lens_text(lens, part, sizeof part), ev);
        break;
    case ES_SET_BY_HOST:
        es_format(text, size, "Pinned by the host at EV %.1f, in place of %s", ev,
                  MODES[readout->policy.processing.mode]);
        break;
    }
}

es_readout es_readout_of(const es_policy *policy, const es_lens *lens, double scale, es_meter_state meter,
                         double metered_cd_m2) {
    const double ev = es_ev_of_scale(scale);
    es_readout readout = {
        .policy = *policy,
        .meter = meter,
        .ev100 = ev,
        .gain_stops = es_lens_ev100(lens) - ev,
        .compensation = policy->source == ES_SET_BY_METER ? policy->processing.compensation : 0,
        .metered_cd_m2 = meter == ES_METER_METERED || meter == ES_METER_HELD ? metered_cd_m2 : 0,
        .settled = true};
    es_readout_describe(&readout, lens);
    return readout;
}

double es_single_scale(const es_readout *last, const es_lens *lens, const es_processing *processing) {
    if (last && !last->policy.look) return es_scale_of_ev(last->ev100);
    return processing->mode == ES_MODE_MANUAL ? es_scale_of_ev(es_lens_ev100(lens)) : NAN;
}
