/* A view's files by path. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "image/codec.h"
#include "image/exr.h"
#include "image/height_files.h"
#include "native/input_file.h"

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

static es_status load(es_view *view, es_file_kind kind, const char *path, es_error *error) {
    static const char *const FLAGS[] = {"skybox", "skybox", "curve", "dem", [ES_FILE_HORIZON] = "horizon"};
    char found[PATH_MAX];
    es_bytes file;
    ES_TRY(es_blame(FLAGS[kind], es_file_read(path, &file, error), error));
    const char *name = es_file_name(path, found);
    const es_status status =
        (kind <= ES_FILE_SECOND_SKYBOX ? read_skybox : es_view_read_file)(view, kind, name, file, error);
    es_file_release(file);
    return status;
}

es_status es_view_load_file(es_view *view, es_host *host, es_file_kind kind, const char *path,
                            es_error *error) {
    if ((unsigned)kind > ES_FILE_HEIGHTS && kind != ES_FILE_HORIZON)
        return es_fail(error, ES_BAD_INPUT,
                       "%s: a view takes only skyboxes, a .cube table, heights and a horizon", path);
    return kind == ES_FILE_HEIGHTS ? es_load_heights(view, host, path, error) : load(view, kind, path, error);
}
