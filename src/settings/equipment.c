#include "settings/equipment.h"

static const double FINEST_PIXEL_UM = 0.3;

void es_settings_expose_once(es_settings *settings) {
    if (settings->processing.mode != ES_MODE_ENHANCED) return;
    const es_lens usual = es_settings_defaults().lens;
    const bool set = settings->lens.shutter_s != usual.shutter_s || settings->lens.iso != usual.iso;
    settings->processing.mode = set ? ES_MODE_MANUAL : ES_MODE_AUTOMATIC;
}

/* Opening a stored picture, which always names its mode, never changes that. */
static void choose_mode(es_request *request) {
    es_settings *settings = &request->settings;
    const es_processing *processing = &settings->processing;
    const es_optics *optics = &settings->lens.optics;
    const bool photographic =
        (ES_LATEST(request, ES_KEY_CAMERA) && *settings->camera_name) ||
        (ES_LATEST(request, ES_KEY_FILTER) && (optics->filter_stops > 0 || optics->town_filter)) ||
        (ES_LATEST(request, ES_KEY_STACK, ES_KEY_STRETCH, ES_KEY_EXPOSURES) &&
         (processing->stack > 1 || processing->stretch || processing->exposures > 1)) ||
        (ES_LATEST(request, ES_KEY_TELESCOPE, ES_KEY_LENS_MODEL) &&
         ES_LATEST(request, ES_KEY_SHUTTER, ES_KEY_ISO));
    if (!photographic || ES_LATEST(request, ES_KEY_MODE) || processing->mode != ES_MODE_ENHANCED) return;
    es_settings_expose_once(settings);
    if (ES_LATEST(request, ES_KEY_SHUTTER, ES_KEY_ISO)) settings->processing.mode = ES_MODE_MANUAL;
}

static es_status check_sensor(const es_request *request, es_error *error) {
    const es_sensor *sensor = &request->settings.sensor;
    const double last_code = exp2(sensor->bits) - 1, gauge_um = request->settings.lens.gauge_mm * 1e3;
    if (es_sensor_black(sensor) >= last_code)
        return es_fail(error, ES_BAD_INPUT,
                       "sensor.black_level: %g leaves no counts, since %d bits end at %g", sensor->black,
                       sensor->bits, last_code);
    if (sensor->read_noise >= sensor->full_well)
        return es_fail(
            error, ES_BAD_INPUT,
            "sensor.read_noise: %g electrons would drown a full well of %g; give less, or a deeper well",
            sensor->read_noise, sensor->full_well);
    if (sensor->gain > sensor->full_well)
        return es_fail(error, ES_BAD_INPUT,
                       "sensor.gain: at %g electrons a count, a full well of %g is less than one count",
                       sensor->gain, sensor->full_well);
    if (gauge_um < FINEST_PIXEL_UM * sensor->rows)
        return es_fail(
            error, ES_BAD_INPUT,
            "sensor.rows: %d on %g mm would be pixels of %.2g um, far finer than light's own waves",
            sensor->rows, gauge_um / 1e3, gauge_um / sensor->rows);
    return ES_OK;
}

es_status es_request_solve_equipment(es_request *request, const es_pack *pack, es_error *error) {
    ES_TRY(es_request_solve_camera(request, pack, error));
    ES_TRY(es_request_solve_telescope(request, error));
    ES_TRY(es_request_mount_lens(request, pack, error));
    ES_TRY(es_request_solve_filter(request, error));
    ES_TRY(es_request_solve_lens(request, error));
    ES_TRY(es_request_fit_lens(request, pack, error));
    ES_TRY(es_request_solve_eyepiece(request, error));
    ES_TRY(es_request_size_by_sensor(request, error));
    choose_mode(request);
    return check_sensor(request, error);
}
