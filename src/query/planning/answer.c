#include "query/planning/answer.h"

#include "time/calendar.h"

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
    const bool known = es_time_local(question->host, question->here.settings.zone, at, text, NULL) == ES_OK;
    es_answer_text(object, key, known ? text : es_time_rounded(at, text));
}

void es_answer_clock(const es_question *question, cJSON *object, int day_number) {
    const char *zone = question->here.settings.zone;
    char words[ES_TIME_NOTE];
    es_answer_text(object, "zone", zone[0] ? zone : "UTC");
    if (es_date_of(day_number, ES_GREGORIAN).year < 1583)
        es_answer_text(object, "calendar", es_date_in_words(day_number, words));
}
