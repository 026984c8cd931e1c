#include "support/expect.h"

#include <stdlib.h>
#include <string.h>

#include "api/commands/mcp.h"
#include "settings/fields.h"
#include "support/picture.h"
#include "support/program.h"

static es_view *view;
static cJSON *last;

static const cJSON *parsed(const char *text) {
    cJSON_Delete(last);
    last = cJSON_ParseWithOpts(text, NULL, true);
    assert_non_null(last);
    return last;
}

/* By a path such as "days/0/sunset". */
static const cJSON *at(const cJSON *json, const char *path) {
    char step[64];
    for (; json && *path; path += strspn(path, "/")) {
        path += es_format(step, sizeof step, "%.*s", (int)strcspn(path, "/"), path);
        json = cJSON_IsArray(json) ? cJSON_GetArrayItem(json, (int)strtol(step, NULL, 10))
                                   : cJSON_GetObjectItem(json, step);
    }
    return json;
}

/* Single quotes stand for double ones. */
static const char *quoted(const char *text) {
    static char json[1024];
    es_format(json, sizeof json, "%s", text);
    for (char *mark = json; (mark = strchr(mark, '\''));) *mark = '"';
    return json;
}

static const cJSON *call(const char *verb, const char *arguments) {
    const char *result = NULL;
    expect_ok(es_view_call(view, verb, quoted(arguments), &result, &error));
    return parsed(result);
}

static void start(const char *fields) {
    es_view_close(view);
    view = open_view("--time 2025-06-21T12:00Z --size 1280x720 %s", fields);
}

static const cJSON *listed(const cJSON *list, const char *key, const char *text) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, list) if (strcmp(json_text(item, key), text) == 0) return item;
    return NULL;
}

static void the_edit_schema_holds_every_field_but_the_hosts(void **state) {
    start("");
    const cJSON *edit = listed(parsed(es_view_verbs(view)), "name", "scene_edit");
    char *keys = cJSON_Print(at(edit, "inputSchema/properties/operations/items/properties/field/enum"));
    for (const es_field *field = es_fields; field < es_fields + es_field_count; field++) {
        char key[128];
        es_format(key, sizeof key, "\"%s\"", field->key);
        if (field->scope == ES_SCOPE_PICTURE) expect_contains(keys, key);
        if (field->scope == ES_SCOPE_HOST) assert_null(strstr(keys, key));
    }
    free(keys);
    const cJSON *fov = at(listed(last, "name", "frame"), "inputSchema/properties/fov");
    expect_near(json_number(fov, "maximum"), es_field_named("fov")->high, 0);
}

static void a_move_tells_what_is_on_screen_only_when_it_has_arrived(void **state) {
    start("");
    assert_true(
        cJSON_IsTrue(at(call("go_to", "{'name': 'Saturn', 'phase': 'half', 'fill': 0.3}"), "moving")));
    assert_null(at(last, "on_screen"));
    es_view_advance(view, 0.01);
    assert_string_equal(json_text(at(call("describe_view", ""), "on_screen/0"), "name"), "Earth");
    es_view_advance(view, 6);
    const cJSON *saturn = at(call("describe_view", "{}"), "on_screen/0");
    assert_string_equal(json_text(saturn, "name"), "Saturn");
    assert_true(json_number(saturn, "from_left") == 0.5 && json_number(saturn, "lit_share") == 0.5 &&
                json_number(saturn, "share_of_frame_height") == 0.3);
}

static void a_description_leaves_out_what_the_camera_cannot_see(void **state) {
    start("--site 0,0,0 --time 2025-01-01T23:00Z --aim Alnilam");
    assert_string_equal(json_text(call("describe_view", ""), "toward_constellation"), "Orion");
    assert_true(listed(at(last, "on_screen"), "name", "Rigel") &&
                !listed(at(last, "on_screen"), "name", "Polaris"));
    call("scene_edit",
         "{'operations': [{'field': 'mode', 'value': 'manual'}, {'field': 'fstop', 'value': 16}]}");
    assert_null(listed(at(call("describe_view", ""), "on_screen"), "name", "Rigel"));
    start("--site 0,0,0 --time 2025-07-01T11:00Z --aim Alnilam");
    assert_string_equal(json_text(at(call("describe_view", ""), "ground"), "light"), "day");
    assert_true(listed(at(last, "on_screen"), "name", "Sun") &&
                !listed(at(last, "on_screen"), "name", "Rigel"));
}

static void an_eclipsed_moon_is_described_as_dim_as_it_is(void **state) {
    /* A full Moon is of magnitude -12.7, and a totally eclipsed one some ten magnitudes fainter. */
    start("--site 30,-100,0 --terrain off --time 2025-03-14T06:59Z --aim Moon");
    expect_between(json_number(listed(at(call("describe_view", ""), "on_screen"), "name", "Moon"), "vmag"),
                   -5, 3);
}

static void gentle_moves_end_where_they_said(void **state) {
    start("--at Mars --azimuth 350 --distance 10r");
    const es_orbit_arm *arm = &view->picture.settings.framing.orbit;
    const double distance_m = arm->distance_m;
    call("orbit", "{'degrees': 40, 'seconds': null}");
    call("pull_back", "{'factor': '6'}");
    call("approach", "{}");
    es_view_advance(view, 120);
    assert_false(cJSON_IsTrue(at(call("describe_view", ""), "moving")));
    expect_near(arm->azimuth, 30, 1e-9);
    expect_close(arm->distance_m, 3 * distance_m, 1e-12);
    assert_string_equal(json_text(call("stand_on", "{'name': 'Moon', 'seconds': 0}"), "arm"), "ground");
    assert_string_equal(json_text(at(last, "ground"), "light"), "day");
    assert_string_equal(
        json_text(at(call("frame", "{'aim': 'Earth', 'fov': 4, 'seconds': 0}"), "subject"), "name"), "Moon");
    call("frame", "{'target': 'Earth', 'seconds': 0}");
    assert_true(listed(at(last, "on_screen"), "name", "Earth") &&
                listed(at(last, "on_screen"), "name", "Moon"));
}

static void an_edit_is_one_step_of_undo(void **state) {
    start("");
    es_view_advance(view, 1);
    call("scene_edit", "{'operations': [{'field': 'lens.focal', 'value': 50}]}");
    call("scene_edit", "{'operations': [{'field': 'lens.focal', 'value': '85mm'}, {'field': 'air.enabled', "
                       "'value': false}]}");
    assert_int_equal(cJSON_GetArraySize(at(last, "changed")), 2);
    expect_near(json_number(at(call("scene_get", "{'group': 'lens'}"), "lens.focal"), "value"), 85, 0);
    call("scene_undo", "");
    expect_near(json_number(call("scene_get", ""), "lens.focal"), 50, 0);
    assert_true(cJSON_IsTrue(at(last, "air.enabled")));
    expect_near(json_number(at(call("scene_undo", "{'redo': true}"), "changed"), "lens.focal"), 85, 0);
}

static void looking_things_up_changes_neither_the_view_nor_the_world(void **state) {
    start("--site 32.78,-96.80");
    const uint64_t hash = es_world_hash(view->world);
    char *link = strdup(es_view_link(view));
    assert_string_equal(json_text(at(call("find", "{'text': 'satrun'}"), "matches/0"), "name"), "Saturn");
    const cJSON *row = at(call("read_record", "{'name': 'Eris'}"), "groups/0/rows/1");
    assert_true(at(row, "key") && at(row, "basis") && !at(row, "label") && json_number(last, "no_data") > 0);
    assert_int_equal(cJSON_GetArraySize(at(
                         call("survey", "{'radius': 12, 'rings': true, 'star': '', 'limit': 2}"), "nearest")),
                     2);
    /* Solar noon in Graz on the day before the clocks change, from Skyfield with DE421. */
    expect_contains(
        json_text(
            at(call("almanac", "{'site': '47.07,15.44', 'zone': 'Europe/Vienna', 'date': '2021-03-27'}"),
               "days/0"),
            "solar_noon"),
        "T12:03:3");
    const cJSON *eclipse =
        at(call("events", "{'from': '2024-01-01', 'days': 200, 'kind': 'solar_eclipse'}"), "events/0");
    assert_string_equal(json_text(eclipse, "type"), "total");
    assert_string_equal(es_view_link(view), link);
    free(link);

    char arguments[1024];
    es_format(arguments, sizeof arguments, "{'link': '%s'}", json_text(eclipse, "link"));
    expect_contains(json_text(call("open_picture", arguments), "utc"), "2024-04-08T18:4");
    call("set_time", "{'time': '1066-10-14', 'rate': 100}");
    assert_true(view->clock_rate == 100 && es_world_hash(view->world) == hash);
}

static void a_bad_call_names_its_fault_and_changes_nothing(void **state) {
    static const char *const cases[][3] = {
        {"launch", "{}", "no such verb"},
        {"go_to", "{'name': 'Io'", "not JSON"},
        {"go_to", "[]", "object"},
        {"go_to", "{}", "name"},
        {"go_to", "{'name': 'Jupitr'}", "Jupiter"},
        {"go_to", "{'name': 'Io', 'speed': 9}", "name, phase, fill, seconds"},
        {"go_to", "{'name': ['Io']}", "one value"},
        {"orbit", "{'seconds': 1e9}", "0 to 120"},
        {"survey", "{'radius': 501}", "500"},
        {"scene_get", "{'group': 'lense'}", "no such field"},
        {"scene_undo", "{}", "nothing"},
        {"scene_edit", "{'operations': []}", "1 to 64"},
        {"scene_edit", "{'operations': [{'field': 'zoom', 'value': 2}, {'field': 'iso', 'value': -1}]}",
         "lens.iso"},
        {"scene_edit", "{'operations': [{'field': 'ephemeris', 'value': 'a.bsp'}]}", "only the host"},
        {"scene_edit", "{'operations': [{'field': 'curve', 'value': 'a.cube'}]}", "processing.curve"},
        {"open_picture", "{'link': 'picture.json'}", "no picture"},
        {"almanac", "{'site': 'Paris', 'days': 32}", "31"}};
    start("");
    char *before = strdup(es_view_values(view));
    for (int i = 0; i < ES_COUNT(cases); i++) {
        es_error error;
        const char *result = NULL;
        assert_int_equal(es_view_call(view, cases[i][0], quoted(cases[i][1]), &result, &error), ES_BAD_INPUT);
        expect_contains(error.message, cases[i][2]);
        assert_string_equal(es_view_values(view), before);
    }
    free(before);
}

static const cJSON *answer(const char *message) {
    const char *json = quoted(message);
    char *line = es_mcp_answer(&(es_mcp){.view = view}, json, strlen(json));
    if (!line) return NULL;
    assert_null(strchr(line, '\n'));
    parsed(line);
    free(line);
    return last;
}

#define REQUEST "{'jsonrpc': '2.0', 'id': 7, "
#define STATELESS(version)                                                                                   \
    "'_meta': {'io.modelcontextprotocol/protocolVersion': '" version                                         \
    "', 'io.modelcontextprotocol/clientCapabilities': {}}"

static void protocol_errors_have_json_rpcs_codes(void **state) {
    static const struct {
        const char *message;
        int code;
    } cases[] = {{"{'jsonrpc': '2.0', 'id'", -32700},
                 {"[]", -32600},
                 {"7", -32600},
                 {"{'id': 7, 'method': 'ping'}", -32600},
                 {"{'jsonrpc': '2.0', 'id': null, 'method': 'ping'}", -32600},
                 {REQUEST "'method': 'resources/list'}", -32601},
                 {REQUEST "'method': 'ping', 'params': 3}", -32602},
                 {REQUEST "'method': 'tools/call', 'params': {'name': 'launch'}}", -32602},
                 {REQUEST "'method': 'tools/call', 'params': {'name': 'find', 'arguments': 'Io'}}", -32602},
                 {REQUEST "'method': 'tools/list', 'params': {" STATELESS("1999-01-01") "}}", -32022}};
    start("");
    for (int i = 0; i < ES_COUNT(cases); i++)
        expect_near(json_number(at(answer(cases[i].message), "error"), "code"), cases[i].code, 0);
    assert_true(json_number(last, "id") == 7 && at(last, "error/data/supported/0"));
    assert_null(answer("{'jsonrpc': '2.0', 'method': 'notifications/initialized'}"));
    assert_null(answer(" \r"));
    assert_true(cJSON_IsTrue(at(answer(REQUEST "'method': 'tools/call', 'params': {'name': 'take_picture', "
                                               "'arguments': {'size': '4000x4000'}}}"),
                                "result/isError")));
}

static void both_eras_of_the_protocol_are_spoken(void **state) {
    start("");
    assert_string_equal(
        json_text(at(answer(REQUEST "'method': 'initialize', 'params': {'protocolVersion': '2025-06-18'}}"),
                     "result"),
                  "protocolVersion"),
        "2025-06-18");
    assert_string_equal(
        json_text(at(answer(REQUEST "'method': 'initialize', 'params': {'protocolVersion': '2099-01-01'}}"),
                     "result"),
                  "protocolVersion"),
        "2025-11-25");
    const cJSON *result =
        at(answer(REQUEST "'method': 'tools/list', 'params': {" STATELESS("2026-07-28") "}}"), "result");
    assert_string_equal(json_text(result, "resultType"), "complete");
    assert_true(json_number(result, "ttlMs") > 0 && listed(at(result, "tools"), "name", "take_picture"));
}

/* A message that is cut to length must not be cut within a character. */
static void an_answer_is_always_utf_8(void **state) {
    start("");
    for (int padding = 0; padding < 2; padding++) {
        char name[256] = "x", message[512];
        for (int i = 0; i < 60; i++) memcpy(name + padding + 2 * i, "\xc3\xa9", 3);
        es_format(message, sizeof message, REQUEST "'method': '%s'}", name);
        const char *text = json_text(at(answer(message), "error"), "message");
        assert_int_not_equal((unsigned char)text[strlen(text) - 1], 0xc3);
    }
    assert_null(strchr(json_text(at(answer(REQUEST "'method': 'a\xff'}"), "error"), "message"), '\xff'));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_edit_schema_holds_every_field_but_the_hosts),
        cmocka_unit_test(a_move_tells_what_is_on_screen_only_when_it_has_arrived),
        cmocka_unit_test(a_description_leaves_out_what_the_camera_cannot_see),
        cmocka_unit_test(an_eclipsed_moon_is_described_as_dim_as_it_is),
        cmocka_unit_test(gentle_moves_end_where_they_said),
        cmocka_unit_test(an_edit_is_one_step_of_undo),
        cmocka_unit_test(looking_things_up_changes_neither_the_view_nor_the_world),
        cmocka_unit_test(a_bad_call_names_its_fault_and_changes_nothing),
        cmocka_unit_test(protocol_errors_have_json_rpcs_codes),
        cmocka_unit_test(both_eras_of_the_protocol_are_spoken),
        cmocka_unit_test(an_answer_is_always_utf_8),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
