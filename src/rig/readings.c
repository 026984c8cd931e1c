#include "rig/readings.h"

#include "astro/address.h"
#include "astro/body_names.h"
#include "astro/world.h"
#include "rig/acts.h"
#include "rig/compose.h"

cJSON *es_lens_readings_json(const es_settings *settings) {
    const es_lens_readings readings =
        es_lens_read(&settings->lens, settings->projection, settings->width, settings->height);
    cJSON *json = cJSON_CreateObject();
#define ADD(member) es_json_add_number(json, #member, readings.member)
    ADD(focal_mm);
    ADD(fov_deg);
    ADD(horizontal_fov_deg);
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
    cJSON_AddBoolToObject(object, "projected", body->projected);
    cJSON_AddBoolToObject(object, "has_ground", body->kind != ES_STAR && body->surface != ES_SURFACE_GAS);
    es_json_add_number(object, "radius_m", es_largest_radius(body));
}

/* The hour on a sundial under the camera. */
static double solar_hour(const es_observatory *observatory, const es_pose *pose) {
    const es_mat3 to_body =
        es_body_orientation(&observatory->system, observatory->subject, pose->observer.at);
    const es_vec3 to_star_m = es_see(&pose->observer, observatory->subject).to_star_m;
    const double east =
        es_longitude(es_apply(to_body, pose->observer.offset_m)) - es_longitude(es_apply(to_body, to_star_m));
    return 12 + 24 * copysign(1, es_observatory_subject(observatory)->spin.rate_rad_s) *
                    remainder(east, ES_TAU) / ES_TAU;
}

static void add_times(cJSON *json, const es_settings *settings, const es_world *world) {
    char text[ES_TIME_TEXT];
    cJSON_AddStringToObject(json, "utc", es_time_rounded(settings->time, text));
    cJSON_AddStringToObject(json, "zone", settings->zone);
    if (settings->zone[0] &&
        es_time_local(es_world_host(world), settings->zone, settings->time, text, NULL) == ES_OK)
        cJSON_AddStringToObject(json, "local_time", text);
    else
        cJSON_AddNullToObject(json, "local_time");
}

cJSON *es_observatory_readings(const es_observatory *observatory) {
    const es_settings *settings = &observatory->settings;
    const es_pose pose = es_observatory_pose(observatory, settings->time);
    const es_body *body = es_observatory_subject(observatory);
    const double range_m = es_length(pose.observer.offset_m);
    const es_mat3 to_body = es_body_orientation(&observatory->system, observatory->subject, settings->time);
    const es_place over = es_place_at(body, es_apply(to_body, pose.observer.offset_m));
    const bool is_lit = observatory->subject > 0;

    cJSON *json = cJSON_CreateObject();
    add_body(json, "subject", observatory, observatory->subject);
    add_body(json, "target", observatory, observatory->target);
    cJSON_AddStringToObject(json, "arm", pose.on_ground ? "ground" : "orbit");
    es_json_add_number(json, "range_m", range_m);
    es_json_add_number(json, "altitude_m", over.height_m);
    es_json_add_number(json, "latitude_deg", over.latitude / ES_DEGREE);
    es_json_add_number(json, "longitude_deg", over.longitude / ES_DEGREE);
    es_json_add_number(json, "floor_m", es_observatory_floor(observatory));
    es_json_add_number(json, "fill", pose.on_ground ? NAN : es_compose_fill(observatory, range_m));
    es_json_add_number(json, "phase_deg",
                       is_lit ? es_see(&pose.observer, observatory->subject).phase_angle / ES_DEGREE : NAN);
    es_json_add_number(json, "ground_m", pose.on_ground ? observatory->ground_m : NAN);
    es_json_add_number(json, "ceiling_m", pose.on_ground ? es_ground_ceiling(observatory) : NAN);
    es_json_add_number(json, "pitch_deg", pose.on_ground ? es_observatory_pitch(observatory) : NAN);
    es_json_add_number(json, "solar_hour", is_lit ? solar_hour(observatory, &pose) : NAN);
    add_times(json, settings, observatory->system.world);
    return json;
}
