/* Takes a picture from fields given as JSON, with no display, and prints its link.
 *
 *     photograph '{"at": "Saturn", "phase": 60, "focal": 85}' saturn.png
 */
#include <earthshine/headless.h>
#include <earthshine/image.h>
#include <earthshine/native.h>
#include <stdio.h>

static es_status photograph(es_view *view, const char *fields, const char *path, es_error *error) {
    ES_TRY(es_view_set(view, "size", "480x270", error));
    ES_TRY(es_view_set_json(view, fields, error));
    return es_view_write_image(view, path, NULL, error);
}

int main(int count, char **arguments) {
    es_headless *context = NULL;
    es_host *host = NULL;
    es_world *world = NULL;
    es_view *view = NULL;
    es_error error = {ES_BAD_INPUT,
                      "give the fields as JSON, and a .png, .jpg, .exr, .hdr or .fits file to write"};

    const bool taken = count == 3 && es_headless_open(&context, &error) == ES_OK &&
                       es_native_host_open(NULL, &host, &error) == ES_OK &&
                       es_world_open(host, &world, &error) == ES_OK &&
                       es_view_open(world, &view, &error) == ES_OK &&
                       photograph(view, arguments[1], arguments[2], &error) == ES_OK;
    fprintf(taken ? stdout : stderr, "%s\n", taken ? es_view_link(view) : error.message);

    es_view_close(view);
    es_world_close(world);
    es_native_host_close(host);
    es_headless_close(context);
    return !taken;
}
