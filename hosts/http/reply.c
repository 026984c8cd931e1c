#include "http/reply.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <civetweb.h>

enum { HEADER_TEXT = 128 };

bool request_is_head(const struct mg_connection *connection) {
    const char *method = mg_get_request_info(connection)->request_method; /* NULL in a malformed request */
    return method && strcmp(method, "HEAD") == 0;
}

void reply_header(struct mg_connection *connection, const char *name, const char *format, ...) {
    char value[HEADER_TEXT];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    mg_response_header_add(connection, name, value, -1);
}

int reply_send(struct mg_connection *connection, const http_reply *reply) {
    const size_t size = reply->body ? strlen(reply->body) : 0;
    mg_response_header_start(connection, reply->status);
    reply_header(connection, "Content-Type",
                 reply->is_json ? "application/json" : "text/plain; charset=utf-8");
    reply_header(connection, "X-Content-Type-Options", "nosniff");
    reply_header(connection, "Cache-Control", "no-store");
    if (reply->status == 405 && reply->allow) reply_header(connection, "Allow", "%s", reply->allow);
    if (reply->retry_after_s) reply_header(connection, "Retry-After", "%d", reply->retry_after_s);
    reply_header(connection, "Content-Length", "%zu", size);
    mg_response_header_send(connection);
    if (size && !request_is_head(connection)) mg_write(connection, reply->body, size);
    return reply->status;
}
