/* A camera by name, a sensor by its size, and which way up it is held. */
#include "settings/equipment.h"

#include "base/number.h"
#include "camera/equipment/equipment.h"

static const double FULL_FRAME_ASPECT = 1.5;
enum { USUAL_SHORT_SIDE = 1080 };

static es_status offer_known(es_request *request, es_field_id key, double value, es_error *error) {
    return value > 0 ? es_request_offer_number(request, key, es_significant(value, 6), error)
                     : es_request_offer(request, key, es_fields[key].initial, error);
}

static es_status take_sensor(es_request *request, const es_camera_row *camera, es_error *error) {
    ES_TRY(offer_known(request, ES_KEY_GAUGE, camera->height_mm, error));
    ES_TRY(offer_known(request, ES_KEY_SENSOR_ASPECT, (double)camera->width_mm / camera->height_mm, error));
    ES_TRY(offer_known(request, ES_KEY_SENSOR_ROWS, camera->rows, error));
    ES_TRY(offer_known(request, ES_KEY_BIT_DEPTH, camera->bits, error));
    ES_TRY(offer_known(request, ES_KEY_READ_NOISE, camera->read_noise, error));
    ES_TRY(offer_known(request, ES_KEY_FULL_WELL, camera->full_well, error));
    ES_TRY(offer_known(request, ES_KEY_QE, camera->efficiency, error));
    return es_request_offer(request, ES_KEY_MOSAIC, camera->monochrome ? "mono" : "rggb", error);
}

static es_status take_camera(es_request *request, const es_pack *pack, es_error *error) {
    char *name = request->settings.camera_name;
    if (es_is_word(request->asked.camera, "none")) {
        *name = '\0';
        return take_sensor(request, &(es_camera_row){0}, error);
    }
    if (!pack) return es_fail(error, ES_BAD_INPUT, "a name needs the data pack; ask a view");
    es_equipment cameras;
    es_equipment_match match;
    ES_TRY(es_equipment_open(pack, ES_CAMERAS, &cameras, error));
    ES_TRY(es_equipment_find(&cameras, request->asked.camera, &match, error));
    const es_camera_row *camera = es_camera_at(&cameras, match.index);
    es_format(name, ES_EQUIPMENT_TEXT, "%s", es_equipment_name(&cameras, match.index));
    if (match.cost) es_request_note(request, "the camera is %s", name);
    if (!camera->rows && request->sizes && !ES_LATEST(request, ES_KEY_SIZE, ES_KEY_SENSOR_ROWS))
        es_request_note(request, "the pixel count of the %s is not known here; give it as the size", name);
    ES_TRY(take_sensor(request, camera, error));
    ES_TRY(es_request_offer(request, ES_KEY_CURVE, "camera", error));
    ES_TRY(es_request_offer(request, ES_KEY_WHITE_BALANCE, "auto", error));
    if (ES_LATEST(request, ES_KEY_TELESCOPE, ES_KEY_LENS_MODEL)) return ES_OK;
    if (camera->lens)
        return es_request_give(request, ES_KEY_LENS_MODEL, es_table_text(&cameras.table, camera->lens),
                               error);
    if (!(camera->focal_mm > 0)) return ES_OK;
    es_request_take_off_lens(request);
    ES_TRY(offer_known(request, ES_KEY_FOCAL, camera->focal_mm, error));
    return offer_known(request, ES_KEY_FSTOP, camera->fstop, error);
}

static es_status take_size(es_request *request, es_error *error) {
    double sides[2];
    if (!es_request_read_lengths(request->asked.sensor, sides) || sides[1] < es_fields[ES_KEY_GAUGE].low ||
        fmax(sides[0], sides[1]) > es_fields[ES_KEY_GAUGE].high)
        return es_field_refuse(&es_fields[ES_KEY_SENSOR], request->asked.sensor, error);
    ES_TRY(es_request_give_number(request, ES_KEY_GAUGE, sides[1], error));
    return es_request_give_number(request, ES_KEY_SENSOR_ASPECT, sides[0] / sides[1], error);
}

static es_status turn(es_request *request, bool upright, es_error *error) {
    es_settings *settings = &request->settings;
    const int long_side = (int)fmax(settings->width, settings->height),
              short_side = (int)fmin(settings->width, settings->height);
    const bool sized = request->sizes && ES_LATEST(request, ES_KEY_SIZE);
    double *aspect = &settings->lens.optics.aspect;
    if (sized && ES_LATEST(request, ES_KEY_PORTRAIT)) {
        settings->width = upright ? short_side : long_side;
        settings->height = upright ? long_side : short_side;
    }
    if (isnan(*aspect) && upright) *aspect = sized ? (double)long_side / short_side : FULL_FRAME_ASPECT;
    if (isnan(*aspect) || upright == (*aspect < 1)) return ES_OK;
    ES_TRY(es_request_give_number(request, ES_KEY_GAUGE, es_significant(settings->lens.gauge_mm * *aspect, 9),
                                  error));
    ES_TRY(
        es_request_give_number(request, ES_KEY_SENSOR_ROWS, round(settings->sensor.rows * *aspect), error));
    *aspect = 1 / *aspect;
    return ES_OK;
}

/* A picture of another shape is cut from the sensor, and can show no more than that does. */
static void crop(es_settings *settings) {
    const double shape = (double)settings->width / settings->height;
    const double share = settings->lens.optics.aspect / shape;
    if (!(share < 0.99)) return;
    settings->lens.gauge_mm *= share;
    settings->sensor.rows = (int)lround(settings->sensor.rows * share);
    settings->lens.optics.aspect = shape;
}

es_status es_request_size_by_sensor(es_request *request, es_error *error) {
    const es_settings *settings = &request->settings;
    const double aspect = settings->lens.optics.aspect;
    if (isnan(aspect) || !request->sizes || ES_LATEST(request, ES_KEY_SIZE)) return ES_OK;
    const double rows =
        settings->sensor.rows ? settings->sensor.rows : round(USUAL_SHORT_SIDE / fmin(aspect, 1));
    char text[2 * ES_NUMBER_TEXT];
    es_format(text, sizeof text, "%.0fx%.0f", fmax(1, round(rows * aspect)), rows);
    return es_request_give(request, ES_KEY_SIZE, text, error);
}

es_status es_request_solve_camera(es_request *request, const es_pack *pack, es_error *error) {
    es_settings *settings = &request->settings;
    const bool sized = request->sizes && ES_LATEST(request, ES_KEY_SIZE);
    const bool named = ES_LATEST(request, ES_KEY_CAMERA);
    const bool upright = sized ? settings->height > settings->width : settings->lens.optics.aspect < 1;
    if (named) ES_TRY(es_blame("camera", take_camera(request, pack, error), error));
    if (ES_LATEST(request, ES_KEY_SENSOR)) ES_TRY(take_size(request, error));
    if (ES_LATEST(request, ES_KEY_PORTRAIT))
        ES_TRY(turn(request, request->asked.portrait, error));
    else if (named && upright)
        ES_TRY(turn(request, true, error));
    if (sized && ES_LATEST(request, ES_KEY_CAMERA, ES_KEY_SENSOR)) crop(settings);
    return ES_OK;
}
