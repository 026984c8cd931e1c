/* The Model Context Protocol over a view's verbs: revision 2026-07-28, and the handshake of those before it.
 */
#ifndef ES_API_COMMANDS_MCP_H
#define ES_API_COMMANDS_MCP_H

#include "api/commands/verb.h"

enum { ES_MOST_MCP_BYTES = 1 << 20, ES_MOST_MCP_PIXELS = 1920 * 1200 };

typedef struct es_mcp {
    es_view *view;
    void *user;
    /* Gives the picture as a PNG or a JPEG file in base64, which the caller frees. */
    es_status (*photograph)(void *user, const es_observatory *observatory, bool png, char **base64,
                            es_error *error);
} es_mcp;

/* Answers one message of `size` bytes, which a zero follows. Past ES_MOST_MCP_BYTES it is not read. Returns
 * one line without its end, which the caller frees, or NULL where no answer is due. */
char *es_mcp_answer(const es_mcp *server, const char *message, size_t size);

#endif
