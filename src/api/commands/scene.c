/* Commands that describe the view, and read and edit its fields. They walk the field table, so a new field
 * needs no code. */
#include <string.h>

#include "api/commands/command.h"
#include "base/number.h"
#include "earthshine/files.h"
#include "settings/json.h"

enum { MOST_OPERATIONS = 64, MOST_PICTURE_PIXELS = 1920 * 1200 };

static es_status describe_view(es_call *call) {
    return es_screen_json(call->view, &call->result, call->error);
}

/* Paths, and the fields that fit the view to its window. */
static bool is_the_hosts(const es_field *field) {
    const es_field_id id = es_field_id_of(field);
    return field->scope == ES_SCOPE_HOST || id == ES_KEY_SIZE || id == ES_KEY_RENDER_SCALE ||
           id == ES_KEY_OVERLAY_TEXT;
}

static cJSON *field_value(const es_settings *settings, const es_field *field) {
    return es_field_is_kept(field) ? es_settings_value(settings, field) : cJSON_CreateNull();
}

/* An agent may know a skybox's base name, though never its path. */
static void add_skybox(es_call *call, const char *group, es_field_id id, es_file_kind kind) {
    const es_field *field = &es_fields[id];
    const char *name = es_view_file_name(call->view, kind);
    if (group && !es_field_in_group(field, group)) return;
    cJSON *entry = group ? cJSON_AddObjectToObject(call->result, field->key) : call->result;
    if (group) cJSON_AddStringToObject(entry, "help", "The file's base name. Only the host program sets it");
    if (entry)
        cJSON_AddItemToObjectCS(entry, group ? "value" : field->key,
                                name ? cJSON_CreateString(name) : cJSON_CreateNull());
}

static es_status scene_get(es_call *call) {
    char text[ES_FIELD_TEXT];
    const es_settings *settings = &call->view->picture.settings;
    const char *group = es_call_text(call, "group", text);
    ES_TRY(es_call_gives(call, cJSON_CreateObject()));
    for (const es_field *field = es_fields; field < es_fields + es_field_count; field++) {
        if (is_the_hosts(field) ||
            !(group ? es_field_in_group(field, group) : es_field_applies(settings, field)))
            continue;
        cJSON *entry = group ? es_field_description(field) : field_value(settings, field);
        if (group && entry) cJSON_AddItemToObjectCS(entry, "value", field_value(settings, field));
        cJSON_AddItemToObjectCS(call->result, field->key, entry);
    }
    add_skybox(call, group, ES_KEY_SKYBOX, ES_FILE_SKYBOX);
    add_skybox(call, group, ES_KEY_SKYBOX_SECONDARY, ES_FILE_SECOND_SKYBOX);
    return call->result->child ? ES_OK : es_field_unknown(group ? group : "", call->error);
}

/* The brief one leaves the keys to scene_get. */
static cJSON *operations_schema(bool brief) {
    cJSON *schema = NULL;
    es_json_parse(
        "{\"type\": \"array\", \"items\": {\"type\": \"object\", \"required\": [\"field\", \"value\"],"
        " \"properties\": {\"field\": {\"type\": \"string\"}, \"value\": {\"type\": \"string\","
        " \"description\": \"As typed on a command line: 85, 1/250, 3 au, manual, on\"}}}}",
        &schema, NULL);
    if (brief) return schema;
    cJSON *items = cJSON_GetObjectItem(schema, "items");
    cJSON_AddNumberToObject(schema, "minItems", 1);
    cJSON_AddNumberToObject(schema, "maxItems", MOST_OPERATIONS);
    cJSON_AddFalseToObject(items, "additionalProperties");
    cJSON *keys = cJSON_AddArrayToObject(
        cJSON_GetObjectItem(cJSON_GetObjectItem(items, "properties"), "field"), "enum");
    for (const es_field *field = es_fields; keys && field < es_fields + es_field_count; field++)
        if (!is_the_hosts(field)) cJSON_AddItemToArray(keys, cJSON_CreateString(field->key));
    return schema;
}

static es_status apply(es_call *call, const cJSON *operation) {
    char buffer[ES_NUMBER_TEXT];
    const char *key = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(operation, "field"));
    const char *value = es_json_scalar_text(cJSON_GetObjectItemCaseSensitive(operation, "value"), buffer);
    if (!key || !value || cJSON_GetArraySize(operation) != 2)
        return es_fail(call->error, ES_BAD_INPUT,
                       "operations: each must be {\"field\": KEY, \"value\": VALUE}");
    const es_field *field = es_field_named(key);
    if (field && is_the_hosts(field))
        return es_fail(call->error, ES_BAD_INPUT, "%s: only the host program sets this", field->key);
    return es_request_set(&call->view->request, key, value, call->error);
}

/* The fields that now differ, and how what was not plain was taken. */
static es_status report_changes(es_call *call, const es_settings *before) {
    const es_view *view = call->view;
    ES_TRY(es_call_gives(call, cJSON_CreateObject()));
    cJSON *changed = cJSON_AddObjectToObject(call->result, "changed");
    for (const es_field *field = es_fields; changed && field < es_fields + es_field_count; field++) {
        char was[ES_FIELD_TEXT], is[ES_FIELD_TEXT];
        if (es_field_applies(&view->picture.settings, field) &&
            strcmp(es_settings_print(before, field, was),
                   es_settings_print(&view->picture.settings, field, is)) != 0)
            cJSON_AddItemToObjectCS(changed, field->key, es_settings_value(&view->picture.settings, field));
    }
    if (view->request.notes[0]) cJSON_AddStringToObject(call->result, "notes", view->request.notes);
    cJSON_AddBoolToObject(call->result, "can_undo", es_history_can_step(&view->history, ES_EDIT_ALL, false));
    return ES_OK;
}

static es_status scene_edit(es_call *call) {
    const cJSON *operations = es_call_json(call, "operations"), *operation = NULL;
    if (!operations->child || cJSON_GetArraySize(operations) > MOST_OPERATIONS)
        return es_fail(call->error, ES_BAD_INPUT, "operations: give a list of 1 to %d", MOST_OPERATIONS);
    const es_settings before = call->view->picture.settings;
    cJSON_ArrayForEach(operation, operations) ES_TRY(apply(call, operation));
    ES_TRY(es_view_commit(call->view, 0, call->error));
    return report_changes(call, &before);
}

static es_status scene_undo(es_call *call) {
    const es_settings before = call->view->picture.settings;
    const bool redo = es_call_switch(call, "redo");
    if (!(redo ? es_view_redo : es_view_undo)(call->view))
        return es_fail(call->error, ES_BAD_INPUT, "there is nothing to %s", redo ? "redo" : "undo");
    return report_changes(call, &before);
}

const es_command es_scene_commands[] = {
    {"describe_view", ES_READS, describe_view,
     "What is on screen now: where the camera is, the time, the lens, and each object that shows, most "
     "prominent first.",
     .result = "Description"},
    {"scene_get", ES_READS, scene_get,
     "The value of every field of the scene, by the keys that scene_edit takes.", "object",
     ES_ARGUMENTS({.hint = "Such as lens or air: adds meanings and ranges",
                   .field = {.key = "group",
                             .type = ES_FIELD_STRING,
                             .help = "A key or its start, such as lens or air: gives only those "
                                     "fields, with their meanings and ranges"}})},
    {"scene_edit", ES_EDITS, scene_edit,
     "Sets one field with each operation: lens, exposure, air, clouds, labels and the rest. They apply "
     "together or not at all, as one step of undo.",
     "Changes",
     ES_ARGUMENTS({.type = "Operation[]",
                   .field = {.key = "operations"},
                   .required = true,
                   .schema = operations_schema})},
    {"scene_undo", ES_EDITS, scene_undo, "Takes back the last edit or move.", "Changes",
     ES_ARGUMENTS({.field = {.key = "redo",
                             .type = ES_FIELD_SWITCH,
                             .initial = "false",
                             .help = "Makes an undone one again instead"}})},
    {0}};

/* Describes the view at the size that was asked for. `image` then tells the host what to render. */
static es_status take_picture(es_call *call) {
    es_settings *settings = &call->view->picture.settings;
    const int width = call->view->request.settings.width, height = call->view->request.settings.height;
    if ((double)width * height > MOST_PICTURE_PIXELS)
        return es_fail(call->error, ES_BAD_INPUT,
                       "size: %dx%d is not accepted; give up to %d pixels, as 1920x1200 is. `earthshine "
                       "render --picture LINK` takes larger ones",
                       width, height, MOST_PICTURE_PIXELS);
    const int own_width = settings->width, own_height = settings->height;
    settings->width = width, settings->height = height;
    const es_status status = describe_view(call);
    settings->width = own_width, settings->height = own_height;
    ES_TRY(status);
    cJSON *image = cJSON_AddObjectToObject(call->result, "image");
    es_json_add_number(image, "width", width);
    es_json_add_number(image, "height", height);
    const bool added =
        cJSON_AddStringToObject(image, "format", es_call_number(call, "format") == 0 ? "png" : "jpeg");
    return added ? ES_OK : es_out_of_memory(call->error);
}

const es_command es_mcp_commands[] = {
    {"take_picture", ES_READS, take_picture, "Renders the present view, and describes what is in it.",
     "Description",
     ES_ARGUMENTS({.field = {.key = "format",
                             .type = ES_FIELD_CHOICE,
                             .choices = "png|jpeg|jpg",
                             .initial = "jpeg",
                             .help = "Of the image"}},
                  {.setting = ES_SETTING(SIZE), .field = {.help = "In pixels, up to 1920x1200 in all"}})},
    {0}};
