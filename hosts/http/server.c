#include "http/server.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include <civetweb.h>

#include "http/reply.h"
#include "http/server_files.h"

static const char PACK_ROUTE[] = "/pack/";

static int serve_file(struct mg_connection *connection, void *user) {
    const http_server *server = user;
    const char *path = mg_get_request_info(connection)->local_uri;
    if (strncmp(path, PACK_ROUTE, strlen(PACK_ROUTE)) == 0)
        return server_send_file(connection, server->pack, path + strlen(PACK_ROUTE), server->compress);
    return server_send_file(connection, server->bundle, path + (path[0] == '/'), server->compress);
}

/* civetweb's own refusals, such as that of an unknown version, would send a body in answer to HEAD. */
static int refuse(struct mg_connection *connection, int status, const char *reason) {
    reply_send(connection, &(http_reply){.status = status, .body = reason});
    return 0;
}

static es_status listening_port(const server_options *options, char *text, size_t size, es_error *error) {
    struct in6_addr parsed;
    if (inet_pton(AF_INET, options->address, &parsed) == 1)
        snprintf(text, size, "%s:%d", options->address, options->port);
    else if (inet_pton(AF_INET6, options->address, &parsed) == 1)
        snprintf(text, size, "[%s]:%d", options->address, options->port);
    else
        return es_fail(error, ES_BAD_INPUT, "listen: '%s' is not an IP address, such as 127.0.0.1 or ::1",
                       options->address);
    return ES_OK;
}

static es_status open_folder(const char *path, const char *what, int *folder, es_error *error) {
    *folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (*folder >= 0) return ES_OK;
    return es_fail(error, ES_BAD_DATA, "cannot open the %s at %s (%s): run `make` to build it", what, path,
                   strerror(errno));
}

static es_status start_listening(http_server *server, const server_options *options, es_error *error) {
    char port[80], threads[16], patience[16];
    ES_TRY(listening_port(options, port, sizeof port, error));
    ES_TRY(open_folder(options->bundle, "web bundle", &server->bundle, error));
    ES_TRY(open_folder(options->pack, "data pack", &server->pack, error));
    snprintf(threads, sizeof threads, "%d", SERVER_MOST_CONNECTIONS);
    snprintf(patience, sizeof patience, "%d", options->patience_ms);

    /* With no document root, civetweb itself never opens a file, lists a folder or runs a script. */
    // clang-format off
    const char *settings[] = {
        "listening_ports", port,
        "num_threads", threads,
        "listen_backlog", threads,
        "request_timeout_ms", patience,
        "enable_keep_alive", "yes",
        "tcp_nodelay", "1",
        NULL};
    // clang-format on
    server->context = mg_start(&(struct mg_callbacks){.http_error = refuse}, NULL, settings);
    struct mg_server_port bound;
    if (!server->context || mg_get_server_ports(server->context, 1, &bound) != 1)
        return es_fail(error, ES_IO,
                       "cannot listen on %s: the port is taken or reserved, or the address is not this "
                       "machine's. Choose another with --port or --listen",
                       port);
    server->port = bound.port;
    mg_set_request_handler(server->context, "/", serve_file, server);
    return ES_OK;
}

es_status server_start(http_server *server, const server_options *options, es_error *error) {
    *server = (http_server){.bundle = -1, .pack = -1, .compress = options->compress};
    mg_init_library(0);
    const es_status status = start_listening(server, options, error);
    if (status != ES_OK) server_stop(server);
    return status;
}

void server_stop(http_server *server) {
    if (server->context) mg_stop(server->context);
    if (server->bundle >= 0) close(server->bundle);
    if (server->pack >= 0) close(server->pack);
    mg_exit_library();
    *server = (http_server){.bundle = -1, .pack = -1};
}
