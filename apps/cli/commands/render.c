#include <stdio.h>

#include "command.h"
#include "earthshine/image.h"
#include "earthshine/readings.h"
#include "frames.h"
#include "truth.h"

static es_status run(invocation *call, es_error *error) {
    const char *path = invocation_text(call, "output");
    if (!path)
        return es_fail(error, ES_BAD_INPUT, "output: say where the picture goes, as in -o picture.png");
    es_image_format format;
    es_view *view = NULL;
    ES_TRY(es_image_format_of(path, &format, error));
    if (invocation_text(call, "frames")) return render_frames(call, error);
    ES_TRY(invocation_view(call, &view, error));
    ES_TRY(invocation_graphics(call, error));
    const char *truth = invocation_text(call, "truth");
    ES_TRY(truth ? write_with_truth(call, view, path, truth, error)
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
    .options =
        (const command_option[]){
            {"output", 'o', "FILE", "A .png, .jpg, .exr, .hdr, .fits or .dng file"},
            {"frames", 0, "FILE",
             "A CSV with a row of fields for each picture. -o and --truth then take numbered names"},
            {"truth", 0, "CSV", "Also lists every star drawn, with its pixel, place and magnitude"},
            {0}},
    .run = run};
