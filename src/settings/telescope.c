/* Telescopes, eyepieces and filters. */
#include "settings/equipment.h"

#include "base/number.h"
#include "base/typed.h"

static const double DARK_PUPIL_MM = 7;
static const double SOLAR_DENSITY = 5; /* of the usual film for looking through */

es_status es_request_solve_telescope(es_request *request, es_error *error) {
    static const struct {
        es_field_id key;
        const char *value;
    } WITH_IT[] = {{ES_KEY_ZOOM, "1"},        {ES_KEY_BLADES, "0"}, {ES_KEY_SEEING, "2"},
                   {ES_KEY_DISPERSION, "on"}, {ES_KEY_TRACK, "on"}, {ES_KEY_PROJECTION, "rectilinear"}};
    static const es_field_id ITS_OWN[] = {ES_KEY_FOCAL, ES_KEY_FSTOP, ES_KEY_OBSTRUCTION, ES_KEY_SPIDER,
                                          ES_KEY_EYEPIECE};
    const char *text = request->asked.telescope;
    if (!ES_LATEST(request, ES_KEY_TELESCOPE)) return ES_OK;
    const bool none = es_is_word(text, "none");
    for (int i = 0; i < ES_COUNT(WITH_IT); i++)
        ES_TRY(es_request_offer(request, WITH_IT[i].key,
                                none ? es_fields[WITH_IT[i].key].initial : WITH_IT[i].value, error));
    if (none) {
        if (request->settings.lens.optics.eyepiece_mm > 0)
            ES_TRY(es_request_give(request, ES_KEY_EYEPIECE, "0", error));
        for (int i = 0; i < ES_COUNT(ITS_OWN); i++)
            ES_TRY(es_request_offer(request, ITS_OWN[i], es_fields[ITS_OWN[i]].initial, error));
        return ES_OK;
    }
    double lengths[2];
    if (!es_request_read_lengths(text, lengths))
        return es_field_refuse(&es_fields[ES_KEY_TELESCOPE], text, error);
    const double fstop = lengths[1] / lengths[0];
    if (fstop < 1 || fstop > es_fields[ES_KEY_FSTOP].high)
        return es_fail(
            error, ES_BAD_INPUT,
            "telescope: %g mm across and %g mm long would be f/%.3g; give the aperture first, both in mm",
            lengths[0], lengths[1], fstop);
    if (ES_LATEST(request, ES_KEY_LENS_MODEL) && !es_is_word(request->asked.lens_model, "none"))
        return es_fail(error, ES_BAD_INPUT, "telescope: it takes the lens's place; leave out one of them");
    es_request_take_off_lens(request);
    /* Any other focal length is that of a Barlow lens or a reducer behind the same aperture. */
    ES_TRY(es_request_offer_number(request, ES_KEY_FOCAL, lengths[1], error));
    ES_TRY(es_request_solve_lens(request, error));
    const es_lens *lens = &request->settings.lens;
    if (ES_LATEST(request, ES_KEY_FOV) > ES_LATEST(request, ES_KEY_FOCAL)) {
        /* A field is had by cropping, which leaves the telescope as it is. */
        ES_TRY(es_request_give_number(request, ES_KEY_GAUGE, lens->gauge_mm * lengths[1] / lens->focal_mm,
                                      error));
        ES_TRY(es_request_give_number(request, ES_KEY_FOCAL, lengths[1], error));
        request->settings.sensor.rows = 0;
    }
    return es_request_offer_number(request, ES_KEY_FSTOP, lens->focal_mm * lens->zoom / lengths[0], error);
}

/* The eye is a meter that cannot open up past its dark limit, and a small exit pupil starves it further. */
es_status es_request_solve_eyepiece(es_request *request, es_error *error) {
    es_lens *lens = &request->settings.lens;
    const double eyepiece_mm = lens->optics.eyepiece_mm;
    const bool stored = ES_LATEST(request, ES_KEY_GAUGE) && ES_LATEST(request, ES_KEY_MODE);
    if (!ES_LATEST(request, ES_KEY_EYEPIECE, ES_KEY_APPARENT_FIELD, ES_KEY_TELESCOPE) || stored) return ES_OK;
    if (eyepiece_mm == 0) {
        static const es_field_id SET_BY_IT[] = {ES_KEY_GAUGE, ES_KEY_PROCESSING_DARKEST_EV, ES_KEY_FAINTEST,
                                                ES_KEY_NOISE};
        for (int i = 0; i < ES_COUNT(SET_BY_IT) && ES_LATEST(request, ES_KEY_EYEPIECE) && !request->fresh;
             i++)
            ES_TRY(es_request_offer(request, SET_BY_IT[i], es_fields[SET_BY_IT[i]].initial, error));
        return ES_OK;
    }
    const double focal_mm = lens->focal_mm * lens->zoom, power = focal_mm / eyepiece_mm;
    const double pupil_mm = eyepiece_mm / lens->fstop, aperture_mm = fmin(pupil_mm, DARK_PUPIL_MM) * power;
    if (power < 1)
        return es_fail(error, ES_BAD_INPUT,
                       "eyepiece: %g mm magnifies nothing behind %g mm; give a telescope too", eyepiece_mm,
                       focal_mm);
    const double field = lens->optics.apparent_field_deg * ES_DEGREE / power;
    request->settings.sensor.rows = 0;
    ES_TRY(es_blame("eyepiece",
                    es_request_give_number(request, ES_KEY_GAUGE, 2 * focal_mm * tan(field / 2), error),
                    error));
    ES_TRY(es_request_offer(request, ES_KEY_MODE, "automatic", error));
    ES_TRY(es_request_offer(request, ES_KEY_NOISE, "off", error));
    ES_TRY(es_request_offer_number(request, ES_KEY_PROCESSING_DARKEST_EV,
                                   -6 + log2(fmax(1, DARK_PUPIL_MM / pupil_mm)), error));
    /* The naked eye's 6.5, and what the aperture gathers beyond its pupil. */
    return es_request_offer_number(request, ES_KEY_FAINTEST, 6.5 + 5 * log10(aperture_mm / DARK_PUPIL_MM),
                                   error);
}

/* NAN if it is no neutral filter. ND8 is a factor, and ND0.9 or ND3.0 a density. */
static double stops_of(const char *plain) {
    const char *at = plain;
    double number = NAN;
    if (es_typed_word(&at, "none|off")) return *at ? NAN : 0;
    if (es_typed_word(&at, "solar|sun")) return *at ? NAN : SOLAR_DENSITY / log10(2);
    if (es_typed_word(&at, "nd")) {
        at += strspn(at, " -");
        if (!es_number_parse(at, &number)) return NAN;
        return strchr(at, '.') ? number / log10(2) : log2(number);
    }
    if (!es_number_scan(&at, &number)) return NAN;
    at += strspn(at, " -");
    return es_typed_word(&at, "stops|stop") && !*at ? number : NAN;
}

es_status es_request_solve_filter(es_request *request, es_error *error) {
    if (!ES_LATEST(request, ES_KEY_FILTER)) return ES_OK;
    char plain[ES_PHRASE_TEXT] = "";
    es_typed_plain(request->asked.filter, plain, sizeof plain);
    const char *at = plain;
    const bool towns = es_typed_word(&at, "light-pollution|light pollution|light_pollution|lp|cls") && !*at;
    const double stops = towns ? 0 : stops_of(plain);
    if (!(stops >= 0 && stops <= es_fields[ES_KEY_FILTER_STOPS].high))
        return es_field_refuse(&es_fields[ES_KEY_FILTER], request->asked.filter, error);
    request->settings.lens.optics.town_filter = towns;
    return es_request_give_number(request, ES_KEY_FILTER_STOPS, es_significant(stops, 5), error);
}
