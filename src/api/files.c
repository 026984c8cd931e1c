/* A user's own files, which the host reads. A link holds only their names and digests. */
#include <stdlib.h>
#include <string.h>

#include "api/view.h"
#include "base/sized.h"
#include "base/text/csv.h"
#include "camera/cube.h"
#include "settings/files.h"

static es_status check_slot(int slot, es_error *error) {
    if (slot >= 0 && slot < ES_SKYBOX_SLOTS) return ES_OK;
    return es_fail(error, ES_BAD_INPUT,
                   "slot: %d is not accepted; give 0 for the primary skybox or 1 for the secondary", slot);
}

static bool is_missing(const es_view *view, es_file_kind kind) {
    char names[ES_RECORD_TEXT];
    return es_files_missing(&view->picture.settings, view->world, kind, names);
}

/* The picture now needs the new file in place of the old, unless it is still waiting for one of its own. */
static void record_change(es_view *view, es_file_kind kind, bool was_missing) {
    if (!was_missing) view->picture.settings.files[kind][0] = '\0';
    es_files_record(&view->picture.settings, view->world);
}

/* From pixels if there are any, else from the Radiance file, and with neither it empties the slot. */
static es_status change_skybox(es_view *view, int slot, const es_skybox_pixels *given, es_error *error) {
    ES_TRY(check_slot(slot, error));
    es_skybox_image *image = &view->skyboxes[slot];
    const bool was_missing = is_missing(view, slot);
    es_status status = ES_OK;
    if (given->rgb)
        status = es_skybox_image_set(image, given, error);
    else if (given->file.data)
        status = es_skybox_image_read(image, given->name, given->file, error);
    else
        es_skybox_image_clear(image);
    ES_TRY(es_blame("skybox", given->name ? es_blame(given->name, status, error) : status, error));
    view->picture.settings.environment.skybox.images = view->skyboxes;
    record_change(view, slot, was_missing);
    view->frame.stale = true;
    if (view->graphics.renderer) es_renderer_cut(view->graphics.renderer);
    return ES_OK;
}

es_status es_view_set_skybox_pixels(es_view *view, int slot, const es_skybox_pixels *pixels,
                                    es_error *error) {
    es_skybox_pixels given = {0};
    es_sized_copy(&given, pixels, pixels->size, sizeof given);
    return change_skybox(view, slot, &given, error);
}

es_status es_view_set_skybox(es_view *view, int slot, int width, int height, const float *rgb,
                             es_error *error) {
    return change_skybox(view, slot, &(es_skybox_pixels){.width = width, .height = height, .rgb = rgb},
                         error);
}

es_status es_view_read_skybox(es_view *view, int slot, es_bytes file, es_error *error) {
    return change_skybox(view, slot, &(es_skybox_pixels){.file = file}, error);
}

es_status es_view_read_cube(es_view *view, const char *name, es_bytes file, es_error *error) {
    es_cube *cube = NULL;
    if (file.data) ES_TRY(es_cube_parse(name, (const char *)file.data, file.size, &cube, error));
    es_view_take_camera(view); /* a journey holds the old one */
    const bool was_missing = is_missing(view, ES_FILE_CUBE);
    free(view->cube);
    view->picture.settings.display.cube = view->cube = cube;
    record_change(view, ES_FILE_CUBE, was_missing);
    return ES_OK;
}

static void stand_on_new_heights(es_view *view, bool was_missing) {
    es_view_take_camera(view);
    es_observatory_settle(&view->picture);
    record_change(view, ES_FILE_HEIGHTS, was_missing);
}

es_status es_view_add_heights(es_view *view, const char *name, es_bytes file, es_error *error) {
    const bool was_missing = is_missing(view, ES_FILE_HEIGHTS);
    ES_TRY(es_dem_add(&view->heights, name, file, error));
    stand_on_new_heights(view, was_missing);
    return ES_OK;
}

es_status es_view_add_height_raster(es_view *view, const es_height_raster *raster, es_error *error) {
    es_height_raster given = {0};
    es_sized_copy(&given, raster, raster->size, sizeof given);
    const bool was_missing = is_missing(view, ES_FILE_HEIGHTS);
    ES_TRY(es_dem_add_raster(&view->heights, &given, error));
    stand_on_new_heights(view, was_missing);
    return ES_OK;
}

void es_view_forget_heights(es_view *view) {
    const bool was_missing = is_missing(view, ES_FILE_HEIGHTS);
    es_dem_forget_files(&view->heights);
    stand_on_new_heights(view, was_missing);
}

void es_view_refresh_heights(es_view *view) {
    if (!es_dem_refresh(&view->heights)) return;
    view->picture.provisional = true;
    view->frame.stale = true;
}

static es_status change_horizon(es_view *view, const char *name, es_bytes file, es_error *error) {
    es_own_horizon *horizon = NULL;
    if (file.data) ES_TRY(es_own_horizon_read(name, file, &horizon, error));
    es_view_take_camera(view); /* a journey holds the old one */
    const bool was_missing = is_missing(view, ES_FILE_HORIZON);
    free(view->horizon);
    view->picture.settings.horizon = view->horizon = horizon;
    record_change(view, ES_FILE_HORIZON, was_missing);
    view->frame.stale = true;
    if (view->graphics.renderer) es_renderer_cut(view->graphics.renderer);
    return ES_OK;
}

/* Looking never changes a world, so the view holds it as const. This is its host's own act. */
static es_status add_elements(es_view *view, es_file_kind kind, const char *name, es_bytes file,
                              es_error *error) {
    es_world *world = (es_world *)view->world;
    const bool was_missing = is_missing(view, kind);
    if (name && !*name)
        ES_TRY(es_world_read_fetched(world, kind, file, error));
    else
        ES_TRY(es_blame(name ? name : "the file",
                        kind == ES_FILE_SATELLITES
                            ? es_world_read_satellites(world, name, file, error)
                            : es_world_read_orbits(world, name, es_stream_of(&file), error),
                        error));
    es_view_take_camera(view); /* a journey holds the system as it was */
    es_system *system = &view->picture.system;
    ES_TRY(es_system_open_seeded(world, system->seed, system->id, system, error));
    record_change(view, kind, was_missing);
    view->frame.stale = true;
    return ES_OK;
}

es_status es_view_read_file(es_view *view, es_file_kind kind, const char *name, es_bytes file,
                            es_error *error) {
    if (kind == ES_FILE_ORBITS || kind == ES_FILE_SATELLITES)
        return add_elements(view, kind, name, file, error);
    if (kind == ES_FILE_CUBE) return es_view_read_cube(view, name, file, error);
    if (kind == ES_FILE_HORIZON) return change_horizon(view, name, file, error);
    if (kind == ES_FILE_HEIGHTS) return es_view_add_heights(view, name, file, error);
    if (kind == ES_FILE_SKYBOX || kind == ES_FILE_SECOND_SKYBOX)
        return change_skybox(view, (int)kind, &(es_skybox_pixels){.name = name, .file = file}, error);
    return es_fail(error, ES_BAD_INPUT, "a view takes no ephemeris; give it to the world");
}

const char *es_view_file_name(es_view *view, es_file_kind kind) {
    char record[ES_RECORD_TEXT], names[ES_RECORD_TEXT];
    if ((unsigned)kind >= ES_FILE_KINDS) return NULL;
    es_files_present(&view->picture.settings, view->world, kind, record);
    return es_record_lacking(record, "", names) ? es_view_keep(view, strdup(names)) : NULL;
}

const char *es_view_missing_file(es_view *view, es_file_kind kind) {
    char names[ES_RECORD_TEXT];
    if ((unsigned)kind >= ES_FILE_KINDS ||
        !es_files_missing(&view->picture.settings, view->world, kind, names))
        return NULL;
    return es_view_keep(view, strdup(names));
}

es_status es_view_check_files(const es_view *view, es_error *error) {
    return es_files_check(&view->picture.settings, view->world, ES_FILE_SKYBOX, error);
}
