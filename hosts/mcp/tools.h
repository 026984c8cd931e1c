/* A view's commands as MCP's tools. */
#ifndef ES_MCP_TOOLS_H
#define ES_MCP_TOOLS_H

#include <cjson/cJSON.h>

#include "mcp/mcp.h"

/* The list of tools/list. NULL when out of memory. */
cJSON *mcp_tools(void);

bool mcp_has_tool(const char *name);

/* The result of tools/call. A wrong value is the tool's failure, which a model may mend: `isError`. */
cJSON *mcp_call_tool(const mcp_server *server, const char *name, const cJSON *arguments);

#endif
