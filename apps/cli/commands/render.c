#include <stdio.h>

#include "command.h"
#include "earthshine/image.h"
#include "earthshine/readings.h"
#include "truth.h"

static es_status run(invocation *call, es_error *error) {
    const char *path = invocation_text(call, "output");
    if (!path)
        return es_fail(error, ES_BAD_INPUT, "output: say where the picture goes, as in -o picture.png");
    es_image_format format;
    es_view *view = NULL;
    ES_TRY(es_image_format_of(path, &format, error));
    ES_TRY(invocation_view(call, &view, error));
    ES_TRY(invocation_graphics(call, error));
    ES_TRY(invocation_text(call, "truth") ? write_with_truth(call, view, error)
                                          : es_view_write_image(view, path, NULL, error));

    es_drawing_report drawn = {.size = sizeof drawn};
    es_view_last_drawing(view, &drawn);
    if (drawn.terrain_limited)
        fputs("earthshine: the terrain's patch budget binds, so the ground is coarser than this lens could "
              "show\n",
              stderr);
    if (!invocation_wants_json(call)) return ES_OK;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "file", path);
    cJSON_AddStringToObject(json, "exposure", drawn.exposure);
    cJSON_AddBoolToObject(json, "terrain_limited", drawn.terrain_limited);
    cJSON_AddStringToObject(json, "link", es_view_link(view));
    return invocation_print(call, json, error);
}

const command render_command = {
    .name = "render",
    .summary = "Takes one picture",
    .usage = "[FIELDS] -o FILE",
    .details =
        "  earthshine render --preset blue-marble -o earth.png\n"
        "  earthshine render --at Saturn --phase 60 --focal 85 -o saturn.jpg\n"
        "  earthshine render --site Paris --time \"2025-03-08 20:30\" --aim Moon --focal 2000 -o moon.exr",
    .fields = "*",
    .options = (const command_option[]){{"output", 'o', "FILE", "A .png, .jpg, .exr, .hdr or .fits file"},
                                        {"truth", 0, "CSV",
                                         "Also lists every star drawn, with its pixel, place and magnitude"},
                                        {0}},
    .run = run};
