/* A view's files by path. */
#include <dirent.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "image/codec.h"
#include "image/exr.h"
#include "native/input_file.h"
#include "native/native.h"

static es_status decode_skybox(es_bytes file, es_skybox_pixels *skybox, es_error *error) {
    if (es_codec_of(file) == &es_exr_codec) return es_exr_read_skybox(file, skybox, error);
    return es_fail(error, ES_BAD_INPUT, "this is neither an OpenEXR (.exr) nor a Radiance (.hdr) picture");
}

/* The engine reads Radiance files itself. */
static es_status read_skybox(es_view *view, es_file_kind kind, const char *name, es_bytes file,
                             es_error *error) {
    if (es_codec_of(file) == &es_hdr_codec) return es_view_read_file(view, kind, name, file, error);
    es_skybox_pixels skybox = {.size = sizeof skybox, .name = name, .file = file};
    es_status status = es_blame("skybox", es_blame(name, decode_skybox(file, &skybox, error), error), error);
    if (status == ES_OK)
        status = es_view_set_skybox_pixels(view, kind == ES_FILE_SECOND_SKYBOX, &skybox, error);
    free((void *)skybox.rgb);
    return status;
}

/* `name` may be NULL, to take the path's. */
static es_status load(es_view *view, es_host *host, es_file_kind kind, const char *name, const char *path,
                      es_error *error) {
    static const char *const FLAGS[] = {"skybox", "skybox", "curve", "dem", [ES_FILE_HORIZON] = "horizon"};
    char found[PATH_MAX];
    es_bytes file;
    ES_TRY(es_blame(FLAGS[kind], es_file_read(path, &file, error), error));
    if (!name) name = es_file_name(path, found);
    if (kind == ES_FILE_HEIGHTS) {
        ES_TRY(es_native_keep(host, file, error));
        return es_view_read_file(view, kind, name, file, error);
    }
    const es_status status =
        (kind <= ES_FILE_SECOND_SKYBOX ? read_skybox : es_view_read_file)(view, kind, name, file, error);
    es_file_release(file);
    return status;
}

static int is_tile(const struct dirent *entry) {
    const char *extension = strrchr(entry->d_name, '.');
    return entry->d_name[0] != '.' && extension && strcasecmp(extension, ".hgt") == 0;
}

/* Only a tile's name says where it lies, and a pipe has none, so "N47E015=/dev/stdin" gives it one. */
static es_status load_tile(es_view *view, es_host *host, const char *path, es_error *error) {
    char corner[sizeof "N47E015"], name[sizeof "N47E015.hgt"];
    int length = 0;
    if (sscanf(path, "%7[NSEWnsew0-9]=%n", corner, &length) != 1 || !length)
        return load(view, host, ES_FILE_HEIGHTS, NULL, path, error);
    snprintf(name, sizeof name, "%s.hgt", corner);
    return load(view, host, ES_FILE_HEIGHTS, name, path + length, error);
}

static es_status load_heights(es_view *view, es_host *host, const char *path, es_error *error) {
    struct dirent **entries = NULL;
    const int count = scandir(path, &entries, is_tile, alphasort);
    if (count < 0) return load_tile(view, host, path, error);
    es_status status =
        count ? ES_OK
              : es_fail(error, ES_BAD_INPUT, "dem: %s holds no .hgt tiles; unzip any that are zipped", path);
    for (int index = 0; index < count; index++) {
        char tile[PATH_MAX];
        snprintf(tile, sizeof tile, "%s/%s", path, entries[index]->d_name);
        if (status == ES_OK) status = load(view, host, ES_FILE_HEIGHTS, NULL, tile, error);
        free(entries[index]);
    }
    free(entries);
    return status;
}

es_status es_view_load_file(es_view *view, es_host *host, es_file_kind kind, const char *path,
                            es_error *error) {
    if ((unsigned)kind > ES_FILE_HEIGHTS && kind != ES_FILE_HORIZON)
        return es_fail(error, ES_BAD_INPUT,
                       "%s: a view takes only skyboxes, a .cube table, heights and a horizon", path);
    return kind == ES_FILE_HEIGHTS ? load_heights(view, host, path, error)
                                   : load(view, host, kind, NULL, path, error);
}
