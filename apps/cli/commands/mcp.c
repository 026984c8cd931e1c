#include <errno.h>
#include <resolv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "earthshine/image.h"
#include "earthshine/native.h"
#include "mcp/mcp.h"

static const char USUAL_SIZE[] = "1280x720";

/* GL is opened for the first picture, so that a machine without it can still answer questions. */
static es_status photograph(void *user, int width, int height, bool png, char **base64, es_error *error) {
    const es_photograph_options options = {sizeof options, .width = width, .height = height};
    es_view *view = NULL;
    es_bytes file;
    ES_TRY(invocation_view(user, &view, error));
    ES_TRY(invocation_graphics(user, error));
    ES_TRY(es_view_encode_image(view, png ? ES_IMAGE_PNG : ES_IMAGE_JPEG, &options, &file, error));
    const size_t size = file.size / 3 * 4 + 5;
    *base64 = malloc(size);
    if (*base64) b64_ntop(file.data, file.size, *base64, size);
    es_file_release(file);
    return *base64 ? ES_OK : es_out_of_memory(error);
}

/* Counts the whole line but keeps only what is allowed, so that memory stays bounded. False at the end. */
static bool read_line(char line[MCP_MOST_BYTES + 1], size_t *size) {
    int byte = 0;
    for (*size = 0; (byte = getchar_unlocked()) != EOF && byte != '\n'; ++*size)
        if (*size < MCP_MOST_BYTES) line[*size] = (char)byte;
    line[*size < MCP_MOST_BYTES ? *size : MCP_MOST_BYTES] = '\0';
    return byte != EOF || *size > 0;
}

static es_status serve(const mcp_server *server, es_error *error) {
    char *line = malloc(MCP_MOST_BYTES + 1);
    es_status status = line ? ES_OK : es_out_of_memory(error);
    for (size_t size = 0; status == ES_OK && read_line(line, &size);) {
        char *answer = mcp_answer(server, line, size);
        if (answer && (puts(answer) < 0 || fflush(stdout) != 0))
            status = es_fail(error, ES_IO, "cannot answer the client: %s", strerror(errno));
        free(answer);
    }
    free(line);
    return status;
}

static es_status run(invocation *call, es_error *error) {
    mcp_server server = {.user = call, .photograph = photograph};
    ES_TRY(invocation_view(call, &server.view, error));
    if (!invocation_text(call, "size")) ES_TRY(es_view_set(server.view, "size", USUAL_SIZE, error));
    es_view_forget_edits(server.view); /* the flags are not the agent's to undo */
    return serve(&server, error);
}

const command mcp_command = {
    .name = "mcp",
    .summary = "Serves the camera and the catalogue to an AI agent, over the Model Context Protocol on stdio",
    .usage = "[FIELDS]",
    .details = "The fields set the first view. In a client's settings:\n\n"
               "  {\"mcpServers\": {\"earthshine\": {\"command\": \"earthshine\", \"args\": [\"mcp\"]}}}",
    .fields = "*",
    .run = run};
