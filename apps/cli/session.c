/* What an invocation opens: its world, its view and its GL context. */
#include <stdlib.h>
#include <string.h>

#include "earthshine/cameras.h"
#include "earthshine/image.h"
#include "earthshine/native.h"
#include "earthshine/panorama.h"
#include "invocation.h"

static es_status open_world(invocation *call, es_error *error) {
    double seed = 0, generator = 0;
    ES_TRY(invocation_value(call, *field_named("seed"), &seed, error));
    ES_TRY(invocation_value(call, *field_named("generator"), &generator, error));
    ES_TRY(es_world_open(call->host, &call->world, error));
    es_world_set_seed(call->world, (uint64_t)seed);
    if (generator > 0) ES_TRY(es_world_set_generator(call->world, (int)generator, error));
    for (const given_flag *flag = call->flags; flag < call->flags + call->flag_count; flag++) {
        if (flag->field == field_named("orbits_file"))
            ES_TRY(es_world_load_orbits(call->world, flag->text, error));
        if (flag->field == field_named("satellites"))
            ES_TRY(es_world_load_satellites(call->world, flag->text, error));
        if (flag->field == field_named("ephemeris"))
            ES_TRY(es_world_load_ephemeris(call->world, call->host, flag->text, error));
    }
    /* A user's own file takes the place of what was fetched. */
    if (!command_takes_field(call->command, field_named("orbits_file"))) return ES_OK;
    if (!invocation_text(call, "orbits_file"))
        ES_TRY(es_world_load_fetched(call->world, call->host, ES_FILE_ORBITS, error));
    if (!invocation_text(call, "satellites"))
        ES_TRY(es_world_load_fetched(call->world, call->host, ES_FILE_SATELLITES, error));
    return ES_OK;
}

es_status invocation_world(invocation *call, const es_world **world, es_error *error) {
    if (!call->world) ES_TRY(open_world(call, error));
    *world = call->world;
    return ES_OK;
}

static es_status copy_preset(const char *id, char **text, es_error *error) {
    const char *preset = NULL;
    ES_TRY(es_preset_text(id, &preset, error));
    *text = strdup(preset);
    return *text ? ES_OK : es_out_of_memory(error);
}

es_status invocation_picture(const invocation *call, const char *name, char **text, es_error *error) {
    const char *source = invocation_text(call, name);
    *text = NULL;
    if (!source) return ES_OK;
    if (strcmp(name, "preset") == 0) return copy_preset(source, text, error);
    es_status status = es_picture_load(source, text, error);
    if (status != ES_OK && copy_preset(source, text, NULL) == ES_OK) return ES_OK;
    if (status == ES_OK) status = es_check_picture(*text, error);
    if (status == ES_OK) return ES_OK;
    free(*text);
    *text = NULL;
    char what[ES_FIELD_TEXT];
    snprintf(what, sizeof what, strpbrk(source, "?={") ? "%s" : "%s %.200s", name, source);
    return es_blame(what, status, error);
}

static es_status start_over(invocation *call, const es_setting *settings, int count, es_error *error) {
    const char *like = invocation_text(call, "like");
    return like ? es_view_take_after_file(call->view, like, settings, count, error)
                : es_view_start_over(call->view, call->picture, settings, count, error);
}

/* A camera on the ground is placed by the heights, so with any of the user's own it is placed again. */
static es_status place_camera(invocation *call, es_error *error) {
    const bool like = invocation_text(call, "like");
    if (like && call->picture)
        return es_fail(error, ES_BAD_INPUT,
                       "like: it gives a whole picture, so leave out --preset and --picture");
    ES_TRY(es_view_open_with(call->world, call->picture, call->settings, like ? 0 : call->setting_count,
                             &call->view, error));
    if (!like && !invocation_text(call, "dem")) return ES_OK;
    for (const given_flag *flag = call->flags; flag < call->flags + call->flag_count; flag++)
        if (flag->field == field_named("dem"))
            ES_TRY(es_view_load_file(call->view, call->host, ES_FILE_HEIGHTS, flag->text, error));
    return start_over(call, call->settings, call->setting_count, error);
}

static es_status load_skyboxes(invocation *call, es_error *error) {
    bool has_skybox = false;
    for (es_file_kind kind = ES_FILE_SKYBOX; kind <= ES_FILE_SECOND_SKYBOX; kind++) {
        const char *path = invocation_text(call, kind == ES_FILE_SKYBOX ? "skybox" : "skybox.secondary");
        if (path && *path) ES_TRY(es_view_load_file(call->view, call->host, kind, path, error));
        has_skybox |= (path && *path) || es_view_missing_file(call->view, kind);
    }
    if (has_skybox || strcmp(es_view_get(call->view, "source"), "skybox") != 0) return ES_OK;
    return es_fail(
        error, ES_BAD_INPUT,
        "source: the skybox needs a file; give --skybox FILE.hdr or FILE.exr, or --source atmosphere");
}

/* Wherever the starting picture stands among the flags, they all change it. */
static es_status open_view(invocation *call, es_error *error) {
    const char *start = NULL, *cube = NULL;
    for (const given_flag *flag = call->flags; flag < call->flags + call->flag_count; flag++) {
        if (flag->option &&
            (strcmp(flag->option->name, "preset") == 0 || strcmp(flag->option->name, "picture") == 0))
            start = flag->option->name;
        if (flag->field == field_named("curve")) cube = NULL;
        if (flag->field == field_named("cube")) cube = flag->text;
    }
    const es_world *world = NULL;
    if (start && !call->picture) ES_TRY(invocation_picture(call, start, &call->picture, error));
    ES_TRY(invocation_world(call, &world, error));
    ES_TRY(place_camera(call, error));
    print_notes(call->view);
    const char *horizon = invocation_text(call, "horizon");
    if (horizon) ES_TRY(es_view_load_file(call->view, call->host, ES_FILE_HORIZON, horizon, error));
    if (cube) ES_TRY(es_view_load_file(call->view, call->host, ES_FILE_CUBE, cube, error));
    return load_skyboxes(call, error);
}

es_status invocation_view(invocation *call, es_view **view, es_error *error) {
    if (!call->view) ES_TRY(open_view(call, error));
    *view = call->view;
    return ES_OK;
}

es_status invocation_view_with(invocation *call, const es_setting *more, int count, es_view **view,
                               es_error *error) {
    ES_TRY(invocation_view(call, view, error));
    es_setting *all = calloc((size_t)call->setting_count + count + 1, sizeof *all);
    if (!all) return es_out_of_memory(error);
    memcpy(all, call->settings, call->setting_count * sizeof *all);
    memcpy(all + call->setting_count, more, count * sizeof *all);
    const es_status status = start_over(call, all, call->setting_count + count, error);
    free(all);
    return status;
}

es_status invocation_level_view(invocation *call, es_view **view, es_error *error) {
    ES_TRY(invocation_view(call, view, error));
    if (!invocation_text(call, "terrain") && !invocation_text(call, "picture") &&
        !invocation_text(call, "preset"))
        es_view_level_ground(*view);
    return ES_OK;
}

es_status invocation_graphics(invocation *call, es_error *error) {
    return call->graphics ? ES_OK : es_headless_open(&call->graphics, error);
}

void invocation_release(invocation *call) {
    es_view_close(call->view);
    es_headless_close(call->graphics);
    es_world_close(call->world);
    es_native_host_close(call->host);
    invocation_forget_inputs(call);
    free(call->operand);
    free(call->picture);
    free(call->settings);
    free(call->flags);
}
