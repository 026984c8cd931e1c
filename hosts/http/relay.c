#include "http/relay.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#include <civetweb.h>

#include "http/guide_request.h"
#include "http/relay_gate.h"
#include "http/relay_stream.h"
#include "http/reply.h"

enum { SHORTEST_PASSWORD = 8, MADE_UP_LETTERS = 16 };

struct guide_relay {
    const char *model; /* NULL while the guide is off */
    bool made_up;
    char *origin, *key;
    cJSON *base_request;
    chat_endpoint endpoint;
    relay_gate gate;
};

/* Frees `json`. */
static int answer(struct mg_connection *connection, int status, int retry_after_s, char *json) {
    reply_send(connection, &(http_reply){status, json, .is_json = true, .allow = "POST", retry_after_s});
    free(json);
    return status;
}

static int refuse(struct mg_connection *connection, refusal why) {
    return answer(connection, why.status, why.retry_after_s,
                  chat_error_json(why.message, why.status, why.retry_after_s));
}

static int tell_status(struct mg_connection *connection, void *user) {
    const guide_relay *relay = user;
    const refusal why = relay->model ? gate_check_host(&relay->gate, connection) : (refusal){0};
    if (why.status) return refuse(connection, why);
    cJSON *json = cJSON_CreateObject();
    if (relay->model) cJSON_AddStringToObject(json, "model", relay->model);
    char *text = cJSON_PrintUnformatted(json);
    cJSON_Delete(json);
    return answer(connection, 200, 0, text);
}

static int pass_on(const guide_relay *relay, struct mg_connection *connection, size_t size) {
    char *body = calloc(size + 1, 1), *request = NULL;
    es_error error;
    size_t got = 0;
    for (int count = 1; body && got < size && count > 0; got += count > 0 ? (size_t)count : 0)
        count = mg_read(connection, body + got, size - got);
    const es_status status =
        body ? guide_request_write(relay->base_request, body, &request, &error) : es_out_of_memory(&error);
    free(body);
    if (status != ES_OK)
        return refuse(connection, (refusal){status == ES_BAD_INPUT ? 400 : 500, error.message, 0});
    chat_stream(&relay->endpoint, request, connection);
    free(request);
    return 200;
}

static int chat(struct mg_connection *connection, void *user) {
    guide_relay *relay = user;
    const struct mg_request_info *info = mg_get_request_info(connection);
    const bool post = !strcmp(info->request_method, "POST");
    if (post && (info->content_length < 0 || info->content_length > RELAY_MOST_BYTES)) {
        mg_disable_connection_keep_alive(connection); /* so that the rest is never read */
        return refuse(connection,
                      (refusal){413, "A request must state its length, which is at most 256 KiB", 0});
    }
    if (!relay->model) return refuse(connection, (refusal){404, "No model is set: see --guide-url", 0});
    if (!post) return refuse(connection, (refusal){405, "The guide takes POST", 0});
    refusal why = gate_check_host(&relay->gate, connection);
    if (!why.status) why = gate_enter(&relay->gate, connection);
    if (why.status) return refuse(connection, why);
    const int status = pass_on(relay, connection, (size_t)info->content_length);
    gate_leave(&relay->gate);
    return status;
}

/* Four groups of four, without the characters that look alike: 80 bits. */
static es_status make_up_password(char *password, es_error *error) {
    static const char alphabet[] = "abcdefghijkmnpqrstuvwxyz23456789";
    unsigned char noise[MADE_UP_LETTERS];
    if (getrandom(noise, sizeof noise, 0) != sizeof noise)
        return es_fail(error, ES_IO, "no random bytes for a password: set EARTHSHINE_GUIDE_PASSWORD");
    for (int i = 0; i < MADE_UP_LETTERS; i++) {
        if (i && i % 4 == 0) *password++ = '-';
        *password++ = alphabet[noise[i] % (sizeof alphabet - 1)];
    }
    return ES_OK;
}

/* A copy without the spaces and line ends that pasting leaves, or a final `also`. NULL for no text. */
static char *trimmed(const char *text, char also) {
    static const char blank[] = " \t\r\n";
    if (!text) return NULL;
    text += strspn(text, blank);
    size_t length = strlen(text);
    while (length && (strchr(blank, text[length - 1]) || text[length - 1] == also)) length--;
    return length ? strndup(text, length) : NULL;
}

static es_status set_password(guide_relay *relay, const char *given, es_error *error) {
    char *password = trimmed(given, 0);
    relay->made_up = !password;
    if (!password) return make_up_password(relay->gate.password, error);
    const int length = snprintf(relay->gate.password, GATE_PASSWORD_TEXT, "%s", password);
    free(password);
    if (length >= SHORTEST_PASSWORD && length < GATE_PASSWORD_TEXT) return ES_OK;
    return es_fail(error, ES_BAD_INPUT, "EARTHSHINE_GUIDE_PASSWORD: give %d to %d bytes", SHORTEST_PASSWORD,
                   GATE_PASSWORD_TEXT - 1);
}

static bool is_origin(const char *text) {
    const size_t scheme = !strncmp(text, "http://", 7) ? 7 : !strncmp(text, "https://", 8) ? 8 : 0;
    return scheme && text[scheme] && !strpbrk(text + scheme, "/?#@ ");
}

static es_status configure(guide_relay *relay, const relay_options *options, es_error *error) {
    if (!options->url && !options->model && !options->origin && !options->request) return ES_OK;
    if (!options->url || !options->model || !*options->model)
        return es_fail(error, ES_BAD_INPUT, "the guide needs both --guide-url and --guide-model");
    relay->gate.origin = relay->origin = trimmed(options->origin, '/');
    if (relay->origin && !is_origin(relay->origin))
        return es_fail(error, ES_BAD_INPUT,
                       "guide-origin: \"%.200s\" is not accepted; give a scheme and a host, such as "
                       "https://sky.example.org",
                       options->origin);
    relay->endpoint.key = relay->key = trimmed(options->key, 0);
    for (const char *at = relay->key; at && *at; at++)
        if (*at <= ' ' || *at > '~')
            return es_fail(error, ES_BAD_INPUT, "EARTHSHINE_GUIDE_KEY: a key is one word of printable ASCII");
    relay->endpoint.silence_s = options->silence_s;
    relay->model = options->model;
    ES_TRY(guide_request_base(options->model, options->request, &relay->base_request, error));
    ES_TRY(set_password(relay, options->password, error));
    return chat_endpoint_open(&relay->endpoint, options->url, error);
}

es_status relay_open(const relay_options *options, guide_relay **relay, es_error *error) {
    *relay = calloc(1, sizeof **relay);
    if (!*relay) return es_out_of_memory(error);
    pthread_mutex_init(&(*relay)->gate.lock, NULL);
    const es_status status = configure(*relay, options, error);
    if (status != ES_OK) relay_close(*relay), *relay = NULL;
    return status;
}

void relay_attach(guide_relay *relay, http_server *server) {
    mg_set_request_handler(server->context, "/guide/status", tell_status, relay);
    mg_set_request_handler(server->context, "/guide/chat", chat, relay);
}

void relay_close(guide_relay *relay) {
    if (!relay) return;
    chat_endpoint_close(&relay->endpoint);
    pthread_mutex_destroy(&relay->gate.lock);
    cJSON_Delete(relay->base_request);
    free(relay->origin);
    free(relay->key);
    free(relay);
}

const char *relay_made_up_password(const guide_relay *relay) {
    return relay->made_up ? relay->gate.password : NULL;
}
