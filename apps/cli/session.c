/* The world of an invocation, and its flags solved against that. */
#include <stdlib.h>
#include <string.h>

#include "api/view.h"
#include "astro/world.h"
#include "base/number.h"
#include "base/typed.h"
#include "earthshine/image.h"
#include "invocation.h"
#include "rig/solve.h"
#include "settings/fields.h"
#include "settings/files.h"
#include "settings/picture.h"
#include "text/orbit_choice.h"

/* The flags are not solved yet, so the time that picks the brightest is only roughly theirs. */
static es_status load_orbits(const invocation *call, es_error *error) {
    const char *path = invocation_text(call, "orbits_file");
    if (!path) return ES_OK;
    char mentions[4 * ES_FIELD_TEXT], name[ES_PHRASE_TEXT];
    es_instant at = es_world_time(call->world);
    es_format(mentions, sizeof mentions, "%s", call->operand ? call->operand : "");
    for (const given_flag *flag = call->flags; flag < call->flags + call->flag_count; flag++) {
        const char *key = flag->field ? es_field_name(flag->field) : flag->option->name;
        if (es_typed_word(&key, "time|date|from")) es_time_parse(call->host, flag->text, NULL, &at, NULL);
        if (es_typed_word(&key, "at|aim|target|object|picture"))
            es_format(mentions + strlen(mentions), sizeof mentions - strlen(mentions), " %s", flag->text);
    }
    es_format(name, sizeof name, "orbits-file %.200s", path);
    return es_blame(name, orbit_choice_load(call->world, path, mentions, at, error), error);
}

static es_status open_world(invocation *call, es_error *error) {
    ES_TRY(es_world_open(call->host, &call->world, error));
    es_world_set_seed(call->world, (uint64_t)call->request.settings.seed);
    ES_TRY(load_orbits(call, error));
    for (const given_flag *flag = call->flags; flag < call->flags + call->flag_count; flag++)
        if (flag->field == &es_fields[ES_KEY_EPHEMERIS])
            ES_TRY(es_world_load_ephemeris(call->world, call->host, flag->text, error));
    return ES_OK;
}

es_status invocation_world(invocation *call, const es_world **world, es_error *error) {
    if (!call->world) ES_TRY(open_world(call, error));
    *world = call->world;
    return ES_OK;
}

static es_status load_file(invocation *call, es_file_kind kind, const char *path, es_error *error) {
    if (!*path) return ES_OK;
    if (!call->files) ES_TRY(es_view_open(call->world, &call->files, error));
    return es_view_load_file(call->files, call->host, kind, path, error);
}

/* Once, since a pipe can be read only once. */
static es_status load_files(invocation *call, es_error *error) {
    const es_request *request = &call->request;
    if (call->files) return ES_OK;
    if (es_request_order(request, ES_KEY_CUBE) > es_request_order(request, ES_KEY_CURVE))
        ES_TRY(load_file(call, ES_FILE_CUBE, request->paths.cube, error));
    for (int slot = 0; slot < ES_SKYBOX_SLOTS; slot++)
        ES_TRY(load_file(call, slot, request->paths.skybox[slot], error));
    for (const given_flag *flag = call->flags; flag < call->flags + call->flag_count; flag++)
        if (flag->field == &es_fields[ES_KEY_DEM])
            ES_TRY(load_file(call, ES_FILE_HEIGHTS, flag->text, error));
    return ES_OK;
}

/* Leaves a picture's fields in `request`, over the viewer's fields of the flags. */
static es_status read_picture(const invocation *call, const char *name, const char *source,
                              es_request *request, es_error *error) {
    es_request_begin_picture(request, &call->request.settings);
    const char *preset = NULL;
    const es_status included = es_preset_text(source, &preset, error);
    if (strcmp(name, "preset") == 0)
        return included == ES_OK ? es_picture_open(preset, request, error) : included;

    char *text = NULL, what[ES_PHRASE_TEXT];
    es_status status = es_picture_load(source, &text, error);
    if (status == ES_OK || included == ES_OK) status = es_picture_open(text ? text : preset, request, error);
    free(text);
    es_format(what, sizeof what, strpbrk(source, "?={") ? "%s" : "%s %.200s", name, source);
    return es_blame(what, status, error);
}

static es_status solve(invocation *call, es_request *request, es_observatory *observatory, es_error *error) {
    const es_world *world = NULL;
    ES_TRY(invocation_world(call, &world, error));
    ES_TRY(load_files(call, error));
    if (call->files) {
        request->settings.display.cube = call->files->cube;
        request->settings.environment.skybox.images = call->files->skyboxes;
        request->settings.terrain.dem = call->files->picture.settings.terrain.dem;
    }
    ES_TRY(es_request_solve(request, world, observatory, error));
    for (char *rest = NULL, *line = strtok_r(request->notes, "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest))
        fprintf(stderr, "earthshine: %s\n", line);
    return ES_OK;
}

es_status invocation_picture(invocation *call, const char *name, const char *source,
                             es_observatory *observatory, es_error *error) {
    es_request *request = malloc(sizeof *request);
    if (!request) return es_out_of_memory(error);
    es_status status = read_picture(call, name, source, request, error);
    if (status == ES_OK) status = solve(call, request, observatory, error);
    free(request);
    return status;
}

/* The last --preset or --picture, or NULL. */
static const given_flag *starting_picture(const invocation *call) {
    const command_option *options = frame_options(call->command);
    for (const given_flag *flag = call->flags + call->flag_count; flag-- > call->flags;)
        if ((flag->option == options || flag->option == options + 1) && flag->option->value) return flag;
    return NULL;
}

/* Wherever the starting picture stands among the flags, they all change it. */
static es_status begin_from_picture(invocation *call, es_error *error) {
    const given_flag *start = starting_picture(call);
    if (!start) return ES_OK;
    ES_TRY(invocation_picture(call, start->option->name, start->text, &call->observatory, error));
    es_request_begin(&call->request, &call->observatory.settings, ES_SCOPE_HOST);
    for (const given_flag *flag = call->flags; flag < call->flags + call->flag_count; flag++)
        if (flag->field) ES_TRY(es_request_set(&call->request, flag->field->key, flag->text, error));
    return ES_OK;
}

static es_status check_files(const invocation *call, es_error *error) {
    const es_skybox *skybox = &call->observatory.settings.environment.skybox;
    ES_TRY(es_files_check(&call->observatory.settings, call->world, ES_FILE_SKYBOX, error));
    if (skybox->source != ES_SOURCE_SKYBOX || es_skybox_is_shown(skybox)) return ES_OK;
    return es_fail(
        error, ES_BAD_INPUT,
        "source: the skybox needs a file; give --skybox FILE.hdr or FILE.exr, or --source atmosphere");
}

es_status invocation_observatory(invocation *call, const es_observatory **observatory, es_error *error) {
    if (!call->solved) {
        ES_TRY(begin_from_picture(call, error));
        ES_TRY(solve(call, &call->request, &call->observatory, error));
        if (strcmp(call->command->name, "link") != 0) ES_TRY(check_files(call, error));
        call->solved = true;
    }
    *observatory = &call->observatory;
    return ES_OK;
}

es_status invocation_settings(invocation *call, es_settings **settings, es_error *error) {
    const es_observatory *observatory = NULL;
    *settings = &call->observatory.settings;
    return invocation_observatory(call, &observatory, error);
}

es_status invocation_lens(invocation *call, const es_settings **settings, es_error *error) {
    *settings = &call->request.settings;
    ES_TRY(begin_from_picture(call, error));
    return es_request_solve_lens(&call->request, error);
}

void invocation_release(invocation *call) {
    es_view_close(call->files);
    es_world_close(call->world);
    es_native_host_close(call->host);
    invocation_forget_inputs(call);
    free(call->operand);
    free(call->flags);
}
