#include "native/dem_files.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/number.h"
#include "native/native.h"

static es_status add_tile(dem_files *files, const char *path, es_error *error) {
    if (files->count == ES_MOST_DEM_TILES)
        return es_fail(error, ES_BAD_INPUT, "dem: %s is one tile too many; give up to %d", path,
                       ES_MOST_DEM_TILES);
    es_bytes *bytes = &files->mapped[files->count];
    if (!native_map_file(path, bytes))
        return es_fail(error, ES_BAD_INPUT, "dem: cannot read %s: %s", path, strerror(errno));
    files->count++;
    return es_dem_add(&files->dem, path, *bytes, error);
}

static int is_tile(const struct dirent *entry) {
    const char *extension = strrchr(entry->d_name, '.');
    return entry->d_name[0] != '.' && extension && strcasecmp(extension, ".hgt") == 0;
}

es_status dem_files_add(dem_files *files, const char *path, es_error *error) {
    struct dirent **entries = NULL;
    const int count = scandir(path, &entries, is_tile, alphasort);
    if (count < 0) return add_tile(files, path, error);
    es_status status =
        count ? ES_OK
              : es_fail(error, ES_BAD_INPUT, "dem: %s holds no .hgt tiles; unzip any that are zipped", path);
    for (int i = 0; i < count; i++) {
        char tile[PATH_MAX];
        es_format(tile, sizeof tile, "%s/%s", path, entries[i]->d_name);
        if (status == ES_OK) status = add_tile(files, tile, error);
        free(entries[i]);
    }
    free(entries);
    return status;
}

void dem_files_close(dem_files *files) {
    for (int i = 0; i < files->count; i++) native_unmap_file(files->mapped[i]);
    files->count = files->dem.count = 0;
}
