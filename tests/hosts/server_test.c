/* The server of `serve`, started here on a free loopback port over folders made here. */
#include <arpa/inet.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <curl/curl.h>

#include "http/relay.h"
#include "support/expect.h"
#include "support/program.h"

enum { PATIENCE_MS = 1500, LARGE = 300000, REPLY = 4096 };

static http_server server;
static guide_relay *relay;
static char large[LARGE + 1];

static int start(void **state) {
    (void)state;
    for (size_t at = 0; at < LARGE; at++) large[at] = (char)('a' + at * at / 7 % 26);
    mkdir(scratch_path("web"), 0700);
    mkdir(scratch_path("web/presets"), 0700);
    mkdir(scratch_path("pack"), 0700);
    scratch_file("secret.txt", "outside both folders");
    scratch_file("web/.hidden", "outside the bundle's names");
    scratch_file("web/index.html", "the page");
    scratch_file("web/presets/index.html", "the library");
    scratch_file("web/engine.wasm", large);
    scratch_file("web/page.js", "");
    scratch_file("pack/manifest.txt", "the manifest");
    if (symlink(scratch_path("secret.txt"), scratch_path("web/link.txt")) != 0) return -1;
    const server_options options = {.bundle = scratch_path("web"),
                                    .pack = scratch_path("pack"),
                                    .address = "127.0.0.1",
                                    .patience_ms = PATIENCE_MS,
                                    .compress = true};
    if (relay_open(&(relay_options){0}, &relay, NULL) != ES_OK ||
        server_start(&server, &options, NULL) != ES_OK)
        return -1;
    relay_attach(relay, &server);
    return 0;
}

static int stop(void **state) {
    (void)state;
    server_stop(&server);
    relay_close(relay);
    return 0;
}

static int connected(void) {
    const struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(server.port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    const int client = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(connect(client, (const struct sockaddr *)&address, sizeof address), 0);
    return client;
}

static const char *reply_to(int client) {
    static char reply[REPLY];
    size_t size = 0;
    for (ssize_t count; (count = read(client, reply + size, REPLY - 1 - size)) > 0;) size += count;
    reply[size] = '\0';
    close(client);
    return reply;
}

static const char *ask(const char *method, const char *target, const char *headers) {
    const int client = connected();
    dprintf(client, "%s %s HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n%s\r\n", method, target,
            headers);
    return reply_to(client);
}

static void serves_the_bundle_and_the_pack(void **state) {
    (void)state;
    assert_non_null(strstr(ask("GET", "/?shot=2&time=x", ""), "\r\n\r\nthe page"));
    assert_non_null(strstr(ask("GET", "/presets/", ""), "\r\n\r\nthe library"));
    assert_non_null(strstr(ask("GET", "/pack/manifest.txt?v=1", ""), "\r\n\r\nthe manifest"));
    assert_non_null(strstr(ask("HEAD", "/engine.wasm", ""), "Content-Type: application/wasm"));
    assert_non_null(strstr(ask("GET", "/page.js", ""), "Content-Type: text/javascript"));
    assert_null(strstr(ask("HEAD", "/", ""), "the page"));
    assert_non_null(strstr(ask("PUT", "/page.js", "Content-Length: 0\r\n"), " 405 "));
}

static const char *body_of(const char *reply) {
    expect_contains(reply, "\r\n\r\n");
    return strstr(reply, "\r\n\r\n") + 4;
}

static void head_gets_no_body_on_any_route(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"/missing", " 404 "},    {"/pack/missing", " 404 "},
                                           {"/.hidden", " 404 "},    {"/guide/status", " 200 "},
                                           {"/guide/chat", " 404 "}, {"nonsense", " 400 "}};
    for (int i = 0; i < ES_COUNT(cases); i++) {
        assert_string_not_equal(body_of(ask("GET", cases[i][0], "")), "");
        const char *reply = ask("HEAD", cases[i][0], "");
        expect_contains(reply, cases[i][1]);
        assert_string_equal(body_of(reply), "");
    }
}

/* The file is "the manifest", and the forms are those of RFC 9110, 14.1.2. */
static void serves_a_range_of_bytes(void **state) {
    (void)state;
    static const char *const cases[][4] = {
        {"bytes=4-6", " 206 ", "Content-Range: bytes 4-6/12", "man"},
        {"bytes=4-", " 206 ", "bytes 4-11/12", "manifest"},
        {"bytes=-4", " 206 ", "bytes 8-11/12", "fest"},
        {"bytes=-99", " 206 ", "bytes 0-11/12", "the manifest"},
        {"bytes=8-99999999999999999999", " 206 ", "bytes 8-11/12", "fest"},
        {"bytes=0-2\r\nAccept-Encoding: gzip", " 206 ", "Content-Length: 3", "the"},
        {"bytes=12-", " 416 ", "bytes */12", ""},
        {"bytes=-0", " 416 ", "bytes */12", ""},
        {"bytes=6-4", " 200 ", "Accept-Ranges: bytes", "the manifest"},
        {"bytes=0-1,4-6", " 200 ", "Content-Length: 12", "the manifest"},
        {"bytes=4-6\r\nIf-Range: \"older\"", " 200 ", "Content-Length: 12", "the manifest"}};
    char headers[160], tag[80];
    for (int i = 0; i < ES_COUNT(cases); i++) {
        snprintf(headers, sizeof headers, "Range: %s\r\n", cases[i][0]);
        const char *reply = ask("GET", "/pack/manifest.txt", headers);
        expect_contains(reply, cases[i][1]);
        expect_contains(reply, cases[i][2]);
        assert_string_equal(body_of(reply), cases[i][3]);
    }
    assert_int_equal(sscanf(strstr(ask("HEAD", "/pack/manifest.txt", ""), "ETag: "), "ETag: %79s", tag), 1);
    snprintf(headers, sizeof headers, "Range: bytes=4-6\r\nIf-Range: %s\r\n", tag);
    assert_string_equal(body_of(ask("GET", "/pack/manifest.txt", headers)), "man");
}

static void serves_nothing_else(void **state) {
    (void)state;
    char absolute[512];
    snprintf(absolute, sizeof absolute, "/pack/%s", scratch_path("secret.txt"));
    const char *targets[] = {"/../secret.txt",
                             "/pack/../../secret.txt",
                             "/%2e%2e/secret.txt",
                             "/pack/..%2fsecret.txt",
                             "/..%5csecret.txt",
                             "/%252e%252e/secret.txt",
                             "/.hidden",
                             "/link.txt",
                             "/pack/",
                             "/presets",
                             absolute};
    for (int index = 0; index < ES_COUNT(targets); index++) {
        const char *reply = ask("GET", targets[index], "");
        if (!strstr(reply, " 404 ") || strstr(reply, "outside")) fail_msg("%s: %s", targets[index], reply);
    }
}

static void an_unchanged_file_is_not_sent_again(void **state) {
    (void)state;
    char tag[80], header[128];
    assert_int_equal(sscanf(strstr(ask("GET", "/", ""), "ETag: "), "ETag: %79s", tag), 1);
    snprintf(header, sizeof header, "If-None-Match: %s\r\n", tag);
    assert_non_null(strstr(ask("GET", "/", header), " 304 "));
    scratch_file("web/index.html", "the page, rebuilt");
    assert_non_null(strstr(ask("GET", "/", header), "the page, rebuilt"));
}

static void compresses_in_transfer(void **state) {
    (void)state;
    char url[64], *body = NULL;
    size_t size = 0;
    curl_off_t transferred = 0;
    snprintf(url, sizeof url, "http://127.0.0.1:%d/engine.wasm", server.port);
    FILE *memory = open_memstream(&body, &size);
    CURL *curl = curl_easy_init();
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "gzip");
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, memory);
    assert_int_equal(curl_easy_perform(curl), CURLE_OK);
    curl_easy_getinfo(curl, CURLINFO_SIZE_DOWNLOAD_T, &transferred);
    curl_easy_cleanup(curl);
    fclose(memory);
    assert_int_equal(size, LARGE);
    assert_memory_equal(body, large, LARGE);
    assert_in_range(transferred, 1, LARGE / 4);
    free(body);
}

static void two_hundred_stalled_clients_hold_nobody_up(void **state) {
    (void)state;
    struct pollfd stalled[200];
    for (int index = 0; index < ES_COUNT(stalled); index++) {
        stalled[index] = (struct pollfd){.fd = connected(), .events = POLLIN};
        dprintf(stalled[index].fd, "GET /pack/manifest.txt HTTP/1.1\r\n");
    }
    assert_non_null(strstr(ask("GET", "/", ""), "the page"));
    for (int index = 0; index < ES_COUNT(stalled); index++) {
        dprintf(stalled[index].fd, "Host: 127.0.0.1\r\nConnection: close\r\n\r\n");
        assert_non_null(strstr(reply_to(stalled[index].fd), "the manifest"));
    }
}

static void a_request_that_never_ends_is_dropped(void **state) {
    (void)state;
    enum { STEP_MS = 100, MOST_STEPS = 10 * PATIENCE_MS / STEP_MS };
    struct pollfd client = {.fd = connected(), .events = POLLIN};
    dprintf(client.fd, "GET / HTTP/1.1\r\nX-Slow: ");
    int steps = 0;
    while (steps < MOST_STEPS && poll(&client, 1, STEP_MS) == 0)
        steps += send(client.fd, "a", 1, MSG_NOSIGNAL) != 0;
    assert_in_range(steps, 1, MOST_STEPS - 1);
    assert_null(strstr(reply_to(client.fd), "the page"));
}

static void a_client_that_never_reads_is_dropped(void **state) {
    (void)state;
    enum { HUGE_SIZE = 64 << 20 };
    assert_int_equal(truncate(scratch_file("pack/huge.jpg", ""), HUGE_SIZE), 0);
    const int client = connected();
    dprintf(client, "GET /pack/huge.jpg HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n");
    assert_non_null(strstr(ask("GET", "/", ""), "the page"));
    poll(NULL, 0, 2 * PATIENCE_MS + 500);
    char block[4096];
    size_t size = 0;
    for (ssize_t count; (count = read(client, block, sizeof block)) > 0;) size += count;
    close(client);
    assert_in_range(size, 1, HUGE_SIZE / 2);
}

static void says_why_it_cannot_start(void **state) {
    (void)state;
    http_server second;
    es_error error;
    server_options options = {.bundle = scratch_path("web"),
                              .pack = scratch_path("pack"),
                              .address = "127.0.0.1",
                              .port = server.port,
                              .patience_ms = PATIENCE_MS};
    assert_int_equal(server_start(&second, &options, &error), ES_IO);
    assert_non_null(strstr(error.message, "--port"));
    options.address = "localhost:80,443";
    assert_int_equal(server_start(&second, &options, &error), ES_BAD_INPUT);
    assert_non_null(strstr(error.message, "127.0.0.1"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(serves_the_bundle_and_the_pack),
        cmocka_unit_test(head_gets_no_body_on_any_route),
        cmocka_unit_test(serves_a_range_of_bytes),
        cmocka_unit_test(serves_nothing_else),
        cmocka_unit_test(an_unchanged_file_is_not_sent_again),
        cmocka_unit_test(compresses_in_transfer),
        cmocka_unit_test(two_hundred_stalled_clients_hold_nobody_up),
        cmocka_unit_test(a_request_that_never_ends_is_dropped),
        cmocka_unit_test(a_client_that_never_reads_is_dropped),
        cmocka_unit_test(says_why_it_cannot_start),
    };
    return cmocka_run_group_tests(tests, start, stop);
}
