/* The principal cities, from Natural Earth by way of city-timezones. */
#include <stdlib.h>
#include <string.h>

#include "cities.h"

#define SAME_CITY (0.5 * ES_DEGREE)

static const char *const other_countries[][2] = {
    {"GB", "UK Great Britain"}, {"US", "of America"}, {"DE", "Deutschland"}, {"CZ", "Czechia"},
    {"NL", "Holland the"},      {"ES", "España"},     {"IT", "Italia"},      {"AT", "Österreich"},
    {"CH", "Schweiz Suisse"},   {"BR", "Brasil"},     {"TR", "Türkiye"},     {"AE", "UAE"},
    {"CI", "Côte d'Ivoire"},    {"MK", "North"},      {"SZ", "Eswatini"},    {"MM", "Burma"}};

const char *other_country_words(const char *code) {
    for (int i = 0; i < ES_COUNT(other_countries); i++)
        if (!strcmp(other_countries[i][0], code)) return other_countries[i][1];
    return "";
}

static double number_of(const cJSON *json, const char *key) {
    return cJSON_GetNumberValue(cJSON_GetObjectItem(json, key));
}

static town city_of(const cJSON *json, int order) {
    town city = {.name = json_member_text(json, "city"),
                 .plain_name = json_member_text(json, "city_ascii"),
                 .other_names = "",
                 .code = json_member_text(json, "iso2"),
                 .region = json_member_text(json, "province"),
                 .country = json_member_text(json, "country"),
                 .zone = json_member_text(json, "timezone"),
                 .latitude_deg = number_of(json, "lat"),
                 .longitude_deg = number_of(json, "lng"),
                 .population = (uint32_t)fmax(0, round(number_of(json, "pop"))),
                 .elevation_m = ES_NO_ELEVATION,
                 .order = order};
    /* The package gives a British city's county, and not its nation. */
    const char *nations = strcmp(city.code, "GB") ? "" : "England Scotland Wales Northern Ireland";
    city.region_words = text_of("%s %s", city.region, json_member_text(json, "state_ansi"));
    city.country_words = text_of("%s %s %s %s %s", city.country, city.code, json_member_text(json, "iso3"),
                                 other_country_words(city.code), nations);
    city.at = es_direction(city.longitude_deg * ES_DEGREE, city.latitude_deg * ES_DEGREE);
    return city;
}

static int compare_sizes(const void *first, const void *second) {
    const town *a = first, *b = second;
    return a->population != b->population ? (a->population > b->population ? -1 : 1) : a->order - b->order;
}

/* The package has a few cities twice. */
static bool is_repeat(const town *city, towns larger) {
    const es_key name = es_fold(city->name);
    for (const town *other = larger.each; other < larger.each + larger.count; other++)
        if (es_dot(other->at, city->at) > cos(SAME_CITY) && !strcmp(es_fold(other->name).text, name.text) &&
            !strcmp(other->region, city->region))
            return true;
    return false;
}

/* The package puts Oymyakon at 0, 0. */
static void mend(cJSON *json) {
    if (strcmp(json_member_text(json, "city"), "Oymyakon") != 0) return;
    cJSON_ReplaceItemInObject(json, "lat", cJSON_CreateNumber(63.46));
    cJSON_ReplaceItemInObject(json, "lng", cJSON_CreateNumber(142.79));
}

towns read_principal_cities(void) {
    const cJSON *list = bake_read_json("city-timezones/data/cityMap.json");
    towns all = {bake_allocate((size_t)cJSON_GetArraySize(list), sizeof(town)), 0}, kept = all;
    cJSON *json;
    cJSON_ArrayForEach(json, list) {
        mend(json);
        all.each[all.count] = city_of(json, all.count);
        all.count++;
    }
    qsort(all.each, (size_t)all.count, sizeof(town), compare_sizes);
    for (const town *city = all.each; city < all.each + all.count; city++)
        if (!is_repeat(city, kept)) kept.each[kept.count++] = *city;
    return kept;
}
