/* One chat completion, passed on to the page as server-sent events. */
#ifndef ES_HTTP_RELAY_STREAM_H
#define ES_HTTP_RELAY_STREAM_H

#include <stdbool.h>

#include "earthshine/status.h"

struct mg_connection;

typedef struct chat_endpoint {
    char *url;
    bool local; /* on this machine, and so never through a proxy */
    const char *key;
    int silence_s;
} chat_endpoint;

/* Takes the address of the completions, their base (.../v1) or a bare host. chat_endpoint_close frees it. */
es_status chat_endpoint_open(chat_endpoint *endpoint, const char *url, es_error *error);
void chat_endpoint_close(chat_endpoint *endpoint);

/* The page is answered at once, so that its leaving is noticed and ends the model's work. Every failure after
 * that is an event: data: {"error": {"message": ..., "status": ..., "retry_after": seconds}}. */
void chat_stream(const chat_endpoint *endpoint, const char *request, struct mg_connection *page);

/* That object as text, which the caller frees. NULL when out of memory. */
char *chat_error_json(const char *message, int status, int retry_after_s);

#endif
