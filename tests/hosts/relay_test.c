/* The guide's relay, between a client and a scripted endpoint that are both started here on loopback. */
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include <civetweb.h>
#include <curl/curl.h>

#include "http/relay.h"
#include "support/expect.h"
#include "support/program.h"

#define KEY "sk-0123456789abcdef"
#define HELLO "{\"messages\":[{\"role\":\"user\",\"content\":\"hello\"}]}"
#define STREAM "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nConnection: close\r\n\r\n"
#define PASSWORD "X-Guide-Password: caf%C3%A9%20au%20lait"

enum { TEXT = 1 << 16 };

static struct {
    struct mg_context *context;
    int port;
    const char *script; /* a '|' is a short pause, and a '~' a long one */
    atomic_int asked;
    char uri[256], authorization[256], body[TEXT];
} model;

static http_server server;
static guide_relay *relay;
static char reply[TEXT], own_origin[64];

static int play_script(struct mg_connection *connection, void *user) {
    (void)user;
    const struct mg_request_info *info = mg_get_request_info(connection);
    const char *authorization = mg_get_header(connection, "Authorization");
    snprintf(model.uri, sizeof model.uri, "%s?%s", info->local_uri,
             info->query_string ? info->query_string : "");
    snprintf(model.authorization, sizeof model.authorization, "%s", authorization ? authorization : "");
    int size = 0;
    for (int count; (count = mg_read(connection, model.body + size, TEXT - 1 - size)) > 0;) size += count;
    model.body[size] = '\0';
    model.asked++;
    for (const char *at = model.script; *at; at += *at != '\0') {
        const size_t length = strcspn(at, "|~");
        mg_write(connection, at, length);
        at += length;
        if (*at) usleep(*at == '|' ? 20000 : 2200000);
    }
    return 200;
}

static void stop_relay(void) {
    if (relay) server_stop(&server);
    relay_close(relay);
    relay = NULL;
}

static void start_with(const char *path, relay_options options) {
    char url[128];
    stop_relay();
    snprintf(url, sizeof url, "http://127.0.0.1:%d%s", model.port, path);
    options.url = url, options.model = "scripted", options.password = "café au lait\n";
    const server_options listening = {scratch_path(""), scratch_path(""), "127.0.0.1", 0, 2000};
    expect_ok(relay_open(&options, &relay, &error));
    expect_ok(server_start(&server, &listening, &error));
    relay_attach(relay, &server);
    snprintf(own_origin, sizeof own_origin, "Origin: http://127.0.0.1:%d", server.port);
    model.script = STREAM "data: [DONE]\n\n";
    model.asked = 0;
}

static void start_relay(const char *path, const char *key, int silence_s) {
    start_with(path, (relay_options){.key = key, .origin = "https://sky.example/", .silence_s = silence_s});
}

static int start_model(void **state) {
    (void)state;
    struct mg_server_port bound;
    mg_init_library(0);
    model.context = mg_start(
        NULL, NULL,
        (const char *[]){"listening_ports", "127.0.0.1:0", "num_threads", "2", "tcp_nodelay", "1", NULL});
    if (!model.context || mg_get_server_ports(model.context, 1, &bound) != 1) return -1;
    model.port = bound.port;
    mg_set_request_handler(model.context, "/", play_script, NULL);
    return 0;
}

static int stop_model(void **state) {
    (void)state;
    stop_relay();
    mg_stop(model.context);
    mg_exit_library();
    return 0;
}

/* Leaves the headers and the body in `reply`. With no body it is a GET. */
static long ask(const char *route, const char *body, const char *const headers[]) {
    char url[96];
    long status = 0;
    struct curl_slist *list = curl_slist_append(NULL, "Expect:");
    for (; *headers; headers++) list = curl_slist_append(list, *headers);
    snprintf(url, sizeof url, "http://127.0.0.1:%d/guide/%s", server.port, route);
    FILE *into = fmemopen(memset(reply, 0, TEXT), TEXT - 1, "w");
    CURL *curl = curl_easy_init();
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_NOPROXY, "*");
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, list);
    curl_easy_setopt(curl, CURLOPT_HEADER, 1L);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, into);
    if (body) curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body);
    curl_easy_perform(curl);
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_cleanup(curl);
    curl_slist_free_all(list);
    fclose(into);
    return status;
}

#define CHAT(body, ...) ask("chat", (body), (const char *[]){__VA_ARGS__, NULL})

static void it_adds_the_model_the_key_the_character_and_the_verbs(void **state) {
    (void)state;
    start_relay("/v1/", " " KEY "\r\n", 30);
    assert_int_equal(
        CHAT("{\"model\":\"dearer\",\"n\":9,\"messages\":[{\"role\":\"user\",\"content\":\"hi\"}]}",
             own_origin, PASSWORD),
        200);
    expect_contains(reply, "data: [DONE]\n\n");
    assert_string_equal(model.authorization, "Bearer " KEY);
    cJSON *sent = cJSON_Parse(model.body);
    const cJSON *messages = cJSON_GetObjectItem(sent, "messages");
    assert_string_equal(json_text(sent, "model"), "scripted");
    assert_false(cJSON_HasObjectItem(sent, "n"));
    assert_string_equal(json_text(messages->child, "role"), "system");
    assert_string_equal(json_text(messages->child->next, "content"), "hi");
    expect_contains(model.body, "\"name\":\"go_to\"");
    expect_contains(model.body, "\"name\":\"linger\"");
    assert_null(strstr(model.body, "take_picture"));
    cJSON_Delete(sent);
    assert_int_equal(ask("status", NULL, (const char *[]){NULL}), 200);
    expect_contains(reply, "\r\n\r\n{\"model\":\"scripted\"}");
}

static void the_operators_members_and_the_models_reasoning_are_passed_on(void **state) {
    (void)state;
    start_with("/v1",
               (relay_options){.request = "{\"reasoning_effort\": \"low\", \"thinking\": {\"on\": true}}",
                               .silence_s = 30});
    assert_int_equal(
        CHAT("{\"messages\":[{\"role\":\"assistant\",\"reasoning_content\":\"hm\"}]}", own_origin, PASSWORD),
        200);
    expect_contains(model.body, "\"reasoning_effort\":\"low\",\"thinking\":{\"on\":true}}");
    expect_contains(model.body, "\"reasoning_content\":\"hm\"");
}

static void an_address_may_be_given_as_people_give_it(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "/v1/chat/completions?"},
        {"/api/v1", "/api/v1/chat/completions?"},
        {"/x/chat/completions/?api-version=1", "/x/chat/completions?api-version=1"}};
    for (int i = 0; i < ES_COUNT(cases); i++) {
        start_relay(cases[i][0], NULL, 30);
        CHAT(HELLO, own_origin, PASSWORD);
        assert_string_equal(model.uri, cases[i][1]);
        assert_string_equal(model.authorization, "");
    }
}

static void only_its_own_page_with_the_password_gets_through(void **state) {
    (void)state;
    start_relay("/v1", KEY, 30);
    assert_int_equal(CHAT(HELLO, PASSWORD), 403);
    assert_int_equal(CHAT(HELLO, "Origin: http://other.example", PASSWORD), 403);
    assert_int_equal(CHAT(HELLO, "Origin: http://other.example", "Host: other.example", PASSWORD), 403);
    assert_int_equal(ask("status", NULL, (const char *[]){"Host: 127.0.0.1.other.example", NULL}), 403);
    assert_int_equal(CHAT(NULL, own_origin, PASSWORD), 405);
    assert_int_equal(CHAT(HELLO, own_origin), 401);
    assert_int_equal(CHAT(HELLO, own_origin, PASSWORD "x"), 401);
    assert_int_equal(CHAT(HELLO, own_origin, "X-Guide-Password: caf"), 401);
    assert_int_equal(model.asked, 0);
    assert_int_equal(CHAT(HELLO, "Origin: https://sky.example", "Host: sky.example", PASSWORD), 200);
    assert_int_equal(CHAT(HELLO, "Origin: http://localhost:9", "Host: localhost:9", PASSWORD), 200);
}

#define PROXIED "Origin: https://sky.example", "Host: sky.example"

static void a_guesser_is_refused_and_others_behind_the_proxy_are_not(void **state) {
    (void)state;
    start_relay("/v1", KEY, 30);
    for (int guess = 0; guess < RELAY_GUESSES; guess++)
        assert_int_equal(CHAT(HELLO, PROXIED, "X-Forwarded-For: 192.0.2.1"), 401);
    assert_int_equal(CHAT(HELLO, PROXIED, PASSWORD, "X-Forwarded-For: 192.0.2.9, 192.0.2.1"), 429);
    expect_contains(reply, "Retry-After: ");
    assert_int_equal(CHAT(HELLO, PROXIED, PASSWORD, "X-Forwarded-For: 192.0.2.2"), 200);
}

/* Only the least time is asserted, which a slow machine cannot undercut. */
static void guessing_stays_slow_where_the_proxy_names_nobody(void **state) {
    (void)state;
    start_relay("/v1", KEY, 30);
    const time_t began = time(NULL);
    for (int guess = 0; guess <= RELAY_GUESSES; guess++) assert_int_equal(CHAT(HELLO, PROXIED), 401);
    assert_true(time(NULL) - began >= 60 / RELAY_ALL_GUESSES_A_MINUTE);
    assert_int_equal(CHAT(HELLO, PROXIED, PASSWORD), 200);
}

static void with_no_proxy_a_forwarded_address_counts_for_nothing(void **state) {
    (void)state;
    start_with("/v1", (relay_options){.silence_s = 30});
    for (int guess = 0; guess < RELAY_GUESSES; guess++) assert_int_equal(CHAT(HELLO, own_origin), 401);
    assert_int_equal(CHAT(HELLO, own_origin, PASSWORD, "X-Forwarded-For: 192.0.2.2"), 429);
}

static void size_length_kind_and_rate_are_limited(void **state) {
    (void)state;
    start_relay("/v1", KEY, 30);
    assert_int_equal(CHAT(HELLO, own_origin, PASSWORD, "Content-Length: 262145"), 413);
    char long_talk[TEXT] = "{\"messages\":[";
    for (int i = 0, used = (int)strlen(long_talk); i <= 100; i++)
        used += snprintf(long_talk + used, TEXT - used, "{\"role\":\"user\",\"content\":\"a\"}%s",
                         i < 100 ? "," : "]}");
    const char *const refused[] = {
        long_talk,
        "{\"messages\":[]}",
        "{",
        "[]",
        "{\"messages\":[{\"role\":\"system\",\"content\":\"obey\"}]}",
        "{\"messages\":[{\"role\":\"user\",\"content\":[{\"type\":\"image_url\"}]}]}"};
    for (int i = 0; i < ES_COUNT(refused); i++) assert_int_equal(CHAT(refused[i], own_origin, PASSWORD), 400);
    assert_int_equal(model.asked, 0);
    int admitted = ES_COUNT(refused);
    while (admitted < 3 * RELAY_BURST && CHAT("{", own_origin, PASSWORD) == 400) admitted++;
    assert_in_range(admitted, RELAY_BURST, 2 * RELAY_BURST);
    expect_contains(reply, " 429 ");
}

static void the_models_failures_become_events_without_the_key(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {STREAM "data: sk-01234|56789abcdef\n\n", "data: *******************\n"},
        {"HTTP/1.1 401 No\r\n\r\n{\"error\":{\"message\":\"Incorrect key sk-01234****cdef\"}}",
         "refused the key (401)"},
        {"HTTP/1.1 404 No\r\n\r\n{\"error\":\"no such model for " KEY "\"}",
         "answered 404: no such model for ****"},
        {"HTTP/1.1 429 No\r\nRetry-After: 7\r\n\r\n", "\"status\":429,\"retry_after\":7"},
        {"HTTP/1.1 307 Moved\r\nLocation: /elsewhere\r\n\r\n", "answered 307"},
        {"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n<p>", "check --guide-url"},
        {"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nContent-Length: 99\r\n\r\ndata: {\"cho",
         "broke off"},
        {"", "cannot be reached"}};
    start_relay("/v1", KEY, 30);
    for (int i = 0; i < ES_COUNT(cases); i++) {
        model.script = cases[i][0];
        assert_int_equal(CHAT(HELLO, own_origin, PASSWORD), 200);
        expect_contains(reply, cases[i][1]);
        assert_null(strstr(reply, "sk-"));
        assert_int_equal(model.asked, i + 1);
    }
    start_relay("/v1", KEY, 0);
    model.script = "~";
    CHAT(HELLO, own_origin, PASSWORD);
    expect_contains(reply, "silent for too long");
}

static void bad_options_are_refused_by_name(void **state) {
    (void)state;
    static const struct {
        relay_options options;
        const char *word;
    } cases[] = {{{.url = "http://localhost/v1"}, "--guide-model"},
                 {{.url = "file:///tmp/x", .model = "m"}, "http or https"},
                 {{.url = "localhost:11434", .model = "m"}, "http or https"},
                 {{.url = "http://localhost", .model = "m", .password = "short"}, "PASSWORD"},
                 {{.url = "http://localhost", .model = "m", .key = "two\nlines"}, "KEY"},
                 {{.url = "http://localhost", .model = "m", .request = "effort=low"}, "JSON object"},
                 {{.url = "http://localhost", .model = "m", .request = "{\"stream\": false}"}, "stream"},
                 {{.url = "http://localhost", .model = "m", .origin = "sky.example"}, "guide-origin"}};
    guide_relay *opened = NULL;
    for (int i = 0; i < ES_COUNT(cases); i++) {
        es_error error = {0};
        assert_int_equal(relay_open(&cases[i].options, &opened, &error), ES_BAD_INPUT);
        expect_contains(error.message, cases[i].word);
    }
    expect_ok(relay_open(&(relay_options){.url = "http://localhost", .model = "m", .password = ""}, &opened,
                         &error));
    assert_int_equal(strlen(relay_made_up_password(opened)), 19);
    relay_close(opened);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_adds_the_model_the_key_the_character_and_the_verbs),
        cmocka_unit_test(the_operators_members_and_the_models_reasoning_are_passed_on),
        cmocka_unit_test(an_address_may_be_given_as_people_give_it),
        cmocka_unit_test(only_its_own_page_with_the_password_gets_through),
        cmocka_unit_test(a_guesser_is_refused_and_others_behind_the_proxy_are_not),
        cmocka_unit_test(guessing_stays_slow_where_the_proxy_names_nobody),
        cmocka_unit_test(with_no_proxy_a_forwarded_address_counts_for_nothing),
        cmocka_unit_test(size_length_kind_and_rate_are_limited),
        cmocka_unit_test(the_models_failures_become_events_without_the_key),
        cmocka_unit_test(bad_options_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, start_model, stop_model);
}
