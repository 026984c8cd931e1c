/* What a native host may ask of the services, and its cache of their answers. See docs/network.md.
 *
 * A host asks nothing of anyone unless EARTHSHINE_ONLINE=1 was set when it opened, or one of these says so.
 */
#ifndef EARTHSHINE_NETWORK_H
#define EARTHSHINE_NETWORK_H

#include "earthshine/services.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Call these two before the host's first world opens. */

/* Whether the built-in services may be asked. Offline, only what es_native_service_keep stored is used. */
ES_API void es_native_set_online(es_host *host, bool online);
/* Where the Earth's heights come from: an address or a path with {z}, {x} and {y}, a folder of z/x/y.png or
 * .webp, or the id of a built-in service. That one place is then asked, online or not. */
ES_API es_status es_native_set_tiles(es_host *host, const char *source, es_error *error);

/* Whether it would ask a service for what it lacks. */
ES_API bool es_native_may_ask(const es_host *host, const char *service);
/* The address that the host has for a service, with its {z}, {x} and {y}; NULL if it has none. */
ES_API const char *es_native_service_address(const es_host *host, const char *service);

/* One of a service's files, for es_file_release. With ES_OK it has no data if the host is offline and has not
 * kept it. */
ES_API es_status es_native_service_read(es_host *host, const char *service, const char *key, es_bytes *file,
                                        es_error *error);

/* Asks for these, online or not, and keeps them for use offline. `*found` counts those that the service has.
 * The host's `progress` is told. After a failure, those that came are kept. */
ES_API es_status es_native_service_keep(es_host *host, const char *service, const es_service_key *keys,
                                        int count, int *found, es_error *error);

typedef struct es_cache_use {
    int kept_files, recent_files;
    int64_t kept_bytes, recent_bytes;
} es_cache_use;

ES_API const char *es_native_cache_folder(const es_host *host);
ES_API int64_t es_native_cache_limit(const es_host *host);
ES_API es_cache_use es_native_cache_use(const es_host *host, const es_service *service);
ES_API es_status es_native_cache_clear(es_host *host, const es_service *service, es_error *error);

#ifdef __cplusplus
}
#endif

#endif
