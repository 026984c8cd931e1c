/* Reading a question, the parts that answers are made of, and the public calls that take and give text. */
#include <stdlib.h>

#include "astro/world.h"
#include "query/json/json.h"
#include "settings/json.h"
#include "time/calendar.h"

/* Reads the question's own keys and takes them out of `keys`. */
static es_status take_own_keys(es_question *question, cJSON *keys, es_error *error) {
    for (const es_field *field = es_question_fields; field < es_question_fields + es_question_field_count;
         field++)
        for (cJSON *value; (value = cJSON_DetachItemFromObject(keys, field->key));) {
            char *printed =
                cJSON_IsString(value) ? NULL : es_json_finish(cJSON_Duplicate(value, true), false);
            const char *text = cJSON_IsString(value) ? value->valuestring : printed ? printed : "";
            const es_status status =
                cJSON_IsNull(value) ? ES_OK : es_field_parse(field, text, question, error);
            free(printed);
            cJSON_Delete(value);
            ES_TRY(status);
        }
    return ES_OK;
}

static es_status read_question(es_question *question, bool on_earth, const es_world *world,
                               const es_observatory *from, es_dem *dem, cJSON *keys, es_error *error) {
    es_question_begin(question, world, from);
    question->request.settings.terrain.dem = dem;
    ES_TRY(take_own_keys(question, keys, error));
    if (on_earth && cJSON_HasObjectItem(keys, "site"))
        ES_TRY(es_request_give(&question->request, ES_KEY_AT, "Earth", error));
    ES_TRY(es_request_set_json(&question->request, keys, error));
    return es_question_solve(question, world, from, error);
}

es_status es_question_ask(es_answerer *answerer, bool on_earth, const es_world *world,
                          const es_observatory *from, const cJSON *asked, cJSON **answer, es_error *error) {
    *answer = NULL;
    if (!cJSON_IsObject(asked))
        return es_fail(error, ES_BAD_INPUT, "a question is a JSON object, such as {\"site\": \"Paris\"}");
    es_question *question = calloc(1, sizeof *question);
    cJSON *keys = cJSON_Duplicate(asked, true);
    es_dem own = {0}, *dem = from ? from->settings.terrain.dem : &own;
    es_status status = question && keys ? ES_OK : es_out_of_memory(error);
    if (status == ES_OK && !from) status = es_dem_open(&own, es_world_pack(world), error);
    const unsigned waits = es_dem_waits(dem);
    if (status == ES_OK) status = read_question(question, on_earth, world, from, dem, keys, error);
    if (status == ES_OK) status = answerer(question, answer, error);
    if (es_dem_waits(dem) != waits)
        status = es_fail(error, ES_PENDING, "the ground's heights are on their way");
    es_dem_close(&own);
    status = es_pack_check(es_world_pack(world), status, error);
    if (status == ES_OK && !*answer) status = es_out_of_memory(error);
    if (status != ES_OK) cJSON_Delete(*answer), *answer = NULL;
    cJSON_Delete(keys);
    free(question);
    return status;
}

cJSON *es_answer_row(cJSON *list) {
    cJSON *row = cJSON_CreateObject();
    if (cJSON_AddItemToArray(list, row)) return row;
    cJSON_Delete(row);
    return NULL;
}

void es_answer_number(cJSON *object, const char *key, double value, int decimals) {
    const double scale = pow(10, decimals);
    es_json_add_number(object, key, round(value * scale) / scale + 0.0);
}

void es_answer_degrees(cJSON *object, const char *key, double radians) {
    es_answer_number(object, key, radians / ES_DEGREE, 3);
}

void es_answer_text(cJSON *object, const char *key, const char *text) {
    if (text)
        cJSON_AddStringToObject(object, key, text);
    else
        cJSON_AddNullToObject(object, key);
}

void es_answer_utc(cJSON *object, const char *key, es_instant at) {
    char text[ES_TIME_TEXT];
    es_answer_text(object, key, es_time_rounded(at, text));
}

void es_answer_local(const es_question *question, cJSON *object, const char *key, es_instant at) {
    char text[ES_TIME_TEXT];
    es_answer_text(object, key, es_question_stamp(question, at, text));
}

void es_answer_clock(const es_question *question, cJSON *object, int day_number) {
    const char *zone = question->here.settings.zone;
    char words[ES_TIME_NOTE];
    es_answer_text(object, "zone", zone[0] ? zone : "UTC");
    if (es_date_of(day_number, ES_GREGORIAN).year < 1583)
        es_answer_text(object, "calendar", es_date_in_words(day_number, words));
}

es_status es_answer_link(const es_question *question, cJSON *object, const char *key,
                         const es_picture_plan *plan, es_error *error) {
    char *link = NULL;
    ES_TRY(es_plan_link(question, plan, &link, error));
    const bool added = cJSON_AddStringToObject(object, key, link);
    free(link);
    return added ? ES_OK : es_out_of_memory(error);
}

es_status es_answer_finish(cJSON *json, char **text, es_error *error) {
    *text = es_json_finish(json, false);
    return *text ? ES_OK : es_out_of_memory(error);
}

es_status es_plan_text(es_planner *planner, const es_world *world, const es_observatory *from,
                       const char *question, char **answer, es_error *error) {
    cJSON *asked = NULL, *answered = NULL;
    *answer = NULL;
    ES_TRY(es_json_parse(question ? question : "", &asked, error));
    const es_status status = planner(world, from, asked, &answered, error);
    cJSON_Delete(asked);
    ES_TRY(status);
    return es_answer_finish(answered, answer, error);
}

es_status es_ask_where(const es_world *world, const char *question, char **answer, es_error *error) {
    return es_plan_text(es_plan_where, world, NULL, question, answer, error);
}

es_status es_ask_site(const es_world *world, const char *question, char **answer, es_error *error) {
    return es_plan_text(es_plan_site, world, NULL, question, answer, error);
}

es_status es_ask_almanac(const es_world *world, const char *question, char **answer, es_error *error) {
    return es_plan_text(es_plan_almanac, world, NULL, question, answer, error);
}

es_status es_ask_events(const es_world *world, const char *question, char **answer, es_error *error) {
    return es_plan_text(es_plan_events, world, NULL, question, answer, error);
}

es_status es_ask_stand(const es_world *world, const char *question, char **answer, es_error *error) {
    return es_plan_text(es_plan_stand, world, NULL, question, answer, error);
}

es_status es_ask_tonight(const es_world *world, const char *question, char **answer, es_error *error) {
    return es_plan_text(es_plan_tonight, world, NULL, question, answer, error);
}

void es_answer_free(char *answer) {
    free(answer);
}
