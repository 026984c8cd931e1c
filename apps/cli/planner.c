#include "planner.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#include "earthshine/atlas.h"
#include "json.h"
#include "native/output_file.h"
#include "progress.h"
#include "text/cell.h"

typedef enum form { FORM_TABLE, FORM_JSON, FORM_CSV, FORM_ICS, FORM_GPX, FORM_GEOJSON } form;

static const char *const own_flags[] = {"object",   "date",   "from",      "to",   "days", "kind", "azimuth",
                                        "altitude", "within", "magnitude", "away", "near", "reach"};

/* The caller frees it. NULL when out of memory. */
static char *question_of(const invocation *call, es_view *view, form chosen_form) {
    cJSON *question = cJSON_CreateObject();
    for (int i = 0; i < ES_COUNT(own_flags); i++) {
        const char *text = strcmp(own_flags[i], "object") == 0 && invocation_operand(call)
                               ? invocation_operand(call)
                               : invocation_text(call, own_flags[i]);
        if (text) cJSON_AddStringToObject(question, own_flags[i], text);
    }
    if (invocation_text(call, "all")) cJSON_AddTrueToObject(question, "all");
    if (invocation_text(call, "centred")) cJSON_AddTrueToObject(question, "centred");
    if (chosen_form >= FORM_GPX)
        cJSON_AddStringToObject(question, "map", chosen_form == FORM_GPX ? "gpx" : "geojson");
    /* The view has their values. These say that the user chose them, so that they hold in the links. */
    static const char *const chosen[] = {"height",  "zone", "mode",  "fstop",
                                         "shutter", "iso",  "focus", "terrain"};
    for (int i = 0; i < ES_COUNT(chosen); i++)
        if (invocation_text(call, chosen[i]))
            cJSON_AddStringToObject(question, chosen[i], invocation_text(call, chosen[i]));
    if (invocation_text(call, "focal") || invocation_text(call, "fov"))
        cJSON_AddStringToObject(question, "focal", es_view_get(view, "focal"));
    char *text = cJSON_PrintUnformatted(question);
    cJSON_Delete(question);
    return text;
}

static es_status ask(invocation *call, const char *name, form chosen, cJSON **answer, es_error *error) {
    es_view *view = NULL;
    if (invocation_text(call, "height") && !invocation_text(call, "site") &&
        !invocation_text(call, "landmark"))
        return es_fail(error, ES_BAD_INPUT, "site: a height needs one; give LAT,LON or a city");
    for (int i = 0; i < ES_COUNT(own_flags); i++) {
        const char *text = invocation_text(call, own_flags[i]);
        if (text && !text[0])
            return es_fail(error, ES_BAD_INPUT, "%s: \"\" is not accepted; give a value, or leave it out",
                           own_flags[i]);
    }
    ES_TRY(invocation_view(call, &view, error));
    char *question = question_of(call, view, chosen), *text = NULL;
    const es_status status =
        question ? es_view_ask(view, name, question, &text, error) : es_out_of_memory(error);
    free(question);
    ES_TRY(status);
    return answer_parse(text, answer, error);
}

es_status planner_ask(invocation *call, const char *name, cJSON **answer, es_error *error) {
    return ask(call, name, FORM_JSON, answer, error);
}

static es_status read_form(const char *formats, const char *text, form *chosen, es_error *error) {
    const es_field_info format = {
        .size = sizeof format, .key = "format", .type = ES_FIELD_CHOICE, .choices = formats};
    const bool is_calendar = strcasecmp(text, "ical") == 0 || strcasecmp(text, "icalendar") == 0;
    double place = 0;
    ES_TRY(es_read_value(&format, is_calendar ? "ics" : text, &place, error));
    *chosen = (form)place;
    return ES_OK;
}

static es_status choose_form(const invocation *call, const char *formats, form *chosen, es_error *error) {
    const char *text = invocation_text(call, "format"), *path = invocation_text(call, "output");
    *chosen = invocation_wants_json(call) ? FORM_JSON : FORM_TABLE;
    if (text) return read_form(formats, text, chosen, error);
    const char *dot = path ? strrchr(path, '.') : NULL;
    if (!path || *chosen == FORM_JSON ||
        (dot && (strcasecmp(dot, ".txt") == 0 || read_form(formats, dot + 1, chosen, NULL) == ES_OK)))
        return ES_OK;
    return es_fail(error, ES_BAD_INPUT,
                   "output: \"%.200s\" does not say its format; end it in .txt or .%s, or give --format",
                   path, formats + strlen("table|"));
}

/* Deletes the answer. */
static es_status write_json(FILE *out, cJSON **answer, es_error *error) {
    char *text = json_finish(*answer);
    *answer = NULL;
    if (!text) return es_out_of_memory(error);
    fprintf(out, "%s\n", text);
    free(text);
    return ES_OK;
}

static es_status write_answer(const invocation *call, const planner_forms *forms, form chosen, cJSON **answer,
                              FILE *out, es_error *error) {
    const cJSON *list = cJSON_IsArray(*answer) ? *answer : &(cJSON){.type = cJSON_Array, .child = *answer};
    if (invocation_text(call, "link")) {
        const char *link = NULL;
        ES_TRY(forms->find_link(call, list, &link, error));
        fprintf(out, chosen == FORM_JSON ? "\"%s\"\n" : "%s\n", link);
        return ES_OK;
    }
    if (chosen == FORM_JSON) return write_json(out, answer, error);
    if (chosen == FORM_TABLE) forms->write_table(out, list, list == *answer);
    if (chosen >= FORM_GPX) fputs(answer_text(*answer, "text"), out);
    if (chosen == FORM_CSV) return forms->write_csv(out, list, error);
    if (chosen != FORM_ICS) return ES_OK;
    icalendar calendar = icalendar_begin(out);
    for (const cJSON *row = list->child; row; row = row->next)
        ES_TRY(forms->write_entries(&calendar, row, error));
    icalendar_end(&calendar);
    return ES_OK;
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
    ES_TRY(choose_form(call, forms->formats, &chosen, error));
    if (invocation_text(call, "link") && chosen != FORM_JSON) chosen = FORM_TABLE;
    if (path) ES_TRY(es_output_open(&file, path, error));
    es_status status = ask(call, forms->command, chosen, &answer, error);
    if (status == ES_OK)
        status = write_answer(call, forms, chosen, &answer, path ? file.stream : stdout, error);
    if (status == ES_OK && path) status = es_output_commit(&file, error);
    es_output_abandon(&file);
    cJSON_Delete(answer);
    return status;
}

es_status planner_numbered_link(const invocation *call, const cJSON *list, const char **link,
                                es_error *error) {
    int number = 1;
    if (!list->child) return es_fail(error, ES_BAD_INPUT, "link: no event was found; search for longer");
    ES_TRY(invocation_integer(call, "link", 1, cJSON_GetArraySize(list), &number, error));
    *link = answer_text(cJSON_GetArrayItem(list, number - 1), "link");
    return ES_OK;
}

es_status answer_parse(char *text, cJSON **answer, es_error *error) {
    *answer = cJSON_Parse(text);
    es_answer_free(text);
    return *answer ? ES_OK : es_out_of_memory(error);
}

const char *answer_text(const cJSON *row, const char *key) {
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(row, key));
}

double answer_number(const cJSON *row, const char *key) {
    return cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(row, key));
}

void answer_write_cell(FILE *out, const cJSON *value) {
    if (cJSON_IsString(value)) cell_write_text(out, value->valuestring);
    if (cJSON_IsNumber(value)) fputs(es_number_text(value->valuedouble, (char[ES_NUMBER_TEXT]){0}), out);
    if (cJSON_IsBool(value)) fputs(cJSON_IsTrue(value) ? "true" : "false", out);
}

void answer_write_rows(FILE *out, const cJSON *list, const char *const *columns, int count) {
    for (int i = 0; i < count; i++) fprintf(out, "%s%c", columns[i], i + 1 < count ? ',' : '\n');
    for (const cJSON *row = list->child; row; row = row->next)
        for (int i = 0; i < count; i++) {
            answer_write_cell(out, cJSON_GetObjectItem(row, columns[i]));
            fputc(i + 1 < count ? ',' : '\n', out);
        }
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
