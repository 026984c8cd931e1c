/* Commands that look things up. */
#include <string.h>

#include "api/commands/command.h"
#include "api/json.h"
#include "astro/address.h"
#include "query/json/json.h"

enum { MOST_ALMANAC_DAYS = 31, MOST_EVENT_DAYS = 36525, MOST_STANDING_DAYS = 730 };

static es_status find(es_call *call) {
    char text[ES_FIELD_TEXT];
    cJSON *matches = NULL, *match = NULL;
    ES_TRY(es_call_gives(call, cJSON_CreateObject()));
    ES_TRY(es_find_json(&call->view->picture.system, es_call_text(call, "text", text), ES_FIND_ALL,
                        (int)es_call_number(call, "limit"), &matches, call->error));
    cJSON_ArrayForEach(match, matches) cJSON_DeleteItemFromObject(match, "marks");
    cJSON_AddItemToObjectCS(call->result, "matches", matches);
    return ES_OK;
}

/* A model gets quantities and units, and words only where there is no quantity. */
static void leave_raw(cJSON *record) {
    cJSON *group = NULL, *row = NULL;
    cJSON_DeleteItemFromObject(record, "summary");
    cJSON_ArrayForEach(group, cJSON_GetObjectItem(record, "groups")) {
        cJSON_ArrayForEach(row, cJSON_GetObjectItem(group, "rows")) {
            cJSON_DeleteItemFromObject(row, "label");
            if (cJSON_HasObjectItem(row, "value")) cJSON_DeleteItemFromObject(row, "text");
        }
    }
}

static es_status read_record(es_call *call) {
    char text[ES_FIELD_TEXT];
    ES_TRY(es_view_record_json(call->view, es_call_text(call, "name", text), &call->result, call->error));
    leave_raw(call->result);
    return ES_OK;
}

/* An argument may stand for a field of another name. */
static const char *key_in_question(const es_call *call, const char *name) {
    for (int i = 0; i < es_argument_count(call->command); i++) {
        const es_argument *argument = &call->command->arguments[i];
        if (argument->setting && argument->field.key && strcmp(argument->field.key, name) == 0)
            return es_field_name(argument->setting);
    }
    return name;
}

/* The arguments less `limit`, and less those that a model left empty. */
static cJSON *question_of(const es_call *call) {
    char buffer[ES_NUMBER_TEXT];
    cJSON *question = cJSON_CreateObject();
    const cJSON *given = NULL;
    cJSON_ArrayForEach(given, call->arguments) {
        const char *text = es_json_scalar_text(given, buffer);
        if (text && text[0] && strcmp(given->string, "limit") != 0)
            cJSON_AddItemToObject(question, key_in_question(call, given->string),
                                  cJSON_Duplicate(given, false));
    }
    return question;
}

/* Takes `question`. The result holds the answer under `key`, as a list. */
static es_status plan(es_call *call, es_planner *planner, cJSON *question, const char *key, cJSON **list) {
    cJSON *answer = NULL;
    call->result = cJSON_CreateObject();
    const es_status status = question && call->result ? planner(call->view->world, &call->view->picture,
                                                                question, &answer, call->error)
                                                      : es_out_of_memory(call->error);
    cJSON_Delete(question);
    ES_TRY(status);
    *list = cJSON_IsArray(answer) ? answer : cJSON_CreateArray();
    if (*list != answer && !cJSON_AddItemToArray(*list, answer)) cJSON_Delete(answer);
    cJSON_AddItemToObjectCS(call->result, key, *list);
    return ES_OK;
}

/* A day's keys hold the first moment of each kind already, and links would be most of the answer. */
static void leave_out_repeats(cJSON *day) {
    cJSON_DeleteItemFromObject(day, "links");
    cJSON *moments = cJSON_GetObjectItem(day, "moments");
    for (int i = cJSON_GetArraySize(moments) - 1; i >= 0; i--)
        if (!cJSON_HasObjectItem(cJSON_GetArrayItem(moments, i), "nth"))
            cJSON_DeleteItemFromArray(moments, i);
}

static es_status almanac(es_call *call) {
    cJSON *days = NULL, *day = NULL, *question = question_of(call);
    cJSON_AddNumberToObject(question, "most_days", MOST_ALMANAC_DAYS); /* a date may be a whole year */
    ES_TRY(plan(call, es_plan_almanac, question, "days", &days));
    cJSON_ArrayForEach(day, days) leave_out_repeats(day);
    return ES_OK;
}

static es_status plan_up_to_limit(es_call *call, es_planner *planner, const char *key) {
    cJSON *list = NULL;
    ES_TRY(plan(call, planner, question_of(call), key, &list));
    const int found = cJSON_GetArraySize(list), limit = (int)es_call_number(call, "limit");
    es_json_add_number(call->result, "found", found);
    for (int extra = limit; extra < found; extra++) cJSON_DeleteItemFromArray(list, limit);
    return ES_OK;
}

static es_status events(es_call *call) {
    return plan_up_to_limit(call, es_plan_events, "events");
}

static es_status tonight(es_call *call) {
    return plan_up_to_limit(call, es_plan_tonight, "showpieces");
}

/* The lines would be most of the answer. */
static es_status where_to_stand(es_call *call) {
    cJSON *spot = NULL;
    ES_TRY(plan_up_to_limit(call, es_plan_stand, "spots"));
    cJSON_ArrayForEach(spot, cJSON_GetObjectItem(call->result, "spots"))
        cJSON_DeleteItemFromObject(spot, "line");
    return ES_OK;
}

static es_status read_site(es_call *call) {
    enum { KEPT_ONE_IN = 20 };
    cJSON *question = question_of(call);
    const es_status status =
        question ? es_plan_site(call->view->world, &call->view->picture, question, &call->result, call->error)
                 : es_out_of_memory(call->error);
    cJSON_Delete(question);
    ES_TRY(status);
    cJSON *skyline = cJSON_GetObjectItem(call->result, "skyline");
    for (int step = cJSON_GetArraySize(skyline) - 1; step > 0; step--)
        if (step % KEPT_ONE_IN) cJSON_DeleteItemFromArray(skyline, step);
    return ES_OK;
}

static es_status survey(es_call *call) {
    cJSON *clauses = question_of(call);
    const es_status status =
        cJSON_AddNumberToObject(clauses, "seed", call->view->picture.settings.seed) &&
                cJSON_AddNumberToObject(clauses, "generator", call->view->picture.settings.generator)
            ? es_survey_run(call->view->world, clauses, (int)es_call_number(call, "limit"), &call->result,
                            call->error)
            : es_out_of_memory(call->error);
    cJSON_Delete(clauses);
    return status;
}

#define TEXT(name, ...) .field = {.key = (name), .type = ES_FIELD_STRING, __VA_ARGS__}
// clang-format off
#define COUNT(name, most, ...) \
    {.field = {.key = (name), .type = ES_FIELD_INTEGER, .low = 1, .high = (most), __VA_ARGS__}}
#define LIMIT(usual, most) COUNT("limit", most, .initial = (usual), .help = "The most to list")
#define DAYS(most) COUNT("days", most, .help = "How many days")
#define SITE \
    {.setting = ES_SETTING(SITE), .hint = "By default the camera's", \
     .field = {.help = "A place on the Earth; by default where the camera stands"}}
// clang-format on

#define CLAUSE(name, form, text) {TEXT(#name, .choices = (form), .help = (text)), .hint = (form)},

static const es_argument survey_arguments[] = {ES_SURVEY_CLAUSES(CLAUSE) LIMIT("10", 100), {0}};

const es_command es_reference_commands[] = {
    {"find", ES_READS, find,
     "Searches the names of bodies, stars, deep-sky objects and cities, forgiving a slip in each word.",
     "object",
     ES_ARGUMENTS({TEXT("text", .help = "A name or part of one"), .required = true}, LIMIT("8", 20))},
    {"read_record", ES_READS, read_record,
     "An object's properties as values and units. Each has a basis, which is measured, estimated or "
     "projected, or else the reason why there is no data.",
     "Named", ES_ARGUMENTS({TEXT("name", .help = "A name or an address; by default the subject")})},
    {"survey", ES_READS, survey,
     "Searches every star system within `radius`, which it needs, for bodies that meet all of the clauses, "
     "nearest first. Classes are as in star G,K and body rocky,moon.",
     "SurveyReport", survey_arguments},
    {"almanac", ES_READS, almanac,
     "Rising and setting, twilights, the Moon's phase, moonless darkness and the galactic centre's window, "
     "for up to 31 days at a place on the Earth.",
     "object",
     ES_ARGUMENTS(SITE, {.question = "date"}, DAYS(MOST_ALMANAC_DAYS), {.setting = ES_SETTING(ZONE)},
                  {.question = "object"})},
    {"events", ES_READS, events,
     "Eclipses, transits, occultations, conjunctions, oppositions and alignments from a place on the Earth, "
     "by default for a year. Each has a link for open_picture.",
     "object",
     ES_ARGUMENTS(SITE, {.question = "from", .hint = "A date"}, DAYS(MOST_EVENT_DAYS),
                  {.setting = ES_SETTING(ZONE)},
                  {.question = "kind", .hint = "Such as solar_eclipse or moon_phase"}, {.question = "object"},
                  {.question = "azimuth", .hint = "Of an alignment"}, {.question = "altitude"},
                  {.question = "all", .hint = "Unseen ones too"}, LIMIT("10", 50))},
    {0}};

const es_command es_place_commands[] = {
    {"tonight", ES_READS, tonight,
     "The Moon, planets, passes, showers, comets and deep-sky objects worth seeing in one night from a place "
     "on "
     "the Earth, under its own sky, best first. Each has a link for open_picture.",
     "object",
     ES_ARGUMENTS(
         SITE, {.question = "date", .field = {.help = "On which the night begins; by default the camera's"}},
         {.setting = ES_SETTING(ZONE)}, LIMIT("10", 50))},
    {"read_site", ES_READS, read_site,
     "A place's elevation, time zone, surface and night sky, and its skyline every 5 degrees.", "Site",
     ES_ARGUMENTS(SITE, {.setting = ES_SETTING(HEIGHT)})},
    {"where_to_stand", ES_READS, where_to_stand,
     "When and from where the Moon or the Sun sits on a landmark, by default for 30 days. Each spot has its "
     "distance, the lens that frames both, whether ground is in the way, and a link for open_picture.",
     "object",
     ES_ARGUMENTS({.setting = ES_SETTING(LANDMARK), .required = true},
                  {.setting = ES_SETTING(LANDMARK_HEIGHT), .field = {.key = "landmark_height"}},
                  {.question = "object"}, {.question = "from"}, DAYS(MOST_STANDING_DAYS),
                  {.setting = ES_SETTING(ZONE)}, {.question = "away"}, {.question = "near"},
                  {.question = "reach"}, {.question = "centred"}, LIMIT("10", 50))},
    {0}};
