/* Lets the page have what the server's own host has of the services: its --tiles, what `fetch` kept, and with
 * --online the rest. /services.json lists them, and /services/ID/KEY is one answer. */
#ifndef ES_HTTP_SERVICE_RELAY_H
#define ES_HTTP_SERVICE_RELAY_H

#include "earthshine/host.h"
#include "http/server.h"

/* `host` is a native one, and must outlive the server. */
void service_relay_attach(es_host *host, http_server *server);

#endif
