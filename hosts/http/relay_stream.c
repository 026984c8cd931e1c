#include "http/relay_stream.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <civetweb.h>
#include <cjson/cJSON.h>
#include <curl/curl.h>

enum {
    LINE_TEXT = 64 << 10,
    MOST_REPLY_BYTES = 2 << 20,
    CONNECT_S = 10,
    LONGEST_S = 300,
    MESSAGE_TEXT = 400
};
/* Local servers are given keys such as "none", which are no secret and would be found inside words. */
enum { SHORTEST_SECRET = 8 };

static const char COMPLETIONS[] = "/chat/completions";

typedef struct transfer {
    const chat_endpoint *endpoint;
    struct mg_connection *page;
    CURL *curl;
    const char *trouble; /* why it was cut short here */
    time_t heard, pinged;
    size_t total, used;
    char line[LINE_TEXT]; /* or the start of a reply that is no stream */
} transfer;

static es_status complete_url(CURLU *parsed, const char *url, chat_endpoint *endpoint, es_error *error) {
    char *scheme = NULL, *host = NULL, *path = NULL, *full = NULL;
    if (!curl_url_set(parsed, CURLUPART_URL, url, 0) && !curl_url_get(parsed, CURLUPART_SCHEME, &scheme, 0) &&
        (!strcmp(scheme, "http") || !strcmp(scheme, "https")) &&
        !curl_url_get(parsed, CURLUPART_HOST, &host, 0) && !curl_url_get(parsed, CURLUPART_PATH, &path, 0)) {
        size_t length = strlen(path);
        while (length && path[length - 1] == '/') path[--length] = '\0';
        const bool whole =
            length >= strlen(COMPLETIONS) && !strcmp(path + length - strlen(COMPLETIONS), COMPLETIONS);
        if (asprintf(&full, "%s%s", length ? path : "/v1", whole ? "" : COMPLETIONS) < 0) full = NULL;
        if (full && !curl_url_set(parsed, CURLUPART_PATH, full, 0))
            curl_url_get(parsed, CURLUPART_URL, &endpoint->url, 0);
        endpoint->local =
            !strcasecmp(host, "localhost") || !strcmp(host, "127.0.0.1") || !strcmp(host, "[::1]");
    }
    curl_free(scheme), curl_free(host), curl_free(path), free(full);
    if (endpoint->url) return ES_OK;
    /* It may hold a secret, so it is not quoted. */
    return es_fail(error, ES_BAD_INPUT,
                   "guide-url: give an http or https address, such as http://localhost:11434/v1");
}

es_status chat_endpoint_open(chat_endpoint *endpoint, const char *url, es_error *error) {
    if (curl_global_init(CURL_GLOBAL_DEFAULT)) return es_fail(error, ES_IO, "libcurl could not start");
    CURLU *parsed = curl_url();
    const es_status status = parsed ? complete_url(parsed, url, endpoint, error) : es_out_of_memory(error);
    curl_url_cleanup(parsed);
    if (status != ES_OK) curl_global_cleanup();
    return status;
}

void chat_endpoint_close(chat_endpoint *endpoint) {
    if (!endpoint->url) return;
    curl_free(endpoint->url);
    endpoint->url = NULL;
    curl_global_cleanup();
}

char *chat_error_json(const char *message, int status, int retry_after_s) {
    cJSON *json = cJSON_CreateObject(), *error = cJSON_AddObjectToObject(json, "error");
    cJSON_AddStringToObject(error, "message", message);
    cJSON_AddNumberToObject(error, "status", status);
    if (retry_after_s > 0) cJSON_AddNumberToObject(error, "retry_after", retry_after_s);
    char *text = cJSON_PrintUnformatted(json);
    cJSON_Delete(json);
    return text;
}

static void mask_key(const transfer *t, char *text, size_t size) {
    const size_t length = t->endpoint->key ? strlen(t->endpoint->key) : 0;
    for (char *found; length >= SHORTEST_SECRET && (found = memmem(text, size, t->endpoint->key, length));)
        memset(found, found[0] == '*' ? '#' : '*', length);
}

static bool tell_page(transfer *t, const char *text, size_t size) {
    if (mg_send_chunk(t->page, text, (unsigned)size) > 0) return true;
    t->trouble = "The page has gone";
    return false;
}

static long status_of(const transfer *t) {
    long status = 0;
    curl_easy_getinfo(t->curl, CURLINFO_RESPONSE_CODE, &status);
    return status;
}

static bool is_stream(const transfer *t) {
    const char *type = NULL;
    curl_easy_getinfo(t->curl, CURLINFO_CONTENT_TYPE, &type);
    return status_of(t) == 200 && type && strcasestr(type, "text/event-stream");
}

/* Whole lines are passed on, so that a key cannot slip through in two pieces. */
static size_t receive(char *bytes, size_t one, size_t size, void *user) {
    transfer *t = user;
    const bool stream = is_stream(t);
    t->heard = time(NULL);
    t->total += one * size;
    for (size_t i = 0; i < size && !t->trouble; i++) {
        if (t->total > MOST_REPLY_BYTES || t->used == LINE_TEXT - 1) {
            t->trouble = "The model's reply is too long";
            break;
        }
        t->line[t->used++] = bytes[i];
        if (!stream || bytes[i] != '\n') continue;
        mask_key(t, t->line, t->used);
        tell_page(t, t->line, t->used);
        t->used = 0;
    }
    return t->trouble ? 0 : size;
}

/* Called at least once a second. A comment line tells whether the page is still there. */
static int keep_watch(void *user, curl_off_t a, curl_off_t b, curl_off_t c, curl_off_t d) {
    (void)a, (void)b, (void)c, (void)d;
    transfer *t = user;
    const time_t now = time(NULL);
    if (now - t->heard > t->endpoint->silence_s) t->trouble = "The model has been silent for too long";
    if (now != t->pinged && !t->trouble) tell_page(t, ":\n", 2);
    t->pinged = now;
    return t->trouble != NULL;
}

/* Servers put their reason in error.message, in error or in message. */
static void explain_status(transfer *t, long status, char message[MESSAGE_TEXT]) {
    t->line[t->used] = '\0';
    cJSON *json = cJSON_Parse(t->line);
    const cJSON *error = cJSON_GetObjectItem(json, "error");
    char *reason = cJSON_GetStringValue(
        cJSON_IsString(error) ? error : cJSON_GetObjectItem(error ? error : json, "message"));
    if (reason) mask_key(t, reason, strlen(reason));
    if (status == 200)
        snprintf(message, MESSAGE_TEXT, "The model's server did not answer with a stream: check --guide-url");
    else if (status == 401 || status == 403) /* its own words may quote a part of the key */
        snprintf(message, MESSAGE_TEXT,
                 "The model's server refused the key (%ld): check EARTHSHINE_GUIDE_KEY", status);
    else
        snprintf(message, MESSAGE_TEXT, "The model's server answered %ld%s%.240s", status, reason ? ": " : "",
                 reason ? reason : "");
    cJSON_Delete(json);
}

static void report_end(transfer *t, CURLcode result) {
    const long status = status_of(t);
    if (result == CURLE_OK && is_stream(t)) {
        mask_key(t, t->line, t->used);
        if (!t->used || tell_page(t, t->line, t->used)) tell_page(t, "\n\n", 2);
        return;
    }
    char message[MESSAGE_TEXT], *event = NULL;
    curl_off_t retry_after_s = 0;
    curl_easy_getinfo(t->curl, CURLINFO_RETRY_AFTER, &retry_after_s);
    if (status && !is_stream(t))
        explain_status(t, status, message);
    else if (t->trouble)
        snprintf(message, sizeof message, "%s", t->trouble);
    else
        snprintf(message, sizeof message,
                 status ? "The model's reply broke off (%s)" : "The model's server cannot be reached (%s)",
                 curl_easy_strerror(result));
    /* The page's own password is the only thing that 401 means to it. */
    char *json = chat_error_json(message, status == 429 || status == 503 ? (int)status : 502,
                                 retry_after_s > 86400 ? 86400 : (int)retry_after_s);
    if (json && asprintf(&event, "\ndata: %s\n\n", json) > 0) tell_page(t, event, strlen(event)), free(event);
    free(json);
}

static CURLcode perform(transfer *t, const char *request) {
    struct curl_slist *headers = curl_slist_append(NULL, "Content-Type: application/json");
    headers = curl_slist_append(curl_slist_append(headers, "Accept: text/event-stream"), "Expect:");
    CURL *curl = t->curl;
    curl_easy_setopt(curl, CURLOPT_URL, t->endpoint->url);
    if (t->endpoint->local) curl_easy_setopt(curl, CURLOPT_NOPROXY, "*");
    if (t->endpoint->key) {
        curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
        curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, t->endpoint->key);
    }
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "earthshine");
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_S);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, (long)LONGEST_S);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, t);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, keep_watch);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, t);
    const CURLcode result = curl_easy_perform(curl);
    curl_slist_free_all(headers);
    return result;
}

void chat_stream(const chat_endpoint *endpoint, const char *request, struct mg_connection *page) {
    mg_printf(page, "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nCache-Control: no-store\r\n"
                    "X-Accel-Buffering: no\r\nTransfer-Encoding: chunked\r\n\r\n");
    transfer *t = calloc(1, sizeof *t);
    CURL *curl = curl_easy_init();
    if (t && curl) {
        t->endpoint = endpoint, t->page = page, t->curl = curl, t->heard = t->pinged = time(NULL);
        report_end(t, perform(t, request));
    }
    mg_send_chunk(page, "", 0);
    curl_easy_cleanup(curl);
    free(t);
}
