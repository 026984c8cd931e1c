/* Cities and their time zones. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text/match.h"
#include "base/vector.h"
#include "table_writer.h"

enum { LONGEST = 256, MOST_SPELLINGS = 12 };
#define SAME_CITY (0.5 * ES_DEGREE)

/* Names in wide use, by the country's code and the package's own name. */
static const char *const other_names[][3] = {{"IN", "Bengaluru", "Bangalore"},
                                             {"IN", "Mumbai", "Bombay"},
                                             {"IN", "Kolkata", "Calcutta"},
                                             {"IN", "Chennai", "Madras"},
                                             {"SE", "Goteborg", "Gothenburg"},
                                             {"DE", "Nurnberg", "Nuremberg"},
                                             {"DE", "Munich", "München"},
                                             {"DE", "Cologne", "Köln"},
                                             {"DE", "Hannover", "Hanover"},
                                             {"DE", "Frankfurt", "Frankfurt am Main"},
                                             {"BE", "Antwerpen", "Antwerp"},
                                             {"BE", "Gent", "Ghent"},
                                             {"BE", "Brussels", "Bruxelles"},
                                             {"MM", "Rangoon", "Yangon"},
                                             {"UA", "Odessa", "Odesa"},
                                             {"UA", "Kyiv", "Kiev"},
                                             {"SA", "Makkah", "Mecca"},
                                             {"CH", "Luzern", "Lucerne"},
                                             {"CH", "Geneva", "Genève"},
                                             {"VN", "Ho Chi Minh City", "Saigon"},
                                             {"PE", "Cusco", "Cuzco"},
                                             {"AT", "Vienna", "Wien"},
                                             {"IT", "Rome", "Roma"},
                                             {"IT", "Milan", "Milano"},
                                             {"IT", "Naples", "Napoli"},
                                             {"IT", "Turin", "Torino"},
                                             {"IT", "Florence", "Firenze"},
                                             {"IT", "Venice", "Venezia"},
                                             {"CZ", "Prague", "Praha"},
                                             {"PL", "Warsaw", "Warszawa"},
                                             {"PT", "Lisbon", "Lisboa"},
                                             {"ES", "Seville", "Sevilla"},
                                             {"RU", "Moscow", "Moskva"},
                                             {"CN", "Beijing", "Peking"},
                                             {"NL", "The Hague", "Den Haag"},
                                             {"IL", "Tel Aviv-Yafo", "Tel Aviv"},
                                             {"US", "New York", "New York City"},
                                             {"US", "New York", "NYC"},
                                             {"US", "Washington, D.C.", "Washington"},
                                             {"CA", "Quebec", "Quebec City"},
                                             {"KW", "Kuwait", "Kuwait City"},
                                             {"MX", "Mexico City", "Ciudad de México"}};

static const char *const other_countries[][2] = {
    {"GB", "UK Great Britain England Scotland Wales Northern Ireland"},
    {"DE", "Deutschland"},
    {"CZ", "Czechia"},
    {"NL", "Holland the"},
    {"ES", "España"},
    {"IT", "Italia"},
    {"AT", "Österreich"},
    {"CH", "Schweiz Suisse"},
    {"BR", "Brasil"},
    {"TR", "Türkiye"},
    {"AE", "UAE"},
    {"CI", "Côte d'Ivoire"},
    {"MK", "North"},
    {"SZ", "Eswatini"},
    {"MM", "Burma"}};

/* Each stands for the other at the start of a name. */
static const char *const short_forms[][2] = {{"st ", "Saint "}, {"saint ", "St. "}, {"ft ", "Fort "},
                                             {"fort ", "Ft. "}, {"mt ", "Mount "},  {"mount ", "Mt. "}};

typedef struct city {
    const cJSON *json;
    es_vec3 at;
    double population;
    int order;
} city;

typedef struct spellings {
    int count;
    char text[MOST_SPELLINGS][LONGEST];
} spellings;

static double number_of(const cJSON *json, const char *key) {
    return cJSON_GetNumberValue(cJSON_GetObjectItem(json, key));
}

static void add_spelling(spellings *list, const char *start, const char *rest) {
    if (list->count == MOST_SPELLINGS) return;
    snprintf(list->text[list->count], LONGEST, "%s%s", start, rest);
    const es_key key = es_fold(list->text[list->count]);
    for (int i = 0; i < list->count; i++)
        if (!strcmp(es_fold(list->text[i]).text, key.text)) return;
    list->count += key.length > 0;
}

/* As German is typed without umlauts: "Zuerich". */
static void add_without_umlauts(spellings *list, const char *name) {
    static const char *const umlauts[][2] = {{"ä", "ae"}, {"ö", "oe"}, {"ü", "ue"}, {"ø", "oe"}, {"å", "aa"}};
    char text[LONGEST];
    snprintf(text, sizeof text, "%s", name);
    for (int i = 0; i < ES_COUNT(umlauts); i++)
        for (char *at; (at = strstr(text, umlauts[i][0]));) memcpy(at, umlauts[i][1], 2);
    add_spelling(list, text, "");
}

static void add_spellings(spellings *list, const cJSON *json) {
    const char *plain = json_member_text(json, "city_ascii");
    add_spelling(list, json_member_text(json, "city"), "");
    add_spelling(list, plain, "");
    for (int i = 0; i < ES_COUNT(other_names); i++)
        if (!strcmp(other_names[i][0], json_member_text(json, "iso2")) && !strcmp(other_names[i][1], plain))
            add_spelling(list, other_names[i][2], "");
    for (int i = 0, count = list->count; i < count; i++) add_without_umlauts(list, list->text[i]);
    const es_key key = es_fold(plain);
    for (int i = 0; i < ES_COUNT(short_forms); i++) {
        const size_t length = strlen(short_forms[i][0]);
        if (!strncmp(key.text, short_forms[i][0], length))
            add_spelling(list, short_forms[i][1], plain + key.origin[length]);
    }
}

static es_key place_of(const cJSON *json) {
    const char *code = json_member_text(json, "iso2"), *other = "";
    for (int i = 0; i < ES_COUNT(other_countries); i++)
        if (!strcmp(other_countries[i][0], code)) other = other_countries[i][1];
    char text[LONGEST];
    snprintf(text, sizeof text, "%s %s %s %s %s %s", json_member_text(json, "province"),
             json_member_text(json, "country"), json_member_text(json, "state_ansi"), code,
             json_member_text(json, "iso3"), other);
    return es_fold(text);
}

/* A few cities have none in the package, and take that of the nearest in their country. */
static const char *zone_of(const city *of, const city *cities, int count) {
    const char *zone = json_member_text(of->json, "timezone"),
               *country = json_member_text(of->json, "country");
    if (*zone || !strcmp(country, "Antarctica")) return zone;
    double least = INFINITY;
    for (const city *other = cities; other < cities + count; other++) {
        const char *its = json_member_text(other->json, "timezone");
        const double apart = es_angle(of->at, other->at);
        if (*its && apart < least && !strcmp(json_member_text(other->json, "country"), country))
            least = apart, zone = its;
    }
    return zone;
}

static void add_city(table_writer *table, const city *c, const char *zone) {
    const es_key place = place_of(c->json);
    es_city_row row = {.first = (uint32_t)(table->rows.size / sizeof row),
                       .latitude_deg = (float)number_of(c->json, "lat"),
                       .longitude_deg = (float)number_of(c->json, "lng"),
                       .population = c->population};
    row.name = table_add_text(table, json_member_text(c->json, "city"));
    row.region = table_add_text(table, json_member_text(c->json, "province"));
    row.country = table_add_text(table, json_member_text(c->json, "country"));
    row.zone = table_add_text(table, zone);
    row.place = table_add_text(table, place.text);
    spellings list = {0};
    add_spellings(&list, c->json);
    for (int i = 0; i < list.count; i++) {
        const es_key key = es_fold(list.text[i]);
        row.spelling = i ? table_add_text(table, list.text[i]) : row.name;
        row.key = table_add_text(table, key.text);
        row.key_letters = es_letters_of(key.text);
        row.letters = row.key_letters | es_letters_of(place.text);
        memcpy(growing_add(&table->rows, sizeof row), &row, sizeof row);
    }
}

static int compare_sizes(const void *first, const void *second) {
    const city *a = first, *b = second;
    return a->population != b->population ? (a->population > b->population ? -1 : 1) : a->order - b->order;
}

/* The package has a few cities twice. */
static bool is_repeat(const city *cities, int index) {
    const city *c = &cities[index];
    const es_key name = es_fold(json_member_text(c->json, "city"));
    for (const city *larger = cities; larger < c; larger++)
        if (es_dot(larger->at, c->at) > cos(SAME_CITY) &&
            !strcmp(es_fold(json_member_text(larger->json, "city")).text, name.text) &&
            !strcmp(json_member_text(larger->json, "province"), json_member_text(c->json, "province")))
            return true;
    return false;
}

/* The package puts Oymyakon at 0, 0, with no zone. The IANA database gives its district Ust-Nera's. */
static void mend(cJSON *json) {
    if (strcmp(json_member_text(json, "city"), "Oymyakon") != 0) return;
    cJSON_ReplaceItemInObject(json, "lat", cJSON_CreateNumber(63.46));
    cJSON_ReplaceItemInObject(json, "lng", cJSON_CreateNumber(142.79));
    cJSON_ReplaceItemInObject(json, "timezone", cJSON_CreateString("Asia/Ust-Nera"));
}

void bake_step(void) {
    cJSON *all = bake_read_json("city-timezones/data/cityMap.json");
    city *cities = bake_allocate((size_t)cJSON_GetArraySize(all), sizeof *cities);
    int count = 0;
    cJSON *json;
    cJSON_ArrayForEach(json, all) {
        mend(json);
        const es_vec3 at =
            es_direction(number_of(json, "lng") * ES_DEGREE, number_of(json, "lat") * ES_DEGREE);
        cities[count] = (city){json, at, fmax(0, round(number_of(json, "pop"))), count};
        count++;
    }
    qsort(cities, (size_t)count, sizeof *cities, compare_sizes);
    table_writer table = {.row_size = sizeof(es_city_row)};
    for (int i = 0; i < count; i++)
        if (!is_repeat(cities, i)) add_city(&table, &cities[i], zone_of(&cities[i], cities, count));
    table_write(&table, ES_CITIES_FILE, BAKE_LATER);
    free(cities);
    cJSON_Delete(all);
}
