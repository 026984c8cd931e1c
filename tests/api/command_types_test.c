/* Every command's real result has the type that the table declares, and so the page's TypeScript type. */
#include "support/expect.h"

#include <string.h>

#include <GLES3/gl3.h>

#include "api/commands/command.h"
#include "api/commands/types.h"
#include "support/json.h"
#include "support/picture.h"

static char misfit[256];

static bool fits(const cJSON *value, const char *type, size_t length);

static bool is(const char *type, size_t length, const char *word) {
    return strlen(word) == length && strncmp(type, word, length) == 0;
}

static bool all_fit(const cJSON *values, const char *type, size_t length) {
    for (const cJSON *value = values->child; value; value = value->next)
        if (!fits(value, type, length)) return false;
    return true;
}

static bool fits_named(const cJSON *value, const char *name, size_t length) {
    const es_type *type = es_types;
    while (type->name && !is(name, length, type->name)) type++;
    if (!type->name) fail_msg("there is no type %.*s", (int)length, name);
    if (type->base && !fits(value, type->base, strlen(type->base))) return false;
    for (const es_member *member = type->members; member && member->name; member++) {
        char key[64];
        es_format(key, sizeof key, "%.*s", (int)strcspn(member->name, "?"), member->name);
        const cJSON *held = cJSON_GetObjectItemCaseSensitive(value, key);
        if (held ? fits(held, member->type, strlen(member->type)) : strchr(member->name, '?') != NULL)
            continue;
        if (!misfit[0]) es_format(misfit, sizeof misfit, "%s.%s", type->name, key);
        return false;
    }
    return true;
}

static bool fits(const cJSON *value, const char *type, size_t length) {
    static const char record[] = "Record<string, ";
    const char *bar = memchr(type, '|', length);
    if (bar) return fits(value, type, bar - 1 - type) || fits(value, bar + 2, type + length - bar - 2);
    if (type[0] == '"') return cJSON_IsString(value) && is(type + 1, length - 2, value->valuestring);
    if (is(type, length, "[number, number]"))
        return cJSON_GetArraySize(value) == 2 && fits(value, "number[]", 8);
    if (type[length - 1] == ']') return cJSON_IsArray(value) && all_fit(value, type, length - 2);
    if (type[length - 1] == '>')
        return cJSON_IsObject(value) && all_fit(value, type + strlen(record), length - sizeof record);
    if (is(type, length, "string")) return cJSON_IsString(value);
    if (is(type, length, "number")) return cJSON_IsNumber(value);
    if (is(type, length, "boolean")) return cJSON_IsBool(value);
    if (is(type, length, "object")) return cJSON_IsObject(value);
    if (is(type, length, "null")) return cJSON_IsNull(value);
    return fits_named(value, type, length);
}

static char draw_arguments[32], delegating_arguments[64];
static double data[1 << 18];

/* In an order that leaves no list empty. */
static const char *const calls[][2] = {
    {"fields", ""},
    {"values", ""},
    {"verbs", ""},
    {"presets", ""},
    {"link", ""},
    {"picture", ""},
    {"read_library", "{'text': '?at=Io'}"},
    {"advance", "{'seconds': 1}"},
    {"draw", draw_arguments},
    {"status", ""},
    {"services", ""},
    {"service_fault", "{'id': 'aws'}"},
    {"credit", ""},
    {"invents_ground", ""},
    {"histogram", ""},
    {"labels", ""},
    {"pick", "{'x': 160, 'y': 90, 'reach': 4}"},
    {"aim_drop", "{'x': 160, 'y': 90}"},
    {"transport", ""},
    {"missing_file", "{'kind': 'skybox'}"},
    {"can_step_environment", "{'forward': true}"},
    {"search", "{'text': 'mars', 'among': 'everything', 'most': 20}"},
    {"record", "{'address': 'Eris'}"},
    {"navigator_rows", "{'radius': 5, 'kinds': 0, 'toggled': []}"},
    {"navigator_rail", "{'radius': 10}"},
    {"plan_night", "{'question': {'site': 'Graz'}}"},
    {"plan_twilights", "{'question': {'site': 'Graz'}}"},
    {"plan_events", "{'question': {'kind': 'solar_eclipse'}, 'anywhere': true}"},
    {"plan_tonight", "{'question': {'site': 'Graz'}}"},
    {"tonight", "{'site': 'Graz', 'limit': 2}"},
    {"plan_site", "{'question': {'site': 'Graz'}}"},
    {"plan_stand", "{'question': {'landmark': 'Eiffel Tower', 'object': 'Sun', 'days': 1}}"},
    {"plan_stand_map", "{'question': {'landmark': 'Eiffel Tower', 'days': 1, 'map': 'gpx'}}"},
    {"read_site", "{'site': 'Graz'}"},
    {"where_to_stand", "{'landmark': '47,15', 'landmark_height': 90, 'object': 'Sun', 'days': 1}"},
    {"survey_begin", "{'clauses': {'radius': 5}}"},
    {"survey_step", "{'systems': 9, 'first_row': 0}"},
    {"plain_tour", ""},
    {"find_equipment", "{'kind': 'lens', 'text': 'samyang'}"},
    {"advise_exposure", ""},
    {"lens_of", "{'fields': {'camera': 'R6'}}"},
    {"take_after", "{'tags': {'taken': '2024:08:12 23:10:05'}, 'site': '47,15'}"},
    {"describe_view", ""},
    {"scene_get", ""},
    {"scene_edit", "{'operations': [{'field': 'fog', 'value': 1}]}"},
    {"scene_undo", ""},
    {"find", "{'text': 'Io'}"},
    {"read_record", ""},
    {"survey", "{'radius': 5}"},
    {"almanac", "{'site': 'Graz'}"},
    {"events", "{'site': 'Graz', 'days': 30}"},
    {"go_to", "{'name': 'Moon'}"},
    {"status", ""},
    {"frame", "{'target': 'Earth', 'seconds': 0}"},
    {"orbit", ""},
    {"approach", ""},
    {"pull_back", ""},
    {"reveal", ""},
    {"stand_on", "{'seconds': 0}"},
    {"status", ""},
    {"watch_sky", "{'fields': {'site': 'Graz', 'time': '2025-01-10T20:00Z', 'marker': true}}"},
    {"point", "{'alpha': 10, 'beta': 120, 'gamma': 0, 'screen': 0, 'share': 1}"},
    {"selection", ""},
    {"draw", draw_arguments},
    {"selection_place", ""},
    {"set", "{'fields': {'site': 'Bern'}}"},
    {"draw", delegating_arguments},
    {"order_patches", ""},
    {"make_patches", ""},
    {"set_time", "{'time': '2030-01-01'}"},
    {"open_picture", "{'link': '?at=Sun'}"},
    {"transport", ""}};

static const es_command *command_named(const char *name) {
    int index = 0;
    while (strcmp(es_command_at(ES_CALLER_HOST, index)->name, name) != 0) index++;
    return es_command_at(ES_CALLER_HOST, index);
}

static void results_are_of_their_declared_types(void **state) {
    use_graphics();
    GLuint framebuffer = 0, colour = 0;
    glGenFramebuffers(1, &framebuffer), glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenRenderbuffers(1, &colour), glBindRenderbuffer(GL_RENDERBUFFER, colour);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 320, 180);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colour);
    es_format(draw_arguments, sizeof draw_arguments, "{'framebuffer': %u}", framebuffer);
    es_format(delegating_arguments, sizeof delegating_arguments, "{'framebuffer': %u, 'delegate': true}",
              framebuffer);
    es_view *view = open_view("--time 2025-06-21T12:00Z --size 320x180 --quality low --fill 0.1 --labels on");
    for (int i = 0; i < ES_COUNT(calls); i++) {
        const es_command_call call = {sizeof call,         ES_CALLER_HOST, calls[i][0],
                                      quoted(calls[i][1]), data,           sizeof data};
        const char *declared = command_named(call.name)->result, *type = declared ? declared : "null";
        char *text = NULL;
        expect_ok(es_view_command(view, &call, &text, &error));
        const cJSON *result = parsed(text);
        es_answer_free(text);
        misfit[0] = '\0';
        if (!fits(result, type, strlen(type))) fail_msg("%s gives no %s: see %s", call.name, type, misfit);
        if (declared && (cJSON_IsNull(result) || (cJSON_IsArray(result) && !result->child)))
            fail_msg("%s gave nothing to check", call.name);
    }
    es_view_close(view);
}

static void every_command_with_a_result_is_tried(void **state) {
    const es_command *command = NULL;
    for (int index = 0; (command = es_command_at(ES_CALLER_HOST, index)); index++) {
        bool tried = !command->result;
        for (int i = 0; i < ES_COUNT(calls); i++) tried |= strcmp(calls[i][0], command->name) == 0;
        if (!tried) fail_msg("add a call of %s", command->name);
    }
}

static void a_wrong_result_does_not_fit(void **state) {
    assert_true(fits(parsed(quoted("{'name': 'Io', 'address': 'b:5.1'}")), "Named", 5));
    assert_false(fits(parsed(quoted("{'name': 'Io', 'address': 5}")), "Named", 5));
    assert_false(fits(parsed(quoted("[{'name': 'Io'}]")), "Named[]", 7));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_are_of_their_declared_types),
        cmocka_unit_test(every_command_with_a_result_is_tried),
        cmocka_unit_test(a_wrong_result_does_not_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
