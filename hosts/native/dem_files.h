/* A user's SRTM tiles, mapped from their files. */
#ifndef ES_NATIVE_DEM_FILES_H
#define ES_NATIVE_DEM_FILES_H

#include "terrain/dem.h"

/* Zero is an empty one. */
typedef struct dem_files {
    es_dem dem;
    int count;
    es_bytes mapped[ES_MOST_DEM_TILES];
} dem_files;

/* `path` is a .hgt tile, or a folder of them. */
es_status dem_files_add(dem_files *files, const char *path, es_error *error);
void dem_files_close(dem_files *files);

#endif
