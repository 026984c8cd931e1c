#include "camera/meter.h"

#include "base/vector.h"

static const double LOW_PERCENTILE = 0.4, HIGH_PERCENTILE = 0.999;
/* Weighting by light reads the brighter parts, so they go above the usual 0.10 of an averaging meter. */
static const double KEY = 0.33;
static const double TOWARD_BRIGHT_S = 0.4, TOWARD_DARK_S = 3.5, LONGEST_STEP_S = 0.1;
static const double UNNOTICED_STOPS = 0.02;

static double stops_of(double bin) {
    return ES_METER_FLOOR_STOPS + (bin - 1) * ES_METER_BIN_STOPS;
}

double es_meter_read(const es_meter_sample *samples, int count, double weighing) {
    int counts[ES_METER_BINS] = {0};
    int64_t places[ES_METER_BINS] = {0};
    for (int index = 0; index < count; index++) {
        const int bin = samples[index].bin % ES_METER_BINS;
        counts[bin]++;
        places[bin] += samples[index].within;
    }
    const double lit = count - counts[0];
    const double from = lit * LOW_PERCENTILE, to = fmin(lit * HIGH_PERCENTILE, lit - 1);
    double below = 0, light = 0, weighted_stops = 0;
    for (int bin = 1; bin < ES_METER_BINS; below += counts[bin++]) {
        const double kept = fmin(below + counts[bin], to) - fmax(below, from);
        if (kept <= 0) continue;
        const double stops = stops_of(bin + (double)places[bin] / counts[bin] / 255);
        light += kept * exp2(weighing * stops);
        weighted_stops += kept * exp2(weighing * stops) * stops;
    }
    return exp2(light > 0 ? weighted_stops / light : ES_METER_FLOOR_STOPS);
}

void es_meter_histogram(const es_meter_sample *samples, int count, double scale,
                        float shares[ES_METER_BINS]) {
    const double lowest_stops = -14 - log2(scale);
    int counts[ES_METER_BINS] = {0};
    for (int index = 0; index < count; index++) {
        const es_meter_sample sample = samples[index];
        const double quarters = 4 * (stops_of(sample.bin + sample.within / 255.0) - lowest_stops);
        counts[sample.bin ? (int)es_clamp(quarters, 0, ES_METER_BINS - 1) : 0]++;
    }
    for (int bin = 0; bin < ES_METER_BINS; bin++) shares[bin] = (float)counts[bin] / (float)fmax(count, 1);
}

double es_meter_ev(double cd_m2, const es_processing *processing) {
    const double darkest = fmin(processing->darkest_ev, processing->brightest_ev);
    const double brightest = fmax(processing->darkest_ev, processing->brightest_ev);
    return es_clamp(es_ev_of_scale(KEY / cd_m2), darkest, brightest) - processing->compensation;
}

void es_meter_reset(es_meter *meter) {
    meter->generation++;
    meter->calibrated = false;
}

bool es_meter_accept(es_meter *meter, unsigned generation, double cd_m2) {
    if (generation != meter->generation) return false;
    meter->latest_cd_m2 = cd_m2;
    if (!meter->calibrated) meter->adapted_cd_m2 = cd_m2;
    meter->calibrated = true;
    return true;
}

void es_meter_adapt(es_meter *meter, double elapsed_s, double rate) {
    if (!meter->calibrated) return;
    const double stops = log2(meter->latest_cd_m2 / meter->adapted_cd_m2);
    const double step_s = es_clamp(elapsed_s, 0, LONGEST_STEP_S) * rate;
    const double left = stops * exp(-step_s / (stops > 0 ? TOWARD_BRIGHT_S : TOWARD_DARK_S));
    meter->adapted_cd_m2 = meter->latest_cd_m2 * (fabs(left) < UNNOTICED_STOPS ? 1 : exp2(-left));
}
