#include "image/height_files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "image/archive.h"
#include "image/geotiff.h"
#include "native/input_file.h"
#include "native/native.h"

typedef struct loading {
    es_view *view;
    es_host *host;
    int taken;       /* files of heights */
    bool among_many; /* in a folder or a zip, where other kinds of file may lie too */
} loading;

static bool ends_with(const char *name, const char *end) {
    return strlen(name) >= strlen(end) && strcasecmp(name + strlen(name) - strlen(end), end) == 0;
}

/* ASTER, ALOS and Copernicus ship masks and counts beside their heights, on the same grid. */
static bool is_named_as_heights(const char *name) {
    static const char *const COMPANIONS[] = {"_num.tif", "_msk.tif", "_stk.tif", "_edm.tif",
                                             "_flm.tif", "_hem.tif", "_wbm.tif"};
    for (int index = 0; index < ES_COUNT(COMPANIONS); index++)
        if (ends_with(name, COMPANIONS[index])) return false;
    return name[0] != '.' && (ends_with(name, ".hgt") || ends_with(name, ".tif") || ends_with(name, ".tiff"));
}

int es_may_hold_heights(const struct dirent *entry) {
    char name[sizeof entry->d_name];
    snprintf(name, sizeof name, "%s", entry->d_name);
    if (ends_with(name, ".gz")) *strrchr(name, '.') = '\0';
    return is_named_as_heights(name) || (name[0] != '.' && ends_with(entry->d_name, ".zip"));
}

static void warn(const loading *work, const char *name, const char *what) {
    char message[1400];
    snprintf(message, sizeof message, "dem: %.200s: %s", name, what);
    if (work->host->warn) work->host->warn(work->host->user, message);
}

static es_status take_geotiff(loading *work, const char *name, es_bytes file, es_error *error) {
    es_error cause;
    geotiff *read = malloc(sizeof *read);
    if (!read) return es_out_of_memory(error);
    es_status status = es_geotiff_read(file, read, &cause);
    if (status == ES_OK) {
        const es_height_raster raster = {sizeof raster,           read->width, read->height, read->metres,
                                         &read->degrees[0][0][0], name,        file};
        if (read->feet_assumed)
            warn(work, name, "its heights have no unit, and are taken to be in feet as its map is");
        status = es_view_add_height_raster(work->view, &raster, error);
        work->taken++;
    } else if (read->foreign && work->among_many) {
        es_describe(&cause, status, "%s, so it is left out", cause.message);
        warn(work, name, cause.message);
        status = ES_OK;
    } else {
        es_describe(error, status, "dem: %.200s: %s", name, cause.message);
    }
    free(read->metres);
    free(read);
    return status;
}

static es_status take_unpacked(void *user, const char *name, es_bytes file, es_error *error) {
    loading *work = user;
    const bool is_tiff = es_is_tiff(file);
    const es_status status =
        is_tiff ? take_geotiff(work, name, file, error) : es_view_add_heights(work->view, name, file, error);
    if (is_tiff || status != ES_OK) {
        es_file_release(file);
        return status;
    }
    work->taken++;
    return es_native_keep(work->host, file, error);
}

static es_status take(loading *work, const char *name, es_bytes file, es_error *error) {
    if (!es_is_archive(file)) return take_unpacked(work, name, file, error);
    work->among_many |= file.data[0] == 'P';
    es_error cause;
    const es_status status =
        es_archive_read(file, name, &(archive_reader){is_named_as_heights, take_unpacked, work}, &cause);
    es_file_release(file);
    if (status == ES_OK) return ES_OK;
    const char *message = cause.message + (strncmp(cause.message, "dem: ", 5) == 0 ? 5 : 0);
    return es_fail(error, status, "dem: %.200s: %s", name, message);
}

/* `name` may be NULL, to take the path's. */
static es_status load(loading *work, const char *name, const char *path, es_error *error) {
    char found[PATH_MAX];
    es_bytes file;
    ES_TRY(es_blame("dem", es_file_read(path, &file, error), error));
    return take(work, name ? name : es_file_name(path, found), file, error);
}

/* Only an SRTM tile's name says where it lies, and a pipe has none, so "N47E015=/dev/stdin" gives it one. */
static es_status load_file(loading *work, const char *path, es_error *error) {
    char corner[sizeof "N47E015"], name[sizeof "N47E015.hgt"];
    int length = 0;
    if (sscanf(path, "%7[NSEWnsew0-9]=%n", corner, &length) != 1 || !length)
        return load(work, NULL, path, error);
    snprintf(name, sizeof name, "%s.hgt", corner);
    return load(work, name, path + length, error);
}

static es_status check_taken(const loading *work, const char *name, es_error *error) {
    if (work->taken) return ES_OK;
    return es_fail(error, ES_BAD_INPUT, "dem: %s holds no .hgt tiles and no GeoTIFFs of heights", name);
}

es_status es_load_heights(es_view *view, es_host *host, const char *path, es_error *error) {
    struct dirent **entries = NULL;
    const int count = scandir(path, &entries, es_may_hold_heights, alphasort);
    loading work = {view, host, .among_many = count >= 0};
    es_status status = count < 0 ? load_file(&work, path, error) : ES_OK;
    for (int index = 0; index < count; index++) {
        char file[PATH_MAX];
        snprintf(file, sizeof file, "%s/%s", path, entries[index]->d_name);
        if (status == ES_OK) status = load(&work, NULL, file, error);
        free(entries[index]);
    }
    free((void *)entries);
    return status == ES_OK ? check_taken(&work, path, error) : status;
}

es_status es_take_heights(es_view *view, es_host *host, const char *name, es_bytes file, es_error *error) {
    loading work = {view, .host = host};
    ES_TRY(take(&work, name, file, error));
    return check_taken(&work, name, error);
}
