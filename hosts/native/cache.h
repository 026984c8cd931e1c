/* The services' answers on disk, as FOLDER/SHELF/SOURCE/KEY. Each file is written whole or not at all, so any
 * number of threads and processes may share them. An empty file says that the service has no such thing. */
#ifndef ES_NATIVE_CACHE_H
#define ES_NATIVE_CACHE_H

#include <limits.h>
#include <pthread.h>

#include "earthshine/network.h"

typedef enum cache_shelf {
    CACHE_KEPT,   /* what the user fetched: it stays until it is cleared */
    CACHE_RECENT, /* what was asked for in passing: the least recently used makes way */
    CACHE_PAUSES, /* empty files, dated when a service may next be asked */
} cache_shelf;

typedef struct disk_cache {
    char folder[PATH_MAX]; /* empty if the user has no home */
    int64_t most_bytes;
    int64_t bytes; /* as last counted, with what this process has added; -1 before that */
    pthread_mutex_t lock;
} disk_cache;

typedef struct cache_entry {
    cache_shelf shelf;
    const char *source, *key;
} cache_entry;

/* Touches no file. */
void es_cache_open(disk_cache *cache, int64_t most_bytes);

bool es_cache_has_source(const disk_cache *cache, cache_shelf shelf, const char *source);
/* False if it is not there. `file` is for es_file_release, and may be NULL. */
bool es_cache_read(const disk_cache *cache, cache_entry entry, es_bytes *file, double *age_s);
/* Dates it `age_s` ago. ES_IO if it cannot be written, or if what is kept leaves no room. */
es_status es_cache_write(disk_cache *cache, cache_entry entry, es_bytes file, double age_s, es_error *error);
void es_cache_remove(const disk_cache *cache, cache_entry entry);

/* Of one service, from any address. */
es_cache_use es_cache_measure(const disk_cache *cache, const char *service);
es_status es_cache_clear(disk_cache *cache, const char *service, es_error *error);

#endif
