#include "command.h"
#include "earthshine/panorama.h"
#include "json.h"

static es_status run(invocation *call, es_error *error) {
    const bool clear = invocation_text(call, "clear");
    es_view *view = NULL;
    es_daylight daylight = {.size = sizeof daylight};
    ES_TRY(invocation_level_view(call, &view, error));
    if (!clear) ES_TRY(invocation_graphics(call, error));
    ES_TRY((clear ? es_view_clear_daylight : es_view_daylight)(view, &daylight, error));
    return invocation_print(call, json_of_daylight(&daylight, es_view_get(view, "time")), error);
}

const command sky_command = {
    .name = "sky",
    .summary = "The light at a site: lux, the Sun's and Moon's direction and colour, and the day's phase",
    .usage = "--site SITE [--time TIME] [FIELDS]",
    .details = "  earthshine sky --site Lisbon --time \"2025-06-21 20:30\"\n"
               "  earthshine sky --site 51.5,0 --time 2025-01-10T12:00Z --clouds.coverage 1 --json\n\n"
               "Directions have +Y up, +Z north and +X west until --north turns them.\n"
               "Colours are linear Rec. 709, times lux_above_air.\n"
               "The ground is flat unless --terrain or a picture is given.",
    .fields = "*",
    .options =
        (const command_option[]){
            {"clear", 0, NULL, "Work out a cloudless sky as the library does, with no GL"}, {0}},
    .run = run};
