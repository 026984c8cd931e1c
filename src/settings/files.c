#include "settings/files.h"

#include <string.h>

#include "astro/world.h"
#include "base/number.h"
#include "camera/cube.h"

/* Whether such files could show in the picture. */
static bool matters(const es_settings *settings, es_file_kind kind) {
    if (kind == ES_FILE_HEIGHTS) return strcmp(settings->address, "g:milky-way/s:SOL/b:3") == 0;
    if (kind == ES_FILE_HORIZON) return es_settings_may_have_horizon(settings);
    return kind > ES_FILE_SECOND_SKYBOX || settings->environment.skybox.source != ES_SOURCE_ATMOSPHERE;
}

void es_files_present(const es_settings *settings, const es_world *world, es_file_kind kind,
                      char record[ES_RECORD_TEXT]) {
    const es_skybox_image *skyboxes = settings->environment.skybox.images;
    const es_framing *framing = &settings->framing;
    const char *known = "";
    if (kind <= ES_FILE_SECOND_SKYBOX && skyboxes) known = skyboxes[kind].record;
    if (kind == ES_FILE_CUBE && settings->display.cube) known = settings->display.cube->record;
    if (kind == ES_FILE_HORIZON && settings->horizon) known = settings->horizon->record;
    if (kind >= ES_FILE_EPHEMERIS && kind != ES_FILE_HORIZON) known = es_world_files(world, kind);
    es_format(record, ES_RECORD_TEXT, "%s", known);
    if (kind == ES_FILE_HEIGHTS && settings->terrain.dem)
        es_dem_record(settings->terrain.dem, framing->arm == ES_ARM_SURFACE ? framing->ground.latitude : NAN,
                      framing->ground.longitude, record);
}

bool es_files_missing(const es_settings *settings, const es_world *world, es_file_kind kind,
                      char names[ES_RECORD_TEXT]) {
    const char *needed = settings->files[kind];
    if (!*needed || es_is_word(needed, "none") || !matters(settings, kind)) return false;
    char present[ES_RECORD_TEXT];
    if (kind == ES_FILE_HEIGHTS && settings->terrain.dem)
        es_dem_record_named(settings->terrain.dem, needed, present);
    else
        es_files_present(settings, world, kind, present);
    return es_record_lacking(needed, present, names);
}

void es_files_record(es_settings *settings, const es_world *world) {
    for (int kind = 0; kind < ES_FILE_KINDS; kind++) {
        char names[ES_RECORD_TEXT];
        if (es_files_missing(settings, world, kind, names)) continue;
        settings->files[kind][0] = '\0';
        if (matters(settings, kind)) es_files_present(settings, world, kind, settings->files[kind]);
    }
}

es_status es_files_check(const es_settings *settings, const es_world *world, es_file_kind first,
                         es_error *error) {
    static const struct {
        const char *flag, *key;
    } KINDS[ES_FILE_KINDS] = {{"skybox", "skybox"},       {"skybox.secondary", "second_skybox"},
                              {"curve", "cube"},          {"dem", "dem"},
                              {"ephemeris", "ephemeris"}, {"orbits-file", "orbits"},
                              {"horizon", "horizon"},     {"satellites", "satellites"}};
    char message[sizeof error->message] = "";
    for (int kind = first; kind < ES_FILE_KINDS; kind++) {
        char names[ES_RECORD_TEXT], present[ES_RECORD_TEXT];
        if (!es_files_missing(settings, world, kind, names)) continue;
        es_files_present(settings, world, kind, present);
        es_append(message, sizeof message, "",
                  "%s taken with %s%s; give that with --%s, or go on without it with --files.%s none",
                  *message ? ". It was also" : "the picture was", names,
                  *present ? ", and what was given differs" : "", KINDS[kind].flag, KINDS[kind].key);
    }
    return *message ? es_fail(error, ES_BAD_INPUT, "%s", message) : ES_OK;
}
