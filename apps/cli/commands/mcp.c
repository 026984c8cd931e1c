#include <errno.h>
#include <resolv.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "api/view.h"
#include "base/number.h"
#include "command.h"
#include "earthshine/native.h"
#include "mcp/mcp.h"
#include "native/darkroom.h"

enum { USUAL_WIDTH = 1280, USUAL_HEIGHT = 720 };

/* GL is opened for the first picture, so that a machine without it can still answer questions. */
typedef struct camera {
    es_view *view;
    darkroom room;
    bool open;
} camera;

static es_status encode_file(const char *path, char **base64, es_error *error) {
    es_bytes bytes;
    if (es_file_read(path, &bytes, NULL) != ES_OK)
        return es_fail(error, ES_IO, "cannot read the picture back: %s", strerror(errno));
    const size_t size = bytes.size / 3 * 4 + 5;
    *base64 = malloc(size);
    if (*base64) b64_ntop(bytes.data, bytes.size, *base64, size);
    es_file_release(bytes);
    return *base64 ? ES_OK : es_out_of_memory(error);
}

static es_status photograph(void *user, int width, int height, bool png, char **base64, es_error *error) {
    camera *own = user;
    es_observatory *observatory = &own->view->trial;
    *observatory = own->view->picture;
    observatory->settings.width = width, observatory->settings.height = height;
    if (!own->open) ES_TRY(darkroom_open(&own->room, observatory, error));
    own->open = true;
    ES_TRY(es_studio_open(own->room.studio, observatory->settings.display.half_float, error));
    char path[PATH_MAX];
    es_format(path, sizeof path, "%s/earthshine-XXXXXX.%s", getenv("TMPDIR") ? getenv("TMPDIR") : P_tmpdir,
              png ? "png" : "jpg");
    const int file = mkstemps(path, 4);
    if (file < 0) return es_fail(error, ES_IO, "cannot make a temporary file: %s", strerror(errno));
    close(file);
    es_status status = darkroom_write(&own->room, observatory, NULL, path, error);
    if (status == ES_OK) status = encode_file(path, base64, error);
    unlink(path);
    return status;
}

/* Counts the whole line but keeps only what is allowed, so that no input takes more memory. False at the end.
 */
static bool read_line(char line[MCP_MOST_BYTES + 1], size_t *size) {
    int byte = 0;
    for (*size = 0; (byte = getchar_unlocked()) != EOF && byte != '\n'; ++*size)
        if (*size < MCP_MOST_BYTES) line[*size] = (char)byte;
    line[*size < MCP_MOST_BYTES ? *size : MCP_MOST_BYTES] = '\0';
    return byte != EOF || *size > 0;
}

static es_status serve(es_view *view, es_error *error) {
    camera *own = calloc(1, sizeof *own);
    char *line = malloc(MCP_MOST_BYTES + 1);
    if (own) own->view = view;
    const mcp_server server = {view, own, photograph};
    es_status status = own && line ? ES_OK : es_out_of_memory(error);
    for (size_t size = 0; status == ES_OK && read_line(line, &size);) {
        char *answer = mcp_answer(&server, line, size);
        if (answer && (puts(answer) < 0 || fflush(stdout) != 0))
            status = es_fail(error, ES_IO, "cannot answer the client: %s", strerror(errno));
        free(answer);
    }
    if (own && own->open) darkroom_close(&own->room);
    free(own);
    free(line);
    return status;
}

static es_status run(invocation *call, es_error *error) {
    const es_observatory *observatory = NULL;
    es_view *view = NULL;
    ES_TRY(invocation_observatory(call, &observatory, error));
    ES_TRY(es_view_open(observatory->system.world, &view, error));
    es_view_adopt(view, observatory);
    if (!invocation_text(call, "size"))
        view->picture.settings.width = USUAL_WIDTH, view->picture.settings.height = USUAL_HEIGHT;
    const es_status status = serve(view, error);
    es_view_close(view);
    return status;
}

const command mcp_command = {
    .name = "mcp",
    .summary = "Serves the camera and the catalogue to an AI agent, over the Model Context Protocol on stdio",
    .usage = "[FIELDS]",
    .details = "The fields set the first view. In a client's settings:\n\n"
               "  {\"mcpServers\": {\"earthshine\": {\"command\": \"earthshine\", \"args\": [\"mcp\"]}}}",
    .fields = "*",
    .run = run};
