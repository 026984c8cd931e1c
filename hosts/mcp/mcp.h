/* The Model Context Protocol over a view's commands: revision 2026-07-28, and the handshake of older ones. */
#ifndef ES_MCP_MCP_H
#define ES_MCP_MCP_H

#include "earthshine/commands.h"

enum { MCP_MOST_BYTES = 1 << 20, MCP_MOST_IN_BATCH = 32 };

typedef struct mcp_server {
    es_view *view;
    void *user;
    /* Gives the view as a PNG or a JPEG file in base64, which the caller frees. */
    es_status (*photograph)(void *user, int width, int height, bool png, char **base64, es_error *error);
} mcp_server;

/* Answers one message or batch of `size` bytes, which a zero follows. Past MCP_MOST_BYTES it is not read.
 * Returns one line without its end, which the caller frees, or NULL where no answer is due. */
char *mcp_answer(const mcp_server *server, const char *message, size_t size);

#endif
