/* Answers an HTTP request with one file of a folder. */
#ifndef ES_HTTP_SERVER_FILES_H
#define ES_HTTP_SERVER_FILES_H

#include <stdbool.h>

struct mg_connection;

/* `name` is the client's, and cannot lead out of the open `folder`. Returns the HTTP status that was sent. */
int server_send_file(struct mg_connection *connection, int folder, const char *name, bool compress);

#endif
