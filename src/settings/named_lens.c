/* A real lens by name, whose flaws follow its focal length and its f-number. */
#include "settings/equipment.h"

#include "base/number.h"
#include "camera/equipment/equipment.h"

/* Marked figures are rounded. */
static const double SLACK = 1.03;

#define FLAW_KEYS                                                                                            \
    ES_KEY_DISTORTION, ES_KEY_DISTORTION_K2, ES_KEY_DISTORTION_K3, ES_KEY_VIGNETTING, ES_KEY_VIGNETTING_K2,  \
        ES_KEY_VIGNETTING_K3, ES_KEY_RED_FRINGE, ES_KEY_BLUE_FRINGE

static es_status offer_flaws(es_request *request, const es_optics *optics, es_error *error) {
    static const es_field_id keys[] = {FLAW_KEYS};
    for (int i = 0; i < ES_COUNT(keys); i++) {
        double value;
        const es_field *field = &es_fields[keys[i]];
        memcpy(&value, (const char *)optics + field->offset - offsetof(es_settings, lens.optics),
               sizeof value);
        ES_TRY(
            es_request_offer_number(request, keys[i], es_clamp(value, field->low, field->high) + 0.0, error));
    }
    return ES_OK;
}

void es_request_take_off_lens(es_request *request) {
    if (*request->settings.lens_name) offer_flaws(request, &(es_optics){0}, NULL);
    request->settings.lens_name[0] = '\0';
}

static bool reaches(const es_lens_row *real, const es_lens *lens) {
    const double focal_mm = lens->focal_mm * lens->zoom;
    return focal_mm * SLACK >= real->shortest_mm && focal_mm <= real->longest_mm * SLACK;
}

/* A lens with no camera gets the largest sensor on which it was measured. */
static es_status offer_sensor(es_request *request, const es_equipment *lenses, int index, es_error *error) {
    const es_lens_row *largest = es_lens_at(lenses, index);
    for (int other = 0; other < es_equipment_count(lenses); other++)
        if (strcmp(es_equipment_name(lenses, other), request->settings.lens_name) == 0 &&
            es_lens_at(lenses, other)->corner_mm > largest->corner_mm)
            largest = es_lens_at(lenses, other);
    const double aspect = sqrt(es_square((double)largest->corner_mm / largest->edge_mm) - 1);
    ES_TRY(es_request_offer_number(request, ES_KEY_GAUGE, es_significant(2 * largest->edge_mm, 2), error));
    return es_request_offer_number(request, ES_KEY_SENSOR_ASPECT, es_significant(aspect, 4), error);
}

static es_status mount(es_request *request, const es_pack *pack, es_error *error) {
    static const char *const PROJECTIONS[] = {"rectilinear", "fisheye", "fisheye", "stereographic"};
    es_settings *settings = &request->settings;
    if (!pack) return es_fail(error, ES_BAD_INPUT, "a name needs the data pack; ask a view");
    es_equipment lenses;
    es_equipment_match match;
    ES_TRY(es_equipment_open(pack, ES_LENSES, &lenses, error));
    ES_TRY(es_equipment_find(&lenses, request->asked.lens_model, &match, error));
    const es_lens_row *real = es_lens_at(&lenses, match.index);
    es_format(settings->lens_name, ES_EQUIPMENT_TEXT, "%s", es_equipment_name(&lenses, match.index));
    if (match.cost) es_request_note(request, "the lens is %s", settings->lens_name);
    ES_TRY(es_request_offer(request, ES_KEY_PROJECTION, PROJECTIONS[real->shape % ES_COUNT(PROJECTIONS)],
                            error));
    if (isnan(settings->lens.optics.aspect) && !ES_LATEST(request, ES_KEY_GAUGE, ES_KEY_SIZE))
        ES_TRY(offer_sensor(request, &lenses, match.index, error));
    ES_TRY(es_request_offer(request, ES_KEY_ZOOM, "1", error));
    if (request->fresh || real->shortest_mm == real->longest_mm || !reaches(real, &settings->lens))
        ES_TRY(es_request_offer_number(request, ES_KEY_FOCAL, es_significant(real->shortest_mm, 4), error));
    if (!(real->widest_fstop > 0)) return ES_OK;
    return es_request_offer_number(request, ES_KEY_FSTOP, es_significant(real->widest_fstop, 3), error);
}

es_status es_request_mount_lens(es_request *request, const es_pack *pack, es_error *error) {
    if (!ES_LATEST(request, ES_KEY_LENS_MODEL)) return ES_OK;
    if (!es_is_word(request->asked.lens_model, "none"))
        return es_blame("lens_model", mount(request, pack, error), error);
    es_request_take_off_lens(request);
    return ES_OK;
}

static es_status refuse_setting(const es_request *request, const es_lens_row *real, es_error *error) {
    const es_settings *settings = &request->settings;
    if (reaches(real, &settings->lens))
        return es_fail(error, ES_BAD_INPUT, "fstop: the %s opens no wider than f/%.3g", settings->lens_name,
                       real->widest_fstop);
    if (real->longest_mm == real->shortest_mm)
        return es_fail(error, ES_BAD_INPUT, "focal: the %s has only %.4g mm", settings->lens_name,
                       real->shortest_mm);
    return es_fail(error, ES_BAD_INPUT, "focal: the %s runs from %.4g to %.4g mm", settings->lens_name,
                   real->shortest_mm, real->longest_mm);
}

/* A stored picture gives the lens's name with its numbers, and those hold whatever the pack now has. */
es_status es_request_fit_lens(es_request *request, const es_pack *pack, es_error *error) {
    es_settings *settings = &request->settings;
    const bool mounted = ES_LATEST(request, ES_KEY_LENS_MODEL);
    const bool changed = ES_LATEST(request, ES_KEY_FOCAL, ES_KEY_FOV, ES_KEY_ZOOM, ES_KEY_FSTOP, ES_KEY_GAUGE,
                                   ES_KEY_CAMERA) &&
                         !ES_LATEST(request, ES_KEY_EQUIPMENT_LENS);
    if (!*settings->lens_name || !pack || !(mounted || changed)) return ES_OK;
    es_equipment lenses;
    es_equipment_match match;
    ES_TRY(es_equipment_open(pack, ES_LENSES, &lenses, error));
    if (es_equipment_find(&lenses, settings->lens_name, &match, NULL) != ES_OK || match.cost) return ES_OK;
    const es_lens_row *real = es_lens_at(&lenses, match.index);
    if (!reaches(real, &settings->lens) || settings->lens.fstop * SLACK < real->widest_fstop) {
        if (mounted) return refuse_setting(request, real, error);
        es_request_note(request, "the %s cannot be set so, and is taken off", settings->lens_name);
        es_request_take_off_lens(request);
        return ES_OK;
    }
    es_lens fitted = settings->lens;
    if (!es_lens_take_flaws(&fitted, &lenses, match.index,
                            es_lens_corner_mm(&fitted, settings->width, settings->height)) &&
        mounted)
        es_request_note(request, "the %s was measured on a smaller sensor, so its corners are not known",
                        settings->lens_name);
    return offer_flaws(request, &fitted.optics, error);
}
