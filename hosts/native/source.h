/* One service as a host reaches it: from the cache where it can, and at the service's pace where it cannot.
 */
#ifndef ES_NATIVE_SOURCE_H
#define ES_NATIVE_SOURCE_H

#include <stdatomic.h>

#include "native/cache.h"
#include "native/download.h"

enum { MOST_AT_ONCE = 8 };

typedef struct source_lane {
    bool busy;
    es_service_key key;
    downloader *connection;
} source_lane;

typedef struct service_source {
    const es_service *service;
    char *address; /* NULL if there is none */
    char name[64]; /* in the cache: its id, "@" and a hash of its address */
    bool is_path;  /* the address names files, which are read where they lie */
    bool may_ask;
    atomic_bool tried, refuses; /* whether it will serve this program at all */
    long patience_s;
    disk_cache *cache;
    const es_host *host;

    pthread_mutex_t lock;
    pthread_cond_t lane_freed;
    source_lane lanes[MOST_AT_ONCE];
    double next_start_s, shunned_until_s; /* on the monotonic clock */
    download_result failure;              /* why it is shunned */
} service_source;

/* Takes over `address`, which is from malloc. */
void es_source_set_address(service_source *source, char *address);
void es_source_close(service_source *source);

/* A sound answer, for es_file_release: empty if the service has no such thing. A tile is also decoded into
 * `tile`, unless that is NULL. With `keep` it is asked for whether or not `may_ask` is set, and stays. */
es_status es_source_get(service_source *source, const char *key, bool keep, es_fetch *tile, es_bytes *file,
                        es_error *error);

/* Whether the cache has a fresh answer. */
bool es_source_has(const service_source *source, const char *key);

#endif
