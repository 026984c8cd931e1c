/* Verbs that look things up. */
#include "atlas/find.h"
#include "atlas/record.h"
#include "atlas/survey.h"
#include "tools/verb.h"
#include "universe/address.h"

#define TEXT(name, ...) .field = {.key = (name), .type = ES_FIELD_STRING, __VA_ARGS__}
#define LIMIT(usual, most)                                                                                   \
    {                                                                                                        \
        .field = {                                                                                           \
            .key = "limit",                                                                                  \
            .type = ES_FIELD_INTEGER,                                                                        \
            .low = 1,                                                                                        \
            .high = (most),                                                                                  \
            .initial = (usual),                                                                              \
            .help = "The most to list"                                                                       \
        }                                                                                                    \
    }

static es_status find(es_call *call) {
    char text[ES_FIELD_TEXT];
    cJSON *matches = NULL, *match = NULL;
    ES_TRY(es_call_gives(call, cJSON_CreateObject()));
    ES_TRY(es_find(&call->view->picture.system, es_call_text(call, "text", text), ES_FIND_ALL,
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
    const es_observatory *picture = &call->view->picture;
    const char *name = es_call_text(call, "name", text);
    es_object object = {picture->system.id, picture->subject};
    if (name) ES_TRY(es_resolve_seeded(call->view->world, picture->system.seed, name, &object, call->error));
    ES_TRY(es_record(call->view->world, picture->system.seed, object, picture->settings.time, &call->result,
                     call->error));
    leave_raw(call->result);
    return ES_OK;
}

static es_status survey(es_call *call) {
    cJSON *clauses = call->arguments ? cJSON_Duplicate(call->arguments, true) : cJSON_CreateObject();
    cJSON_DeleteItemFromObjectCaseSensitive(clauses, "limit");
    const es_status status =
        cJSON_AddNumberToObject(clauses, "seed", call->view->picture.settings.seed)
            ? es_survey_run(call->view->world, clauses, (int)es_call_number(call, "limit"), &call->result,
                            call->error)
            : es_out_of_memory(call->error);
    cJSON_Delete(clauses);
    return status;
}

static const es_argument survey_arguments[] = {
#define CLAUSE(name, form, text) {TEXT(#name, .choices = (form), .help = (text))},
#include "atlas/clauses.def"
#undef CLAUSE
    LIMIT("10", 100), {0}};

const es_verb es_reference_verbs[] = {
    {"find",
     "Searches the names of bodies, stars, deep-sky objects and cities, forgiving a slip in each word.",
     ES_VERB_READS,
     (const es_argument[]){
         {TEXT("text", .help = "A name or part of one"), .required = true}, LIMIT("8", 20), {0}},
     .run = find},
    {"read_record",
     "An object's properties as values and units. Each has a basis, which is measured, estimated or "
     "projected, or else the reason why there is no data.",
     ES_VERB_READS,
     (const es_argument[]){{TEXT("name", .help = "A name or an address; by default the subject")}, {0}},
     .run = read_record},
    {"survey",
     "Searches every star system within a radius for bodies that meet all of the clauses, nearest first.",
     ES_VERB_READS, survey_arguments, .run = survey},
    {0}};
