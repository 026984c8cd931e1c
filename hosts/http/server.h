/* The HTTP server of `serve`: the web bundle at /, the data pack at /pack/, and nothing else. */
#ifndef ES_HTTP_SERVER_H
#define ES_HTTP_SERVER_H

#include <stdbool.h>

#include "earthshine/status.h"

enum { SERVER_MOST_CONNECTIONS = 256 };

typedef struct server_options {
    const char *bundle, *pack; /* folders */
    const char *address;       /* numeric, IPv4 or IPv6 */
    int port;                  /* 0 takes any free one */
    int patience_ms;           /* for a whole request to arrive, and for a stalled reader */
    bool compress;             /* with gzip, for clients that accept it */
} server_options;

typedef struct http_server {
    struct mg_context *context; /* civetweb's: mg_set_request_handler adds a route */
    int port;
    int bundle, pack; /* open folders */
    bool compress;
} http_server;

/* Serves on threads of its own until server_stop. `server` must stay where it is meanwhile. */
es_status server_start(http_server *server, const server_options *options, es_error *error);
void server_stop(http_server *server);

#endif
