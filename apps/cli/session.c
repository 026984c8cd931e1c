/* The world of an invocation, and its flags solved against that. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "astro/world.h"
#include "base/number.h"
#include "base/typed.h"
#include "camera/cube.h"
#include "image/picture_file.h"
#include "image/skybox_file.h"
#include "invocation.h"
#include "rig/solve.h"
#include "settings/fields.h"
#include "settings/picture.h"
#include "text/orbit_choice.h"

static es_status map_users_file(const char *name, const char *path, es_bytes *bytes, es_error *error) {
    if (native_map_file(path, bytes)) return ES_OK;
    return es_fail(error, ES_BAD_INPUT, "%s: cannot read %s: %s", name, path, strerror(errno));
}

/* The flags are not solved yet, so the time that picks the brightest is only roughly theirs. */
static es_status load_orbits(const invocation *call, es_error *error) {
    const char *path = invocation_text(call, "orbits_file");
    if (!path) return ES_OK;
    char mentions[4 * ES_FIELD_TEXT], name[ES_PHRASE_TEXT];
    es_instant at = es_world_time(call->world);
    es_format(mentions, sizeof mentions, "%s", call->operand ? call->operand : "");
    for (const given_flag *flag = call->flags; flag < call->flags + call->flag_count; flag++) {
        const char *key = flag->field ? es_field_name(flag->field) : flag->option->name;
        if (es_typed_word(&key, "time|date|from"))
            es_time_parse(&call->native.host, flag->text, NULL, &at, NULL);
        if (es_typed_word(&key, "at|aim|target|object|picture"))
            es_format(mentions + strlen(mentions), sizeof mentions - strlen(mentions), " %s", flag->text);
    }
    es_format(name, sizeof name, "orbits-file %.200s", path);
    return es_blame(name, orbit_choice_load(call->world, path, mentions, at, error), error);
}

static es_status open_world(invocation *call, es_error *error) {
    ES_TRY(es_world_open(&call->native.host, &call->world, error));
    es_world_set_seed(call->world, (uint64_t)call->request.settings.seed);
    ES_TRY(load_orbits(call, error));
    const char *ephemeris = invocation_text(call, "ephemeris");
    if (!ephemeris) return ES_OK;
    ES_TRY(map_users_file("ephemeris", ephemeris, &call->ephemeris, error));
    return es_blame(ephemeris, es_world_use_ephemeris(call->world, call->ephemeris, error), error);
}

es_status invocation_world(invocation *call, const es_world **world, es_error *error) {
    if (!call->world) ES_TRY(open_world(call, error));
    *world = call->world;
    return ES_OK;
}

static es_status load_cube(invocation *call, es_error *error) {
    if (call->cube ||
        es_request_order(&call->request, ES_KEY_CUBE) <= es_request_order(&call->request, ES_KEY_CURVE))
        return ES_OK;
    const char *path = call->request.paths.cube;
    es_bytes bytes;
    ES_TRY(map_users_file("curve", path, &bytes, error));
    const es_status status = es_cube_parse(path, (const char *)bytes.data, bytes.size, &call->cube, error);
    native_unmap_file(bytes);
    return status;
}

static es_status load_heights(invocation *call, es_error *error) {
    if (call->heights.count) return ES_OK;
    for (const given_flag *flag = call->flags; flag < call->flags + call->flag_count; flag++)
        if (flag->field == &es_fields[ES_KEY_DEM]) ES_TRY(dem_files_add(&call->heights, flag->text, error));
    return ES_OK;
}

static es_status load_skyboxes(invocation *call, es_skybox *skybox, es_error *error) {
    skybox->images = call->skyboxes;
    for (int slot = 0; slot < ES_SKYBOX_SLOTS; slot++) {
        const char *path = call->request.paths.skybox[slot];
        if (!*path || call->skyboxes[slot].texels) continue;
        es_bytes bytes;
        ES_TRY(map_users_file("skybox", path, &bytes, error));
        const es_status status = skybox_file_read(&call->skyboxes[slot], bytes, error);
        native_unmap_file(bytes);
        ES_TRY(es_blame("skybox", es_blame(path, status, error), error));
    }
    if (skybox->source != ES_SOURCE_SKYBOX || es_skybox_is_shown(skybox)) return ES_OK;
    return es_fail(error, ES_BAD_INPUT,
                   "source: the skybox needs a file; give --skybox FILE.hdr or FILE.exr");
}

/* The caller frees `*text`. */
static es_status read_picture_text(const char *source, char **text, es_error *error) {
    picture_format format;
    es_bytes bytes;
    if (!native_map_file(source, &bytes)) {
        if (!strpbrk(source, "?={"))
            return es_fail(error, ES_BAD_INPUT, "it is no link, and as a file: %s", strerror(errno));
        *text = strdup(source);
        return *text ? ES_OK : es_out_of_memory(error);
    }
    const bool is_image = picture_format_of(source, &format, NULL) == ES_OK;
    const size_t size = bytes.size > ES_MOST_PICTURE_BYTES ? ES_MOST_PICTURE_BYTES + 1 : bytes.size;
    const bool is_text = is_image || size == 0 || !memchr(bytes.data, 0, size);
    if (!is_image && is_text) *text = strndup(size ? (const char *)bytes.data : "", size);
    native_unmap_file(bytes);
    if (is_image) return picture_file_link(source, text, error);
    if (!is_text)
        return es_fail(error, ES_BAD_INPUT, "this is not UTF-8 text; save the picture's JSON as UTF-8");
    return *text ? ES_OK : es_out_of_memory(error);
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
    es_status status = read_picture_text(source, &text, error);
    if (status == ES_OK || included == ES_OK) status = es_picture_open(text ? text : preset, request, error);
    free(text);
    es_format(what, sizeof what, strpbrk(source, "?={") ? "%s" : "%s %.200s", name, source);
    return es_blame(what, status, error);
}

static es_status solve(invocation *call, es_request *request, es_observatory *observatory, es_error *error) {
    const es_world *world = NULL;
    ES_TRY(invocation_world(call, &world, error));
    ES_TRY(load_cube(call, error));
    request->settings.display.cube = call->cube;
    if (request == &call->request) ES_TRY(load_skyboxes(call, &request->settings.environment.skybox, error));
    ES_TRY(load_heights(call, error));
    request->settings.terrain.dem = call->heights.count ? &call->heights.dem : NULL;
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

es_status invocation_observatory(invocation *call, const es_observatory **observatory, es_error *error) {
    if (!call->solved) {
        ES_TRY(begin_from_picture(call, error));
        ES_TRY(solve(call, &call->request, &call->observatory, error));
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
    if (call->world) es_world_close(call->world);
    if (call->ephemeris.data) native_unmap_file(call->ephemeris);
    native_host_close(&call->native);
    dem_files_close(&call->heights);
    free(call->cube);
    for (int slot = 0; slot < ES_SKYBOX_SLOTS; slot++) es_skybox_image_clear(&call->skyboxes[slot]);
    invocation_forget_inputs(call);
    free(call->operand);
    free(call->flags);
}
