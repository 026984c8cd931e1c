#include <stdio.h>
#include <stdlib.h>

#include "command.h"
#include "earthshine/image.h"
#include "native/darkroom.h"
#include "settings/picture.h"

static cJSON *report(const char *path, const es_settings *settings, const es_readout *readout) {
    char *link = es_picture_link(settings);
    cJSON *json = link ? cJSON_CreateObject() : NULL;
    cJSON_AddStringToObject(json, "file", path);
    cJSON_AddStringToObject(json, "exposure", readout->text);
    cJSON_AddBoolToObject(json, "terrain_limited", readout->terrain_limited);
    cJSON_AddStringToObject(json, "link", link);
    free(link);
    return json;
}

static es_status run(invocation *call, es_error *error) {
    const char *path = invocation_text(call, "output");
    if (!path)
        return es_fail(error, ES_BAD_INPUT, "output: say where the picture goes, as in -o picture.png");
    es_image_format format;
    ES_TRY(es_image_format_of(path, &format, error));
    const es_observatory *observatory = NULL;
    ES_TRY(invocation_observatory(call, &observatory, error));

    darkroom room;
    ES_TRY(darkroom_open(&room, observatory, error));
    es_status status = darkroom_write(&room, observatory, NULL, path, error);
    if (status == ES_OK && es_renderer_readout(room.studio->renderer)->terrain_limited)
        fputs("earthshine: the terrain's patch budget binds, so the ground is coarser than this lens could "
              "show\n",
              stderr);
    if (status == ES_OK && invocation_wants_json(call))
        status = invocation_print(
            call, report(path, &observatory->settings, es_renderer_readout(room.studio->renderer)), error);
    darkroom_close(&room);
    return status;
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
        (const command_option[]){{"output", 'o', "FILE", "A .png, .jpg, .exr, .hdr or .fits file"}, {0}},
    .run = run};
