#include "mcp/tools.h"

#include <stdlib.h>
#include <string.h>

cJSON *mcp_tools(void) {
    char *text = NULL;
    cJSON *tools = es_commands_describe(ES_CALLER_MCP, &text, NULL) == ES_OK ? cJSON_Parse(text) : NULL,
          *tool = NULL;
    es_answer_free(text);
    cJSON_ArrayForEach(tool, tools) {
        cJSON *hints = cJSON_AddObjectToObject(tool, "annotations");
        cJSON_AddBoolToObject(hints, "readOnlyHint", cJSON_IsTrue(cJSON_GetObjectItem(tool, "reads_only")));
        cJSON_AddFalseToObject(hints, "destructiveHint");
        cJSON_AddFalseToObject(hints, "openWorldHint");
        cJSON_DeleteItemFromObject(tool, "reads_only");
        cJSON_DeleteItemFromObject(tool, "moves");
    }
    return tools;
}

bool mcp_has_tool(const char *name) {
    cJSON *tools = mcp_tools(), *tool = NULL;
    bool found = false;
    cJSON_ArrayForEach(tool, tools) {
        const char *known = cJSON_GetStringValue(cJSON_GetObjectItem(tool, "name"));
        found |= known && strcmp(known, name) == 0;
    }
    cJSON_Delete(tools);
    return found;
}

static cJSON *add_content(cJSON *content, const char *type) {
    cJSON *block = content ? cJSON_CreateObject() : NULL;
    cJSON_AddItemToArray(content, block);
    cJSON_AddStringToObject(block, "type", type);
    return block;
}

/* `description` is take_picture's result. */
static es_status add_image(const mcp_server *server, const char *description, cJSON *content,
                           es_error *error) {
    cJSON *json = cJSON_Parse(description);
    if (!json) return es_out_of_memory(error);
    const cJSON *image = cJSON_GetObjectItem(json, "image");
    const int width = (int)cJSON_GetNumberValue(cJSON_GetObjectItem(image, "width")),
              height = (int)cJSON_GetNumberValue(cJSON_GetObjectItem(image, "height"));
    const bool png = strcmp(cJSON_GetStringValue(cJSON_GetObjectItem(image, "format")), "png") == 0;
    cJSON_Delete(json);
    char *base64 = NULL;
    ES_TRY(server->photograph(server->user, width, height, png, &base64, error));
    cJSON *block = add_content(content, "image");
    cJSON_AddStringToObject(block, "mimeType", png ? "image/png" : "image/jpeg");
    const bool added = cJSON_AddStringToObject(block, "data", base64);
    free(base64);
    return added ? ES_OK : es_out_of_memory(error);
}

cJSON *mcp_call_tool(const mcp_server *server, const char *name, const cJSON *arguments) {
    es_error error;
    char *given = arguments ? cJSON_PrintUnformatted(arguments) : NULL, *text = NULL;
    const es_command_call call = {sizeof call, ES_CALLER_MCP, name, .arguments = given};
    es_status status =
        arguments && !given ? es_out_of_memory(&error) : es_view_command(server->view, &call, &text, &error);
    cJSON_free(given);

    const bool is_picture = strcmp(name, "take_picture") == 0;
    cJSON *result = cJSON_CreateObject(), *content = cJSON_AddArrayToObject(result, "content");
    if (status == ES_OK && is_picture) status = add_image(server, text, content, &error);
    cJSON_AddStringToObject(add_content(content, "text"), "text", status == ES_OK ? text : error.message);
    /* Given structuredContent, several clients show the model nothing else, and so drop an image. */
    if (status == ES_OK && !is_picture) cJSON_AddRawToObject(result, "structuredContent", text);
    cJSON_AddBoolToObject(result, "isError", status != ES_OK);
    es_answer_free(text);
    return result;
}
