#include <stdlib.h>

#include "api/surround.h"
#include "astro/world.h"
#include "command.h"
#include "daylight/report.h"
#include "native/darkroom.h"
#include "site_light.h"

static es_status work_out(es_surround *surround, const es_observatory *observatory, double north_deg,
                          es_error *error) {
    ES_TRY(es_world_prepare(observatory->system.world, observatory->settings.time, error));
    ES_TRY(es_clear_sky_update(&surround->clear, observatory, error));
    surround->daylight = es_clear_sky_daylight(&surround->clear, north_deg);
    return ES_OK;
}

static es_status measure(es_surround *surround, const es_observatory *observatory, double north_deg,
                         es_error *error) {
    darkroom room;
    ES_TRY(darkroom_open(&room, observatory, error));
    const es_status status = es_surround_measure(surround, room.studio, observatory, north_deg, error);
    darkroom_close(&room);
    return status;
}

static es_status answer(invocation *call, es_observatory *site, es_surround *surround, es_error *error) {
    ES_TRY(invocation_open_site(call, site, error));
    if (site->settings.framing.arm != ES_ARM_SURFACE)
        return es_fail(error, ES_BAD_INPUT,
                       "site: say where on the ground, as in --site Lisbon or --site 38.7,-9.1");
    const double north_deg = es_environment_north_deg(&site->settings.environment);
    ES_TRY((invocation_text(call, "clear") ? work_out : measure)(surround, site, north_deg, error));
    return invocation_print(call, es_daylight_json(&surround->daylight, site), error);
}

static es_status run(invocation *call, es_error *error) {
    struct {
        es_observatory site;
        es_surround surround;
    } *work = calloc(1, sizeof *work);
    if (!work) return es_out_of_memory(error);
    const es_status status = answer(call, &work->site, &work->surround, error);
    es_surround_release(&work->surround);
    free(work);
    return status;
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
