/* A view's fields, readings, pictures and searches as JSON. */
#include <stdlib.h>
#include <string.h>

#include "api/json.h"
#include "astro/address.h"
#include "astro/body_names.h"
#include "astro/stars/world_names.h"
#include "astro/world.h"
#include "base/number.h"
#include "query/json/json.h"
#include "rig/readings.h"
#include "rig/solve.h"
#include "settings/equipment.h"
#include "settings/fields.h"
#include "settings/json.h"
#include "settings/picture.h"

const char *es_view_keep_json(es_view *view, cJSON *json) {
    es_view_keep(view, es_json_finish(json, false));
    return view->text ? view->text : "null";
}

es_status es_view_travel(es_view *view, const char *json, double seconds, es_error *error) {
    cJSON *fields = NULL;
    ES_TRY(es_json_parse(json, &fields, error));
    es_request_begin(&view->request, &view->picture.settings, ES_SCOPE_VIEWER);
    const es_status status = es_request_set_json(&view->request, fields, error);
    cJSON_Delete(fields);
    return status == ES_OK ? es_view_commit(view, seconds, error) : status;
}

es_status es_view_set_json(es_view *view, const char *json, es_error *error) {
    return es_view_travel(view, json, 0, error);
}

const char *es_view_values(es_view *view) {
    return es_view_keep_json(view, es_settings_values(&view->picture.settings, ES_SCOPE_VIEWER));
}

const char *es_view_fields(es_view *view) {
    cJSON *list = cJSON_CreateArray();
    for (const es_field *field = es_fields; list && field < es_fields + es_field_count; field++)
        if (field->scope != ES_SCOPE_HOST) cJSON_AddItemToArray(list, es_field_description(field));
    return es_view_keep_json(view, list);
}

cJSON *es_names_json(const char *const *names, int count) {
    cJSON *json = cJSON_CreateObject(), *list = cJSON_AddArrayToObject(json, "names");
    for (int i = 0; i < count; i++) cJSON_AddItemToArray(list, cJSON_CreateString(names[i]));
    return json;
}

cJSON *es_advice_json(const es_advice *advice) {
    cJSON *json = cJSON_CreateObject();
    const struct {
        const char *key;
        double value;
        int digits;
    } figures[] = {{"sky_alt_deg", advice->altitude_deg, 3},
                   {"sky_mag_arcsec2", advice->sky_mag_arcsec2, 4},
                   {"sky_histogram", advice->as_set.sky_histogram, 2},
                   {"limiting_vmag", advice->as_set.limiting_vmag, 3},
                   {"suggested_shutter_s", advice->suggested.shutter_s, 6},
                   {"suggested_fstop", advice->suggested.fstop, 3},
                   {"suggested_iso", advice->suggested.iso, 3},
                   {"suggested_sky_histogram", advice->suggested.sky_histogram, 2},
                   {"suggested_limiting_vmag", advice->suggested.limiting_vmag, 3}};
    for (int i = 0; i < ES_COUNT(figures); i++)
        es_json_add_rounded(json, figures[i].key, figures[i].value, figures[i].digits);
    return json;
}

es_photo_tags es_photo_tags_of(const cJSON *given) {
    es_photo_tags tags = {.size = sizeof tags,
                          .magnetic = cJSON_IsTrue(cJSON_GetObjectItem(given, "magnetic"))};
#define READ(member, as) tags.member = cJSON_Get##as##Value(cJSON_GetObjectItem(given, #member))
    READ(make, String), READ(model, String), READ(lens, String);
    READ(taken, String), READ(offset, String), READ(gps_date, String), READ(gps_seconds, Number);
    READ(latitude_deg, Number), READ(longitude_deg, Number), READ(altitude_m, Number);
    READ(heading_deg, Number), READ(pitch_deg, Number);
    READ(focal_mm, Number), READ(full_frame_focal_mm, Number), READ(fstop, Number), READ(shutter_s, Number),
        READ(iso, Number);
    READ(width, Number), READ(height, Number), READ(orientation, Number);
#undef READ
    return tags;
}

cJSON *es_lens_json(const es_settings *settings) {
    const es_lens_readings readings =
        es_lens_read(&settings->lens, settings->projection, settings->width, settings->height);
    cJSON *json = cJSON_CreateObject();
#define ADD(member) es_json_add_number(json, #member, readings.member)
    ADD(focal_mm);
    ADD(fov_deg);
    ADD(horizontal_fov_deg);
    ADD(sensor_width_mm);
    ADD(sensor_height_mm);
    ADD(pixel_um);
    ADD(pixel_arcsec);
    ADD(aperture_mm);
    ADD(pixels_per_radian);
    ADD(ev100);
    ADD(confusion_um);
    ADD(hyperfocal_m);
    ADD(near_m);
    ADD(far_m);
    ADD(airy_um);
    ADD(diffraction_limit_fstop);
    ADD(untrailed_shutter_s);
#undef ADD
    return json;
}

static void add_body(cJSON *json, const char *key, const es_observatory *observatory, int index) {
    if (index < 0) {
        cJSON_AddNullToObject(json, key);
        return;
    }
    const es_body *body = es_system_body(&observatory->system, index);
    char address[ES_ADDRESS_TEXT];
    cJSON *object = cJSON_AddObjectToObject(json, key);
    cJSON_AddStringToObject(object, "name", body->name);
    cJSON_AddStringToObject(object, "address", es_address_format(&observatory->system, index, address));
    cJSON_AddStringToObject(object, "kind", es_body_kind_name(body->kind));
    cJSON_AddBoolToObject(object, "projected", es_is_invented(body));
    cJSON_AddBoolToObject(object, "has_ground", body->kind != ES_STAR && body->surface != ES_SURFACE_GAS);
    es_json_add_number(object, "radius_m", es_largest_radius(body));
}

static void add_times(cJSON *json, const es_settings *settings, const es_world *world) {
    char text[ES_TIME_TEXT];
    cJSON_AddStringToObject(json, "utc", es_time_rounded(settings->time, text));
    cJSON_AddStringToObject(json, "zone", settings->zone);
    cJSON_AddBoolToObject(json, "zone_chosen", settings->zone_source == ES_ZONE_CHOSEN);
    if (settings->zone[0] &&
        es_time_local(es_world_host(world), settings->zone, settings->time, text, NULL) == ES_OK)
        cJSON_AddStringToObject(json, "local_time", text);
    else
        cJSON_AddNullToObject(json, "local_time");
}

cJSON *es_readings_json(const es_observatory *observatory) {
    const es_readings readings = es_observatory_readings(observatory);
    cJSON *json = cJSON_CreateObject();
    add_body(json, "subject", observatory, observatory->subject);
    add_body(json, "target", observatory, observatory->target);
    cJSON_AddStringToObject(json, "arm", readings.on_ground ? "ground" : "orbit");
    es_json_add_number(json, "range_m", readings.range_m);
    es_json_add_number(json, "altitude_m", readings.over.height_m);
    es_json_add_number(json, "latitude_deg", readings.over.latitude / ES_DEGREE);
    es_json_add_number(json, "longitude_deg", readings.over.longitude / ES_DEGREE);
    es_json_add_number(json, "floor_m", readings.floor_m);
    es_json_add_number(json, "fill", readings.fill);
    es_json_add_number(json, "phase_deg", readings.phase_deg);
    es_json_add_number(json, "ground_m", readings.ground_m);
    es_json_add_number(json, "ceiling_m", readings.ceiling_m);
    es_json_add_number(json, "pitch_deg", readings.pitch_deg);
    es_json_add_number(json, "solar_hour", readings.solar_hour);
    add_times(json, &observatory->settings, observatory->system.world);
    return json;
}

cJSON *es_journey_json(const es_view *view) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddTrueToObject(json, "moving");
    es_json_add_number(json, "seconds", view->journey.duration_s);
    if (json) cJSON_AddItemToObjectCS(json, "destination", es_readings_json(&view->picture));
    return json;
}

cJSON *es_transport_json(es_transport *transport) {
    es_transport_state state = {.size = sizeof state};
    es_transport_read(transport, &state);
    cJSON *json = cJSON_CreateObject();
    if (state.reason) cJSON_AddStringToObject(json, "reason", state.reason);
    cJSON_AddBoolToObject(json, "armed", state.armed);
    cJSON_AddBoolToObject(json, "playing", state.playing);
    cJSON_AddBoolToObject(json, "loop", state.loop);
    es_json_add_number(json, "hour", state.hour);
    es_json_add_number(json, "speed", state.speed);
    cJSON_AddStringToObject(json, "phase", es_day_phase_name(state.phase));
    return json;
}

static cJSON *exposure_json(const es_readout *readout) {
    static const char *const meters[] = {"off", "calibrating", "metered", "held"};
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "text", readout->text);
    cJSON_AddStringToObject(json, "set_by", es_readout_source(readout));
    cJSON_AddStringToObject(json, "meter", meters[readout->meter]);
    es_json_add_number(json, "ev100", readout->ev100);
    es_json_add_number(json, "gain_stops", readout->gain_stops);
    es_json_add_number(json, "compensation", readout->compensation);
    return json;
}

const char *es_view_status(es_view *view) {
    cJSON *json = es_readings_json(&view->picture);
    if (!json) return es_view_keep_json(view, NULL);
    const bool travels = view->journey.duration_s > 0;
    cJSON_AddItemToObjectCS(json, "lens", es_lens_json(&view->picture.settings));
    cJSON_AddItemToObjectCS(json, "exposure",
                            view->frame.drawn ? exposure_json(&view->frame.readout) : cJSON_CreateNull());
    es_json_add_number(json, "clock_rate", view->clock_rate);
    cJSON_AddBoolToObject(json, "moving", travels);
    cJSON_AddBoolToObject(json, "terrain_limited", view->frame.drawn && view->frame.readout.terrain_limited);
    const double skyglow = es_given_skyglow(&view->picture.settings.environment);
    es_json_add_number(json, "given_skyglow", skyglow);
    es_json_add_number(json, "given_bortle", es_bortle_of(skyglow));
    es_json_add_number(json, "overlay_opacity", 1 - view->receded);
    es_json_add_number(json, "progress", travels ? view->journey.elapsed_s / view->journey.duration_s : NAN);
    cJSON_AddItemToObjectCS(json, "on_the_way",
                            travels ? es_readings_json(&view->journey.here) : cJSON_CreateNull());
    cJSON_AddBoolToObject(json, "can_undo", es_history_can_step(&view->history, ES_EDIT_ALL, false));
    cJSON_AddBoolToObject(json, "can_redo", es_history_can_step(&view->history, ES_EDIT_ALL, true));
    return es_view_keep_json(view, json);
}

const char *es_view_json(es_view *view) {
    return es_view_keep(view, es_json_finish(es_picture_json(&view->picture.settings), true));
}

/* A picture as es_pictures_read gives it, solved as it would be on opening. */
static es_status add_entry(es_view *view, const es_pairs *picture, const char *id, cJSON *list,
                           es_error *error) {
    const es_settings *settings = &view->trial.settings;
    es_request_begin_picture(&view->request, &view->picture.settings);
    ES_TRY(es_pairs_apply(picture, &view->request, error));
    ES_TRY(es_request_solve(&view->request, view->world, &view->trial, error));
    cJSON *entry = cJSON_CreateObject();
    if (!cJSON_AddItemToArray(list, entry)) return es_out_of_memory(error);
    char *link = es_picture_link(settings);
    const bool whole = link && cJSON_AddStringToObject(entry, "id", id) &&
                       cJSON_AddStringToObject(entry, "label", settings->label) &&
                       cJSON_AddStringToObject(entry, "link", link) &&
                       cJSON_AddItemToObjectCS(entry, "picture", es_picture_json(settings));
    free(link);
    return whole ? ES_OK : es_out_of_memory(error);
}

es_status es_view_read_library(es_view *view, const char *text, const char **pictures, es_error *error) {
    es_pictures read;
    ES_TRY(es_pictures_read(text, &read, error));
    cJSON *list = cJSON_CreateArray();
    es_status status = list ? ES_OK : es_out_of_memory(error);
    for (int i = 0; i < read.count && status == ES_OK; i++) {
        char number[ES_NUMBER_TEXT], which[ES_NAME_TEXT];
        es_format(which, sizeof which, "picture %s", es_number_text(i + 1, number));
        status = es_blame(which, add_entry(view, &read.items[i], number, list, error), error);
    }
    es_pictures_release(&read);
    if (status == ES_OK)
        *pictures = es_view_keep_json(view, list);
    else
        cJSON_Delete(list);
    return status;
}

const char *es_view_presets(es_view *view) {
    return es_view_keep_json(view, es_preset_list());
}

es_status es_ask_lens(const es_setting *settings, int count, char **answer, es_error *error) {
    es_request *request = malloc(sizeof *request);
    *answer = NULL;
    if (!request) return es_out_of_memory(error);
    es_request_begin(request, NULL, ES_SCOPE_VIEWER);
    request->sizes = true;
    es_status status = es_request_set_all(request, settings, count, error);
    if (status == ES_OK) status = es_request_solve_equipment(request, NULL, error);
    if (status == ES_OK) *answer = es_json_finish(es_lens_json(&request->settings), false);
    free(request);
    return status == ES_OK && !*answer ? es_out_of_memory(error) : status;
}

es_status es_view_find(es_view *view, const char *text, int most, const char **matches, es_error *error) {
    cJSON *json = NULL;
    ES_TRY(es_find_json(&view->picture.system, text, ES_FIND_ALL, most, &json, error));
    *matches = es_view_keep_json(view, json);
    return ES_OK;
}

es_status es_view_record_json(const es_view *view, const char *name, cJSON **json, es_error *error) {
    const es_observatory *picture = &view->picture;
    const es_seed seed =
        name ? es_seed_that_has(view->world, picture->system.seed, name) : picture->system.seed;
    es_object object = es_observatory_object(picture);
    if (name) ES_TRY(es_resolve_at(view->world, seed, picture->settings.time, name, &object, error));
    return es_record_json(view->world, seed, object, picture->settings.time, json, error);
}

es_status es_view_record(es_view *view, const char *name, const char **record, es_error *error) {
    cJSON *json = NULL;
    ES_TRY(es_view_record_json(view, name, &json, error));
    *record = es_view_keep_json(view, json);
    return ES_OK;
}
