/* What the guide's model is sent: who it is, the verbs as tools, and the conversation so far. */
#ifndef ES_API_COMMANDS_GUIDE_H
#define ES_API_COMMANDS_GUIDE_H

#include "earthshine/status.h"

enum { ES_MOST_GUIDE_MESSAGES = 100 };

/* `conversation` is {"messages": [...]} in the Chat Completions form, of text alone and with no system
 * message. `*request` is the body for a streamed chat completion, which the caller frees. */
es_status es_guide_request(const char *model, const char *conversation, char **request, es_error *error);

#endif
