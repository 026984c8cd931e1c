/* What the guide's model is sent: who it is, the engine's commands as tools, and the conversation so far. */
#ifndef ES_HTTP_GUIDE_REQUEST_H
#define ES_HTTP_GUIDE_REQUEST_H

#include <cjson/cJSON.h>

#include "earthshine/status.h"

enum { GUIDE_MOST_MESSAGES = 100 };

/* A streamed chat completion with no conversation yet, which the caller deletes. `extra` is NULL, or a JSON
 * object of the operator's own members. */
es_status guide_request_base(const char *model, const char *extra, cJSON **base, es_error *error);

/* `conversation` is {"messages": [...]} in the Chat Completions form, with no picture and no system message.
 * The caller frees `*request`. */
es_status guide_request_write(const cJSON *base, const char *conversation, char **request, es_error *error);

#endif
