/* The protocol, message by message. tests/mcp has the official clients. */
#include "support/expect.h"

#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "mcp/mcp.h"
#include "support/json.h"
#include "support/picture.h"
#include "support/program.h"

static mcp_server server;
static char *line;
static const cJSON *last;

static int start(void **state) {
    server.view = open_view("--time 2025-06-21T12:00Z --size 1280x720");
    return 0;
}

static int stop(void **state) {
    es_view_close(server.view);
    return 0;
}

static const cJSON *answer(const char *message) {
    const char *json = quoted(message);
    free(line);
    line = mcp_answer(&server, json, strlen(json));
    if (!line) return NULL;
    assert_null(strchr(line, '\n'));
    return last = parsed(line);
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
                 {REQUEST "'method': 'tools/call', 'params': {'name': 'draw'}}", -32602},
                 {REQUEST "'method': 'tools/call', 'params': {'name': 'find', 'arguments': 'Io'}}", -32602},
                 {REQUEST "'method': 'tools/list', 'params': {" STATELESS("1999-01-01") "}}", -32022}};
    for (int i = 0; i < ES_COUNT(cases); i++)
        expect_near(json_number(json_at(answer(cases[i].message), "error"), "code"), cases[i].code, 0);
    assert_true(json_number(last, "id") == 7 && json_at(last, "error/data/supported/0"));
    assert_null(answer("{'jsonrpc': '2.0', 'method': 'notifications/initialized'}"));
    assert_null(answer(" \r"));
    answer(REQUEST "'method': 'tools/call', 'params': {'name': 'scene_get', 'arguments': null}}");
    assert_true(cJSON_IsFalse(json_at(last, "result/isError")));
    assert_true(
        cJSON_IsTrue(json_at(answer(REQUEST "'method': 'tools/call', 'params': {'name': 'take_picture', "
                                            "'arguments': {'size': '4000x4000'}}}"),
                             "result/isError")));
}

static void both_eras_of_the_protocol_are_spoken(void **state) {
    answer(REQUEST "'method': 'initialize', 'params': {'protocolVersion': '2025-03-26'}}");
    assert_string_equal(json_text(json_at(last, "result"), "protocolVersion"), "2025-03-26");
    assert_string_equal(
        json_text(
            json_at(answer(REQUEST "'method': 'initialize', 'params': {'protocolVersion': '2025-06-18'}}"),
                    "result"),
            "protocolVersion"),
        "2025-06-18");
    assert_string_equal(
        json_text(
            json_at(answer(REQUEST "'method': 'initialize', 'params': {'protocolVersion': '2099-01-01'}}"),
                    "result"),
            "protocolVersion"),
        "2025-11-25");
    const cJSON *result =
        json_at(answer(REQUEST "'method': 'tools/list', 'params': {" STATELESS("2026-07-28") "}}"), "result");
    assert_string_equal(json_text(result, "resultType"), "complete");
    assert_true(json_number(result, "ttlMs") > 0 && listed(json_at(result, "tools"), "name", "take_picture"));
}

/* A message that is cut to length must not be cut within a character. */
static void an_answer_is_always_utf_8(void **state) {
    for (int padding = 0; padding < 2; padding++) {
        char name[256] = "x", message[512];
        for (int i = 0; i < 60; i++) memcpy(name + padding + 2 * i, "\xc3\xa9", 3);
        es_format(message, sizeof message, REQUEST "'method': '%s'}", name);
        const char *text = json_text(json_at(answer(message), "error"), "message");
        assert_int_not_equal((unsigned char)text[strlen(text) - 1], 0xc3);
    }
    assert_null(strchr(json_text(json_at(answer(REQUEST "'method': 'a\xff'}"), "error"), "message"), '\xff'));
}

static void an_id_comes_back_as_it_was_sent(void **state) {
    static const char *const ids[] = {"9007199254740993", "-123456789012345678901234567890", "1.50", "0",
                                      "'a\\u0000b'"};
    char message[256], wanted[64];
    for (int i = 0; i < ES_COUNT(ids); i++) {
        es_format(wanted, sizeof wanted, "\"id\":%s,", quoted(ids[i]));
        es_format(message, sizeof message,
                  " { 'params': {'id': 1}, 'id' : %s , 'jsonrpc': '2.0', 'method': 'ping'}", ids[i]);
        answer(message);
        expect_contains(line, wanted);
        es_format(message, sizeof message, "[" REQUEST "'method': 'ping'}, {'id': %s}]", ids[i]);
        answer(message);
        expect_contains(line, wanted);
    }
}

#define NOTIFICATION "{'jsonrpc': '2.0', 'method': 'notifications/initialized'}"

/* JSON-RPC 2.0, section 6, and MCP 2025-03-26's lifecycle. */
static void a_batch_gets_a_list_of_the_answers_that_are_due(void **state) {
    answer("[" REQUEST "'method': 'ping'}, " NOTIFICATION
           ", 1, {'jsonrpc': '2.0', 'id': 'b', 'method': 'initialize', "
           "'params': {'protocolVersion': '2025-03-26'}}]");
    assert_int_equal(cJSON_GetArraySize(last), 3);
    assert_true(json_number(last->child, "id") == 7 && json_at(last, "0/result"));
    expect_near(json_number(json_at(last, "1/error"), "code"), -32600, 0);
    expect_near(json_number(json_at(last, "2/error"), "code"), -32600, 0);
    assert_null(answer("[" NOTIFICATION "]"));
    char many[4 * MCP_MOST_IN_BATCH] = "[";
    for (int i = 0; i <= MCP_MOST_IN_BATCH; i++)
        memcpy(many + 1 + 2 * i, i < MCP_MOST_IN_BATCH ? "1," : "1]", 3);
    expect_near(json_number(json_at(answer(many), "error"), "code"), -32600, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(protocol_errors_have_json_rpcs_codes),
        cmocka_unit_test(both_eras_of_the_protocol_are_spoken),
        cmocka_unit_test(an_answer_is_always_utf_8),
        cmocka_unit_test(an_id_comes_back_as_it_was_sent),
        cmocka_unit_test(a_batch_gets_a_list_of_the_answers_that_are_due),
    };
    return cmocka_run_group_tests(tests, start, stop);
}
