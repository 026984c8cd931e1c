#include "json.h"

#include <math.h>

#include "earthshine/fields.h"

void json_add_triple(cJSON *object, const char *key, double first, double second, double third) {
    cJSON *list = cJSON_CreateDoubleArray((const double[]){first, second, third}, 3);
    if (!cJSON_AddItemToObject(object, key, list)) cJSON_Delete(list);
}

/* cJSON would print 17 digits wherever 15 are too few. */
static void shorten_numbers(cJSON *json) {
    for (cJSON *item = json->child, *next = NULL; item; item = next) {
        char text[ES_NUMBER_TEXT];
        next = item->next;
        shorten_numbers(item);
        if (!cJSON_IsNumber(item) || !isfinite(item->valuedouble)) continue;
        cJSON *raw = cJSON_CreateRaw(es_number_text(item->valuedouble, text));
        if (!raw) continue;
        raw->string = item->string, raw->type |= item->type & cJSON_StringIsConst, item->string = NULL;
        cJSON_ReplaceItemViaPointer(json, item, raw);
    }
}

char *json_finish(cJSON *json) {
    if (json) shorten_numbers(json);
    char *text = cJSON_Print(json);
    cJSON_Delete(json);
    return text;
}

static cJSON *add_light(cJSON *json, const char *key, const es_sky_light *light) {
    cJSON *object = cJSON_AddObjectToObject(json, key);
    cJSON_AddNumberToObject(object, "az_deg", light->azimuth_deg);
    cJSON_AddNumberToObject(object, "alt_deg", light->airless_altitude_deg);
    cJSON_AddNumberToObject(object, "refracted_alt_deg", light->altitude_deg);
    cJSON_AddNumberToObject(object, "angular_radius_deg", light->angular_radius_deg);
    json_add_triple(object, "direction", light->direction.x, light->direction.y, light->direction.z);
    json_add_triple(object, "colour", light->colour.r, light->colour.g, light->colour.b);
    cJSON_AddNumberToObject(object, "lux", light->lux);
    cJSON_AddNumberToObject(object, "lux_above_air", light->lux_above_air);
    return object;
}

cJSON *json_of_daylight(const es_daylight *daylight, const char *utc) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "utc", utc);
    cJSON_AddStringToObject(json, "phase", es_day_phase_name(daylight->phase));
    cJSON_AddNumberToObject(json, "illuminance_lx", daylight->illuminance_lx);
    cJSON_AddNumberToObject(json, "zenith_cd_m2", daylight->zenith_cd_m2);
    json_add_triple(json, "skylight_lx", daylight->skylight_lx.r, daylight->skylight_lx.g,
                    daylight->skylight_lx.b);
    add_light(json, "sun", &daylight->sun);
    if (daylight->moon.angular_radius_deg > 0)
        cJSON_AddNumberToObject(add_light(json, "moon", &daylight->moon), "lit", daylight->moon_lit);
    else
        cJSON_AddNullToObject(json, "moon");
    cJSON *factors = cJSON_AddObjectToObject(json, "factors");
    cJSON_AddNumberToObject(factors, "daylight", daylight->daylight);
    cJSON_AddNumberToObject(factors, "night", daylight->night);
    cJSON_AddNumberToObject(factors, "deep_night", daylight->deep_night);
    cJSON_AddNumberToObject(factors, "horizon", daylight->horizon);
    cJSON_AddNumberToObject(factors, "morning", daylight->morning);
    return json;
}
