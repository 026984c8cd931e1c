/* A view driven by named commands, with JSON in and out: for an agent, or for a host in another language.
 * See docs/library.md and docs/mcp.md. */
#ifndef EARTHSHINE_COMMANDS_H
#define EARTHSHINE_COMMANDS_H

#include "earthshine/almanac.h"
#include "earthshine/earthshine.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Each is offered its own commands, and cannot run any other. */
typedef enum es_caller {
    ES_CALLER_HOST,  /* the program itself: an agent's verbs, and drawing, input, files and panels */
    ES_CALLER_AGENT, /* a language model at a live view. A move returns as it begins */
    ES_CALLER_GUIDE, /* the same with `linger`, and with brief schemas for a small context */
    ES_CALLER_MCP,   /* a model that nobody watches, with `take_picture`. A move is a cut */
} es_caller;

/* A JSON list of {"name", "description", "inputSchema", "moves", "reads_only"}. Free with es_answer_free. */
ES_API es_status es_commands_describe(es_caller caller, char **list, es_error *error);

/* Members are only ever appended. */
typedef struct es_command_call {
    size_t size; /* sizeof(es_command_call) */
    es_caller caller;
    const char *name;
    const char *arguments; /* a JSON object, or NULL */
    /* A file's bytes or room for pixels, where the command's description asks for data. */
    void *data;
    size_t data_size;
} es_command_call;

/* `*result` is JSON, to free with es_answer_free. It is NULL after a failure. */
ES_API es_status es_view_command(es_view *view, const es_command_call *call, char **result, es_error *error);

#ifdef __cplusplus
}
#endif

#endif
