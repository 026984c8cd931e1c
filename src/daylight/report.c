#include "daylight/report.h"

void es_json_add_triple(cJSON *object, const char *key, double first, double second, double third) {
    cJSON *list = cJSON_AddArrayToObject(object, key);
    const double values[] = {first, second, third};
    for (int index = 0; list && index < 3; index++) cJSON_AddItemToArray(list, es_json_number(values[index]));
}

static cJSON *add_light(cJSON *json, const char *key, const es_sky_light *light) {
    cJSON *object = cJSON_AddObjectToObject(json, key);
    es_json_add_number(object, "az_deg", light->azimuth_deg);
    es_json_add_number(object, "alt_deg", light->airless_altitude_deg);
    es_json_add_number(object, "refracted_alt_deg", light->altitude_deg);
    es_json_add_number(object, "angular_radius_deg", light->angular_radius_deg);
    es_json_add_triple(object, "direction", light->direction.x, light->direction.y, light->direction.z);
    es_json_add_triple(object, "colour", light->colour.r, light->colour.g, light->colour.b);
    es_json_add_number(object, "lux", light->lux);
    es_json_add_number(object, "lux_above_air", light->lux_above_air);
    return object;
}

cJSON *es_daylight_json(const es_daylight *daylight, const es_observatory *observatory) {
    char utc[ES_TIME_TEXT];
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "utc", es_time_text(observatory->settings.time, utc));
    cJSON_AddStringToObject(json, "phase", es_day_phase_name(daylight->phase));
    es_json_add_number(json, "illuminance_lx", daylight->illuminance_lx);
    es_json_add_number(json, "zenith_cd_m2", daylight->zenith_cd_m2);
    es_json_add_triple(json, "skylight_lx", daylight->skylight_lx.r, daylight->skylight_lx.g,
                       daylight->skylight_lx.b);
    add_light(json, "sun", &daylight->sun);
    if (daylight->moon.angular_radius_deg > 0)
        es_json_add_number(add_light(json, "moon", &daylight->moon), "lit", daylight->moon_lit);
    else
        cJSON_AddNullToObject(json, "moon");
    cJSON *factors = cJSON_AddObjectToObject(json, "factors");
    es_json_add_number(factors, "daylight", daylight->daylight);
    es_json_add_number(factors, "night", daylight->night);
    es_json_add_number(factors, "deep_night", daylight->deep_night);
    es_json_add_number(factors, "horizon", daylight->horizon);
    es_json_add_number(factors, "morning", daylight->morning);
    return json;
}
