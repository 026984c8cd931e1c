#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "earthshine/native.h"
#include "http/relay.h"
#include "http/server.h"
#include "http/service_relay.h"
#include "invocation.h"

enum { USUAL_PORT = 8642, PATIENCE_MS = 10000, MODEL_SILENCE_S = 120 };

static void open_browser(char *url) {
    if (!getenv("DISPLAY") && !getenv("WAYLAND_DISPLAY")) return;
    /* Its own process group and signal mask, so that stopping the server leaves the browser open. */
    posix_spawnattr_t attributes;
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);
    char *arguments[] = {"xdg-open", url, NULL};
    if (posix_spawnp(NULL, arguments[0], NULL, &attributes, arguments, environ) != 0)
        fputs("xdg-open is not installed: open that address in a browser yourself\n", stderr);
    posix_spawnattr_destroy(&attributes);
}

static es_status find_bundle(char folder[PATH_MAX], es_error *error) {
    char page[PATH_MAX + sizeof "/index.html"];
    es_native_resource("web", folder, PATH_MAX);
    snprintf(page, sizeof page, "%s/index.html", folder);
    if (access(page, R_OK) == 0) return ES_OK;
    return es_fail(error, ES_BAD_DATA, "there is no web bundle at %s: run `make` to build it", folder);
}

static void announce(const invocation *call, const char *address, int port) {
    char url[96];
    if (strchr(address, ':'))
        snprintf(url, sizeof url, "http://[%s]:%d/", address, port);
    else
        snprintf(url, sizeof url, "http://%s:%d/", address, port);
    printf(invocation_wants_json(call) ? "{\"url\": \"%s\"}\n" : "%s\n", url);
    fflush(stdout);
    fputs("Earthshine is serving the planetarium at that address. Ctrl+C stops it.\n", stderr);
    if (!invocation_text(call, "no-open")) open_browser(url);
}

static es_status open_relay(const invocation *call, guide_relay **relay, es_error *error) {
    const relay_options options = {.url = invocation_text(call, "guide-url"),
                                   .model = invocation_text(call, "guide-model"),
                                   .origin = invocation_text(call, "guide-origin"),
                                   .request = invocation_text(call, "guide-request"),
                                   .key = getenv("EARTHSHINE_GUIDE_KEY"),
                                   .password = getenv("EARTHSHINE_GUIDE_PASSWORD"),
                                   .silence_s = MODEL_SILENCE_S};
    const es_status status = relay_open(&options, relay, error);
    unsetenv("EARTHSHINE_GUIDE_KEY"); /* or the browser would inherit it */
    return status;
}

static es_status serve_until_stopped(const invocation *call, const server_options *options, es_error *error) {
    /* Blocked before the server's threads exist, so that they inherit the mask. */
    sigset_t stops;
    sigemptyset(&stops);
    sigaddset(&stops, SIGINT);
    sigaddset(&stops, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &stops, NULL);

    http_server server;
    guide_relay *relay = NULL;
    ES_TRY(open_relay(call, &relay, error));
    const es_status status = server_start(&server, options, error);
    if (status == ES_OK) {
        relay_attach(relay, &server);
        service_relay_attach(call->host, &server);
        if (relay_made_up_password(relay))
            fprintf(stderr, "The guide's password is %s\n", relay_made_up_password(relay));
        announce(call, options->address, server.port);
        int received = 0;
        sigwait(&stops, &received);
        server_stop(&server);
    }
    relay_close(relay);
    return status;
}

static es_status run(invocation *call, es_error *error) {
    char bundle[PATH_MAX];
    const char *address = invocation_text(call, "listen");
    server_options options = {.bundle = bundle,
                              .address = address ? address : "127.0.0.1",
                              .port = USUAL_PORT,
                              .patience_ms = PATIENCE_MS,
                              .compress = address != NULL}; /* on loopback it only costs time */
    ES_TRY(invocation_integer(call, "port", 0, 65535, &options.port, error));

    /* A missing or damaged pack is reported here, rather than in the browser. */
    const es_world *world = NULL;
    ES_TRY(invocation_world(call, &world, error));
    ES_TRY(find_bundle(bundle, error));

    options.pack = es_native_host_pack(call->host);
    return serve_until_stopped(call, &options, error);
}

const command serve_command = {
    .name = "serve",
    .summary = "Open the planetarium in a browser",
    .usage = "[--port N] [--no-open] [--tiles TEMPLATE] [--online]",
    .fields = "tiles online",
    .options =
        (const command_option[]){
            {"port", 0, "N", "The port to listen on, or 0 for any free one (default 8642)"},
            {"listen", 0, "ADDRESS", "The IP address to listen on (default 127.0.0.1, this machine only)"},
            {"no-open", 0, NULL, "Print the address without opening a browser"},
            {"guide-url", 0, "URL",
             "The guide's OpenAI-compatible chat endpoint; its key is EARTHSHINE_GUIDE_KEY"},
            {"guide-model", 0, "NAME", "The guide's model, which must be able to call tools"},
            {"guide-request", 0, "JSON",
             "More members for each request to the model, such as reasoning_effort"},
            {"guide-origin", 0, "URL",
             "The page's public origin, if the guide is reached by a name or through a proxy"},
            {0}},
    .run = run,
};
