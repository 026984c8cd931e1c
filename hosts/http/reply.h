/* Short HTTP replies. */
#ifndef ES_HTTP_REPLY_H
#define ES_HTTP_REPLY_H

#include <stdbool.h>

struct mg_connection;

typedef struct http_reply {
    int status;
    const char *body;
    bool is_json;      /* or else plain text */
    const char *allow; /* the route's methods, which a 405 lists */
    int retry_after_s; /* or 0 */
} http_reply;

/* Leaves the body out where the request was HEAD. Returns the status. */
int reply_send(struct mg_connection *connection, const http_reply *reply);

bool request_is_head(const struct mg_connection *connection);

/* Between mg_response_header_start and mg_response_header_send. */
void reply_header(struct mg_connection *connection, const char *name, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#endif
