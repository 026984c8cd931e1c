/* Matches, records, the navigator, the tour and the survey. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "astro/address.h"
#include "astro/world.h"
#include "query/atlas/find.h"
#include "query/atlas/record.h"
#include "query/atlas/survey.h"
#include "query/atlas/tour.h"
#include "query/json/json.h"

static cJSON *add_entry(cJSON *json, const es_entry *entry) {
    es_answer_text(json, "name", entry->name);
    es_answer_text(json, "address", entry->address);
    es_answer_text(json, "kind", entry->kind);
    cJSON_AddBoolToObject(json, "projected", entry->projected);
    if (entry->discovered) cJSON_AddBoolToObject(json, "discovered", true);
    return json;
}

static void add_match(cJSON *list, const es_match *match) {
    cJSON *json = add_entry(es_answer_row(list), &match->entry);
    es_answer_text(json, "detail", match->detail);
    es_answer_text(json, "matched", match->matched);
    cJSON *marks = cJSON_AddArrayToObject(json, "marks");
    for (int start = 0, end = 0; marks && start < ES_COUNT(match->marked); start = ++end) {
        while (match->marked[end]) end++;
        if (end > start) cJSON_AddItemToArray(marks, cJSON_CreateIntArray((int[]){start, end}, 2));
    }
    if (*match->site) es_answer_text(json, "site", match->site);
    if (match->feature.object.feature) {
        es_json_add_number(json, "latitude_deg", match->feature.latitude_deg);
        es_json_add_number(json, "longitude_deg", match->feature.longitude_deg);
    }
    if (!match->is_city) return;
    es_answer_text(json, "zone", match->city.zone);
    es_json_add_rounded(json, "latitude_deg", match->city.latitude / ES_DEGREE, 7);
    es_json_add_rounded(json, "longitude_deg", match->city.longitude / ES_DEGREE, 7);
}

es_status es_find_json(const es_system *here, const char *text, es_find_among among, int most, cJSON **list,
                       es_error *error) {
    es_matches matches;
    ES_TRY(es_find(here, text, among, most, &matches, error));
    *list = cJSON_CreateArray();
    for (int i = 0; i < matches.count; i++) add_match(*list, &matches.each[i]);
    return *list ? ES_OK : es_out_of_memory(error);
}

static void add_record_row(cJSON *rows, const es_record_row *row) {
    cJSON *json = es_answer_row(rows);
    es_answer_text(json, "key", row->key);
    es_answer_text(json, "label", row->label);
    es_answer_text(json, row->type == ES_ROW_GAP ? "reason" : "text", row->text);
    if (row->type == ES_ROW_GAP) return;
    es_answer_text(json, "basis", row->basis);
    if (*row->unit) es_answer_text(json, "unit", row->unit);
    if (row->type == ES_ROW_NUMBER) es_json_add_number(json, "value", row->value);
    if (row->type == ES_ROW_WORDS) es_answer_text(json, "value", row->text);
    if (row->type == ES_ROW_FLAG) cJSON_AddBoolToObject(json, "value", row->value > 0);
}

es_status es_record_json(const es_world *world, es_seed seed, es_object object, es_instant at, cJSON **json,
                         es_error *error) {
    es_record record;
    ES_TRY(es_record_of(world, seed, object, at, &record, error));
    *json = add_entry(cJSON_CreateObject(), &record.entry);
    es_answer_text(*json, "summary", record.summary);
    cJSON *names = cJSON_AddArrayToObject(*json, "names");
    for (int i = 0; names && i < record.name_count; i++)
        cJSON_AddItemToArray(names, cJSON_CreateString(record.names[i]));
    es_answer_utc(*json, "time", record.at);
    cJSON *groups = cJSON_AddArrayToObject(*json, "groups"), *rows = NULL;
    int gaps = 0;
    for (const es_record_row *row = record.rows; row < record.rows + record.row_count; row++) {
        if (row == record.rows || row->group != row[-1].group) {
            cJSON *group = es_answer_row(groups);
            es_answer_text(group, "title", row->group);
            rows = cJSON_AddArrayToObject(group, "rows");
        }
        add_record_row(rows, row);
        gaps += row->type == ES_ROW_GAP;
    }
    es_json_add_number(*json, "no_data", gaps);
    return *json ? ES_OK : es_out_of_memory(error);
}

es_status es_ask_find(const es_world *world, const char *text, es_find_among among, int most, char **matches,
                      es_error *error) {
    es_system sol;
    cJSON *json = NULL;
    *matches = NULL;
    ES_TRY(es_system_open(world, ES_SOL, &sol, error));
    ES_TRY(es_find_json(&sol, text, among, most, &json, error));
    return es_answer_finish(json, matches, error);
}

es_status es_ask_record(const es_world *world, const char *name, const char *time, const char *zone,
                        char **record, es_error *error) {
    es_instant at = es_world_time(world);
    es_object object;
    cJSON *json = NULL;
    *record = NULL;
    if (time) ES_TRY(es_blame("time", es_time_parse(es_world_host(world), time, zone, &at, error), error));
    ES_TRY(es_resolve_at(world, es_world_seed(world), at, name, &object, error));
    ES_TRY(es_record_json(world, es_world_seed(world), object, at, &json, error));
    return es_answer_finish(json, record, error);
}

static cJSON *add_navigator_entry(cJSON *list, const es_navigator_row *row) {
    cJSON *json = add_entry(es_answer_row(list), &row->entry);
    if (isnan(row->distance_ly)) return json;
    es_json_add_rounded(json, "distance_ly", row->distance_ly, 4);
    es_answer_text(json, "colour", row->colour);
    return json;
}

static void add_navigator_row(void *list, const es_navigator_row *row) {
    cJSON *json = add_navigator_entry(list, row);
    es_json_add_number(json, "depth", row->depth);
    cJSON_AddBoolToObject(json, "expandable", row->expandable);
    cJSON_AddBoolToObject(json, "expanded", row->expanded);
}

static void add_rail_star(void *list, const es_navigator_row *row) {
    es_json_add_rounded(add_navigator_entry(list, row), "position", row->position, 4);
}

/* Hands `list` over if all went well. */
static es_status give_list(es_status status, cJSON *list, cJSON **given, es_error *error) {
    if (status == ES_OK && list) return *given = list, ES_OK;
    cJSON_Delete(list);
    return status == ES_OK ? es_out_of_memory(error) : status;
}

es_status es_navigator_rows_json(es_navigator navigator, const cJSON *toggled, cJSON **rows,
                                 es_error *error) {
    const char **addresses = calloc((size_t)cJSON_GetArraySize(toggled) + 1, sizeof *addresses);
    if (!addresses) return es_out_of_memory(error);
    navigator.toggled = addresses, navigator.toggled_count = 0;
    for (const cJSON *one = toggled ? toggled->child : NULL; one; one = one->next)
        if (cJSON_IsString(one)) addresses[navigator.toggled_count++] = one->valuestring;
    cJSON *list = cJSON_CreateArray();
    const es_status status = es_navigator_rows(&navigator, add_navigator_row, list, error);
    free(addresses);
    return give_list(status, list, rows, error);
}

es_status es_navigator_rail_json(es_navigator navigator, cJSON **stars, es_error *error) {
    cJSON *list = cJSON_CreateArray();
    return give_list(es_navigator_rail(&navigator, add_rail_star, list, error), list, stars, error);
}

es_status es_tour_json(const es_system *system, es_instant at, cJSON **stops, es_error *error) {
    es_tour tour;
    ES_TRY(es_tour_of(system, at, &tour, error));
    *stops = cJSON_CreateArray();
    for (const es_tour_stop *stop = tour.stops; stop < tour.stops + tour.count; stop++) {
        cJSON *json = add_entry(es_answer_row(*stops), &stop->entry);
        es_answer_text(json, "words", stop->words);
        es_json_add_number(json, "linger_s", stop->linger_s);
    }
    return *stops ? ES_OK : es_out_of_memory(error);
}

/* Appends a value as it would be typed. False if it cannot be, or does not fit. */
static bool spell(const cJSON *value, char text[ES_CLAUSE_TEXT]) {
    char number[ES_NUMBER_TEXT];
    for (const cJSON *item = cJSON_IsArray(value) ? value->child : NULL; item; item = item->next)
        if (!cJSON_IsString(item) || !spell(item, text)) return false;
    if (cJSON_IsArray(value) || cJSON_IsObject(value)) return cJSON_IsArray(value);
    const char *word =
        cJSON_IsBool(value) ? (cJSON_IsTrue(value) ? "yes" : "no") : es_json_scalar_text(value, number);
    const size_t used = strlen(text), room = ES_CLAUSE_TEXT - used;
    return (size_t)es_format(text + used, room, used ? ",%s" : "%s", word) < room;
}

es_status es_survey_begin(const es_world *world, const cJSON *json, es_survey **survey, es_error *error) {
    es_clauses clauses = es_clauses_none();
    *survey = NULL;
    if (!cJSON_IsObject(json))
        return es_fail(error, ES_BAD_INPUT, "a survey's clauses are an object, such as {\"radius\": 50}");
    for (const cJSON *member = json->child; member; member = member->next) {
        char typed[ES_CLAUSE_TEXT] = "";
        if (cJSON_IsNull(member)) continue;
        if (!spell(member, typed) || (strcmp(member->string, "from") == 0 && !cJSON_IsString(member)))
            return es_fail(error, ES_BAD_INPUT, "%.80s: give text of at most %d bytes", member->string,
                           ES_CLAUSE_TEXT - 1);
        ES_TRY(es_clauses_set(&clauses, member->string, typed, error));
    }
    return es_survey_of(world, &clauses, survey, error);
}

es_status es_survey_open(const es_world *world, const char *clauses, es_survey **survey, es_error *error) {
    cJSON *json = NULL;
    *survey = NULL;
    ES_TRY(es_json_parse(clauses, &json, error));
    const es_status status = es_survey_begin(world, json, survey, error);
    cJSON_Delete(json);
    return status;
}

static void add_survey_row(void *list, const es_survey_row *row) {
    cJSON *json = add_entry(es_answer_row(list), &row->entry);
    es_answer_text(json, "class", row->class);
    es_answer_text(json, "spectral", row->spectral);
    es_json_add_rounded(json, "distance_ly", row->distance_ly, 4);
    es_json_add_rounded(json, "radius_km", row->radius_m / 1e3, 4);
    es_json_add_rounded(json, "temperature_k", row->temperature_k, 3);
    es_json_add_rounded(json, "pressure_bar", row->pressure_pa / 1e5, 3);
    es_json_add_number(json, "moons", row->moons);
    cJSON_AddBoolToObject(json, "air", row->air);
    cJSON_AddBoolToObject(json, "sea", row->sea);
    cJSON_AddBoolToObject(json, "rings", row->rings);
    cJSON_AddBoolToObject(json, "habitable", row->habitable);
    cJSON_AddBoolToObject(json, "landable", row->landable);
}

cJSON *es_survey_json(const es_survey *survey, int first_row, int most_rows) {
    cJSON *json = cJSON_CreateObject();
    es_json_add_number(json, "radius_ly", survey->clauses.radius_ly);
    es_json_add_number(json, "total", survey->total);
    es_json_add_number(json, "systems", survey->examined);
    cJSON_AddBoolToObject(json, "complete", survey->examined == survey->total);
    es_json_add_number(json, "matches", (double)survey->matches);
    es_survey_rows(survey, first_row, most_rows, add_survey_row, cJSON_AddArrayToObject(json, "nearest"));
    return json;
}

const char *es_survey_report(es_survey *survey, int first_row) {
    free(survey->report);
    return survey->report = es_json_finish(es_survey_json(survey, first_row, ES_MOST_SURVEY_ROWS), false);
}

es_status es_survey_run(const es_world *world, const cJSON *clauses, int most_rows, cJSON **result,
                        es_error *error) {
    es_survey *survey = NULL;
    ES_TRY(es_survey_begin(world, clauses, &survey, error));
    es_survey_step(survey, INT_MAX);
    *result = es_survey_json(survey, 0, most_rows);
    es_survey_close(survey);
    return *result ? ES_OK : es_out_of_memory(error);
}
