#include "http/service_relay.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <civetweb.h>
#include <cjson/cJSON.h>

#include "earthshine/native.h"
#include "earthshine/network.h"
#include "http/relay_gate.h"
#include "http/reply.h"

static const char FOLDER[] = "/services/";

/* What is kept says where the user has been, and a request spends their traffic. Another site's page cannot
 * send this header without a leave that is never given, nor pass for this one under a name of its own. */
static bool is_own_page(const struct mg_connection *connection) {
    static const relay_gate NO_ORIGIN;
    return strcmp(mg_get_request_info(connection)->request_method, "GET") == 0 &&
           mg_get_header(connection, "X-Earthshine") && !gate_check_host(&NO_ORIGIN, connection).status;
}

static int list_services(struct mg_connection *connection, void *user) {
    const es_host *host = user;
    const es_service *service = NULL;
    const char *mirror = getenv("EARTHSHINE_MIRROR");
    cJSON *json = cJSON_CreateObject(), *served = cJSON_AddObjectToObject(json, "served");
    const bool trusted = is_own_page(connection);
    for (int index = 0; trusted && (service = es_service_at(index)); index++)
        if (host->offers(host->user, service->id))
            cJSON_AddStringToObject(served, service->id,
                                    es_native_may_ask(host, service->id) ? "all" : "kept");
    if (trusted && mirror && *mirror) cJSON_AddStringToObject(json, "mirror", mirror);
    char *text = cJSON_PrintUnformatted(json);
    const int status = reply_send(connection, &(http_reply){text ? 200 : 500, text, .is_json = true});
    free(text);
    cJSON_Delete(json);
    return status;
}

static int send_answer(struct mg_connection *connection, es_bytes file) {
    mg_response_header_start(connection, 200);
    reply_header(connection, "Content-Type", "application/octet-stream");
    reply_header(connection, "X-Content-Type-Options", "nosniff");
    reply_header(connection, "Cache-Control", "no-store");
    reply_header(connection, "Content-Length", "%zu", file.size);
    mg_response_header_send(connection);
    mg_write(connection, file.data, file.size);
    return 200;
}

/* Only a key that the engine could make, so that the page cannot steer the address. */
static bool is_key_of(const es_service *service, const char *key) {
    if (service->format != ES_SERVICE_FILE) {
        int length = 0;
        sscanf(key, "%*2[0-9]/%*7[0-9]/%*7[0-9]%n", &length);
        return length > 0 && !key[length];
    }
    for (const char *known = service->keys; known && *known; known += strspn(known, " ")) {
        const size_t length = strcspn(known, " ");
        if (length == strlen(key) && strncmp(known, key, length) == 0) return true;
        known += length;
    }
    return false;
}

/* What a service lacks is no error, so it is 204, of which a browser does not complain. */
static int relay_answer(struct mg_connection *connection, void *user) {
    es_host *host = user;
    const char *path = mg_get_request_info(connection)->local_uri;
    char id[32] = "";
    int length = 0;
    if (!is_own_page(connection))
        return reply_send(connection, &(http_reply){403, .body = "These are for this server's own page."});
    if (strlen(path) > strlen(FOLDER)) sscanf(path + strlen(FOLDER), "%31[^/]/%n", id, &length);
    const es_service *service = es_service_named(id);
    const char *key = length ? path + strlen(FOLDER) + length : "";
    if (!service || !is_key_of(service, key) || !host->offers(host->user, id))
        return reply_send(connection, &(http_reply){404, .body = "There is no such file."});
    es_bytes file;
    es_error error;
    if (es_native_service_read(host, id, key, &file, &error) != ES_OK)
        return reply_send(connection, &(http_reply){502, .body = error.message});
    const int status =
        file.size ? send_answer(connection, file) : reply_send(connection, &(http_reply){.status = 204});
    es_file_release(file);
    return status;
}

void service_relay_attach(es_host *host, http_server *server) {
    mg_set_request_handler(server->context, "/services.json", list_services, host);
    mg_set_request_handler(server->context, "/services", relay_answer, host);
}
