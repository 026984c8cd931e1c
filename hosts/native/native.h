/* The es_host of a program with a file system. Safe to share between threads. */
#ifndef ES_NATIVE_NATIVE_H
#define ES_NATIVE_NATIVE_H

#include <limits.h>
#include <pthread.h>
#include <stdbool.h>

#include "earthshine/host.h"
#include "earthshine/status.h"

/* It must stay where it is while open, and outlive every world that uses it. */
typedef struct native_host {
    es_host host;
    char pack_folder[PATH_MAX];

    pthread_mutex_t lock;
    struct native_entry *files, *warnings;
} native_host;

/* The pack is in `data_folder` if that is not NULL, else in $EARTHSHINE_DATA, else with the program. Nothing
 * is read yet, so a command that needs no pack works without one. Each warning goes to stderr once. */
void native_host_open(native_host *native, const char *data_folder);
void native_host_close(native_host *native);

/* Where something that comes with the program is ("pack", "web"): beside it in a build folder, and under
 * share/earthshine once installed. */
void native_resource_path(const char *name, char path[PATH_MAX]);

/* A whole file, read-only. Sets errno on failure. */
bool native_map_file(const char *path, es_bytes *bytes);
void native_unmap_file(es_bytes bytes);

#endif
