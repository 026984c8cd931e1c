#include "planner.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/number.h"
#include "native/output_file.h"
#include "native/progress.h"
#include "places/cities.h"
#include "text/cell.h"

typedef enum form { FORM_TABLE, FORM_JSON, FORM_CSV, FORM_ICS } form;

static cJSON *question_of(const invocation *call, const es_settings *settings) {
    cJSON *question = cJSON_CreateObject();
    for (int i = 0; i < es_question_field_count; i++) {
        const es_field *field = &es_question_fields[i];
        const char *text = strcmp(field->key, "object") == 0 && invocation_operand(call)
                               ? invocation_operand(call)
                               : invocation_text(call, field->key);
        if (text) cJSON_AddStringToObject(question, field->key, field->type == ES_FIELD_SWITCH ? "on" : text);
    }
    /* The observatory has their values. These say that the user chose them. */
    static const char *const chosen[] = {"height", "mode", "fstop", "shutter", "iso", "focus", "terrain"};
    for (int i = 0; i < ES_COUNT(chosen); i++)
        if (invocation_text(call, chosen[i]))
            cJSON_AddStringToObject(question, chosen[i], invocation_text(call, chosen[i]));
    if (invocation_text(call, "focal") || invocation_text(call, "fov"))
        es_json_add_number(question, "focal", settings->lens.focal_mm);
    return question;
}

es_status planner_ask(invocation *call, es_planner *planner, cJSON **answer, es_error *error) {
    const es_observatory *here = NULL;
    if (invocation_text(call, "height") && !invocation_text(call, "site"))
        return es_fail(error, ES_BAD_INPUT, "site: a height needs one; give LAT,LON or a city");
    for (int i = 0; i < es_question_field_count; i++) {
        const char *text = invocation_text(call, es_question_fields[i].key);
        if (text && !text[0] && es_question_fields[i].type == ES_FIELD_STRING)
            return es_field_refuse(&es_question_fields[i], text, error);
    }
    ES_TRY(invocation_observatory(call, &here, error));
    cJSON *question = question_of(call, &here->settings);
    if (!question) return es_out_of_memory(error);
    const es_status status = planner(here->system.world, here, question, answer, error);
    cJSON_Delete(question);
    return status;
}

static es_status choose_form(const invocation *call, form *chosen, es_error *error) {
    static const es_field field = {
        .key = "format", .type = ES_FIELD_CHOICE, .size = sizeof(form), .choices = "table|json|csv|ics"};
    const char *text = invocation_text(call, "format"), *path = invocation_text(call, "output");
    *chosen = invocation_wants_json(call) ? FORM_JSON : FORM_TABLE;
    if (text)
        return es_field_parse(
            &field, es_is_word(text, "ical") || es_is_word(text, "icalendar") ? "ics" : text, chosen, error);
    const char *dot = path ? strrchr(path, '.') : NULL;
    if (!path || *chosen == FORM_JSON ||
        (dot && (es_is_word(dot, ".txt") || es_field_parse(&field, dot + 1, chosen, NULL) == ES_OK)))
        return ES_OK;
    return es_fail(
        error, ES_BAD_INPUT,
        "output: \"%.200s\" does not say its format; end it in .txt, .json, .csv or .ics, or give --format",
        path);
}

static es_status write_json(FILE *out, const cJSON *answer, es_error *error) {
    char *text = cJSON_Print(answer);
    if (!text) return es_out_of_memory(error);
    fprintf(out, "%s\n", text);
    free(text);
    return ES_OK;
}

static es_status write_answer(const invocation *call, const planner_forms *forms, form chosen, cJSON *answer,
                              FILE *out, es_error *error) {
    const cJSON *list = cJSON_IsArray(answer) ? answer : &(cJSON){.type = cJSON_Array, .child = answer};
    if (invocation_text(call, "link")) {
        const char *link = NULL;
        ES_TRY(forms->find_link(call, list, &link, error));
        fprintf(out, chosen == FORM_JSON ? "\"%s\"\n" : "%s\n", link);
        return ES_OK;
    }
    if (chosen == FORM_JSON) return write_json(out, answer, error);
    if (chosen == FORM_TABLE) forms->write_table(out, list, list == answer);
    if (chosen == FORM_CSV) return forms->write_csv(out, list, error);
    if (chosen != FORM_ICS) return ES_OK;
    icalendar calendar = icalendar_begin(out);
    for (const cJSON *row = list->child; row; row = row->next)
        ES_TRY(forms->write_entries(&calendar, row, error));
    icalendar_end(&calendar);
    return ES_OK;
}

/* Borders do not follow the nearest city, so its zone is only offered. */
static void offer_zone(invocation *call) {
    const es_observatory *here = NULL;
    es_city city, nearest = {0};
    if (!invocation_text(call, "site") || invocation_observatory(call, &here, NULL) != ES_OK ||
        here->settings.zone[0])
        return;
    const es_ground_arm *arm = &here->settings.framing.ground;
    const es_vec3 site = es_direction(arm->longitude * ES_DEGREE, arm->latitude * ES_DEGREE);
    double least = 5 * ES_DEGREE;
    for (int index = 0; es_city_get(here->system.world, index, &city, NULL) == ES_OK; index++) {
        const double apart = es_angle(site, es_direction(city.longitude, city.latitude));
        if (apart < least && city.zone[0]) least = apart, nearest = city;
    }
    if (nearest.zone)
        fprintf(stderr, "earthshine: times are in UTC; for those of %s, the nearest city, add --zone %s\n",
                nearest.name, nearest.zone);
}

void planner_progress(void *user, const char *things, int done, int total) {
    const double quiet_s = 1;
    static progress job;
    static const char *counted;
    static double asked_s;
    (void)user;
    if (!counted) asked_s = monotonic_s();
    if (things != counted) job = progress_begin(total), counted = things;
    if (done <= job.done || monotonic_s() - asked_s < quiet_s) return;
    job.done = done - 1;
    progress_step(&job, things);
}

es_status planner_run(invocation *call, const planner_forms *forms, es_error *error) {
    const char *path = invocation_text(call, "output");
    output_file file = {0};
    cJSON *answer = NULL;
    form chosen;
    ES_TRY(choose_form(call, &chosen, error));
    if (path) ES_TRY(es_output_open(&file, path, error));
    es_status status = planner_ask(call, forms->planner, &answer, error);
    if (status == ES_OK)
        status = write_answer(call, forms, chosen, answer, path ? file.stream : stdout, error);
    if (status == ES_OK && chosen == FORM_TABLE && !invocation_text(call, "link")) offer_zone(call);
    if (status == ES_OK && path) status = es_output_commit(&file, error);
    es_output_abandon(&file);
    cJSON_Delete(answer);
    return status;
}

const char *answer_text(const cJSON *row, const char *key) {
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(row, key));
}

double answer_number(const cJSON *row, const char *key) {
    const cJSON *member = cJSON_GetObjectItemCaseSensitive(row, key);
    double value = NAN;
    if (cJSON_IsRaw(member)) es_number_parse(member->valuestring, &value);
    return value;
}

void answer_write_cell(FILE *out, const cJSON *value) {
    if (cJSON_IsString(value)) cell_write_text(out, value->valuestring);
    if (cJSON_IsRaw(value)) fputs(value->valuestring, out);
    if (cJSON_IsBool(value)) fputs(cJSON_IsTrue(value) ? "true" : "false", out);
}

/* Days from 1970 to a date, or to the date of a stamp. */
static int day_of(const char *stamp) {
    char *at = NULL;
    struct tm date = {.tm_year = (int)strtol(stamp, &at, 10) - 1900};
    date.tm_mon = (int)strtol(at + 1, &at, 10) - 1;
    date.tm_mday = (int)strtol(at + 1, &at, 10);
    return (int)(timegm(&date) / (24 * 3600));
}

const char *answer_clock(const char *stamp, const char *date, bool with_seconds, char text[CLOCK_TEXT]) {
    if (!stamp) return "-";
    const char *clock = strchr(stamp, 'T') + 1;
    const int later = day_of(stamp) - day_of(date);
    const long minute = 60 * strtol(clock, NULL, 10) + strtol(clock + 3, NULL, 10) + (clock[6] >= '3');
    const int length = with_seconds ? snprintf(text, CLOCK_TEXT, "%.8s", clock)
                                    : snprintf(text, CLOCK_TEXT, "%02ld:%02ld", minute / 60, minute % 60);
    if (later) snprintf(text + length, CLOCK_TEXT - length, "%+dd", later);
    return text;
}
