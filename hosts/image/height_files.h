/* A user's heights by path: SRTM tiles and GeoTIFFs, alone, packed or in a folder. */
#ifndef ES_IMAGE_HEIGHT_FILES_H
#define ES_IMAGE_HEIGHT_FILES_H

#include <dirent.h>

#include "earthshine/files.h"

es_status es_load_heights(es_view *view, es_host *host, const char *path, es_error *error);

/* One file of any of those kinds, which it takes over from es_file_read. */
es_status es_take_heights(es_view *view, es_host *host, const char *name, es_bytes file, es_error *error);

/* For scandir: the files of a folder that may hold heights. */
int es_may_hold_heights(const struct dirent *entry);

#endif
