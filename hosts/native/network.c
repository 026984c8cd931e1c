#include "native/network.h"

#include <glob.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "earthshine/fields.h"
#include "earthshine/native.h"
#include "native/source.h"

enum { USUAL_CACHE_MB = 2000, USUAL_PATIENCE_S = 15 };

struct native_network {
    disk_cache cache;
    bool online;
    const es_service *heights; /* the only source of them, if the user chose one */
    int count;
    service_source sources[];
};

static service_source *source_of(native_network *network, const char *id) {
    const es_service *service = es_service_named(id);
    return service ? &network->sources[service - es_service_at(0)] : NULL;
}

static void apply_choices(native_network *network) {
    for (service_source *source = network->sources; source < network->sources + network->count; source++)
        source->may_ask = network->online || source->service == network->heights;
}

static es_status read_variable(es_field_info like, double *value, es_error *error) {
    const char *text = getenv(like.key);
    like.size = sizeof like;
    return text && *text ? es_read_value(&like, text, value, error) : ES_OK;
}

static bool is_url(const char *text) {
    return strncasecmp(text, "http://", 7) == 0 || strncasecmp(text, "https://", 8) == 0;
}

/* A mirror has each service under its id, and each answer under its key. */
static es_status set_address(service_source *source, const char *mirror, es_error *error) {
    const es_service *service = source->service;
    char *address = NULL;
    if (!service->address) return ES_OK;
    if (!mirror || !*mirror)
        address = strdup(service->address);
    else if (!is_url(mirror))
        return es_fail(error, ES_BAD_INPUT,
                       "EARTHSHINE_MIRROR: give an address that begins with http:// or https://");
    else if (asprintf(&address, "%s%s%s/{key}", mirror, mirror[strlen(mirror) - 1] == '/' ? "" : "/",
                      service->id) < 0)
        address = NULL;
    es_source_set_address(source, address);
    return address ? ES_OK : es_out_of_memory(error);
}

es_status es_network_open(const es_host *host, native_network **opened, es_error *error) {
    double online = 0, cache_mb = USUAL_CACHE_MB, patience_s = USUAL_PATIENCE_S;
    ES_TRY(
        read_variable((es_field_info){.key = "EARTHSHINE_ONLINE", .type = ES_FIELD_SWITCH}, &online, error));
    ES_TRY(read_variable((es_field_info){.key = "EARTHSHINE_CACHE_MB", .type = ES_FIELD_NUMBER, .high = 1e7},
                         &cache_mb, error));
    ES_TRY(read_variable(
        (es_field_info){.key = "EARTHSHINE_PATIENCE_S", .type = ES_FIELD_INTEGER, .low = 1, .high = 3600},
        &patience_s, error));
    int count = 0;
    while (es_service_at(count)) count++;
    native_network *network = *opened = calloc(1, sizeof *network + count * sizeof *network->sources);
    if (!network) return es_out_of_memory(error);
    es_cache_open(&network->cache, (int64_t)(cache_mb * 1e6));
    for (; network->count < count; network->count++) {
        service_source *source = &network->sources[network->count];
        *source = (service_source){.service = es_service_at(network->count),
                                   .patience_s = (long)patience_s,
                                   .cache = &network->cache,
                                   .host = host,
                                   .lock = PTHREAD_MUTEX_INITIALIZER,
                                   .lane_freed = PTHREAD_COND_INITIALIZER};
        ES_TRY(set_address(source, getenv("EARTHSHINE_MIRROR"), error));
    }
    network->online = online != 0;
    apply_choices(network);
    return ES_OK;
}

void es_network_close(native_network *network) {
    for (int index = 0; network && index < network->count; index++) es_source_close(&network->sources[index]);
    free(network);
}

void es_native_set_online(es_host *host, bool online) {
    native_network *network = es_network_of(host->user);
    network->online = online;
    apply_choices(network);
}

static bool is_folder(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && S_ISDIR(about.st_mode);
}

/* Whether any file fits the pattern, so that a slip in it is not taken for a world with no tiles. */
static bool has_tiles(const char *pattern) {
    char escaped[ES_SERVICE_ADDRESS_TEXT], wild[ES_SERVICE_ADDRESS_TEXT], *end = escaped;
    for (; *pattern && end + 2 < escaped + sizeof escaped; *end++ = *pattern++)
        if (strchr("*?[\\", *pattern)) *end++ = '\\';
    *end = '\0';
    bool any = false;
    for (int level = 0; !any && level <= es_service_named(ES_OWN_TILES)->last_level; level++) {
        es_service_key key;
        glob_t found = {0};
        snprintf(key, sizeof key, "%d/*/*", level);
        any = es_service_address(escaped, key, wild) && glob(wild, GLOB_NOSORT, NULL, &found) == 0;
        globfree(&found);
    }
    return any;
}

static es_status pattern_of(const char *text, char pattern[PATH_MAX], es_error *error) {
    const char *path = strncmp(text, "file://", 7) == 0 ? text + 7 : text;
    if (is_folder(path)) {
        snprintf(pattern, PATH_MAX, "%s/{z}/{x}/{y}.png", path);
        if (!has_tiles(pattern)) snprintf(pattern, PATH_MAX, "%s/{z}/{x}/{y}.webp", path);
    } else if (snprintf(pattern, PATH_MAX, "%s", path) > PATH_MAX / 2 || !strstr(path, "{z}") ||
               !strstr(path, "{x}") || !strstr(path, "{y}") || (strstr(path, "://") && !is_url(path))) {
        return es_fail(
            error, ES_BAD_INPUT,
            "tiles: \"%.200s\" is not accepted; give an http address or a path with {z}, {x} and {y} "
            "in it, a folder of such tiles, mapterhorn or aws",
            text);
    }
    if (is_url(pattern) || has_tiles(pattern)) return ES_OK;
    return es_fail(error, ES_BAD_INPUT,
                   "tiles: no file is named like %.800s, and an address begins with http://", pattern);
}

es_status es_native_set_tiles(es_host *host, const char *text, es_error *error) {
    native_network *network = es_network_of(host->user);
    service_source *source = source_of(network, text);
    if (!source || !source->service->address || source->service->format != ES_SERVICE_TERRARIUM) {
        char pattern[PATH_MAX];
        ES_TRY(pattern_of(text, pattern, error));
        char *address = strdup(pattern);
        if (!address) return es_out_of_memory(error);
        source = source_of(network, ES_OWN_TILES);
        source->is_path = !is_url(address);
        es_source_set_address(source, address);
    }
    network->heights = source->service;
    apply_choices(network);
    return ES_OK;
}

/* Mapterhorn is reported to refuse some programs that are not browsers. Its top tile, which tells it nothing
 * of the site, shows whether it refuses this one; then the next service takes its place for the whole run. */
static bool gives_way(service_source *source) {
    const es_service *next = es_service_at((int)(source->service - es_service_at(0)) + 1);
    if (!next || next->format != ES_SERVICE_TERRARIUM || !source->may_ask) return false;
    if (!atomic_exchange(&source->tried, true)) {
        es_bytes file;
        source->refuses = es_source_get(source, "0/0/0", false, NULL, &file, NULL) != ES_OK &&
                          source->failure.http_status == 403;
        es_file_release(file);
    }
    if (!source->refuses) return false;
    char message[256];
    snprintf(message, sizeof message, "%s refuses this program, so %s come from %s", source->service->owner,
             next->gives, next->owner);
    if (source->host->warn) source->host->warn(source->host->user, message);
    return true;
}

bool es_network_offers(void *user, const char *service) {
    native_network *network = es_network_of(user);
    service_source *source = source_of(network, service);
    if (!source || !source->address) return false;
    if (network->heights && source->service->format == ES_SERVICE_TERRARIUM)
        return source->service == network->heights;
    if (source->service->format == ES_SERVICE_TERRARIUM && gives_way(source)) return false;
    return source->may_ask || es_cache_has_source(&network->cache, CACHE_KEPT, source->name);
}

bool es_native_may_ask(const es_host *host, const char *service) {
    const service_source *source = source_of(es_network_of(host->user), service);
    return source && source->address && source->may_ask;
}

const char *es_native_service_address(const es_host *host, const char *service) {
    const service_source *source = source_of(es_network_of(host->user), service);
    return source ? source->address : NULL;
}

static es_status no_such_service(const char *id, es_error *error) {
    return es_fail(error, ES_BAD_INPUT, "\"%.80s\" is no service", id);
}

es_status es_native_service_read(es_host *host, const char *service, const char *key, es_bytes *file,
                                 es_error *error) {
    service_source *source = source_of(es_network_of(host->user), service);
    return source ? es_source_get(source, key, false, NULL, file, error) : no_such_service(service, error);
}

es_status es_network_fetch(void *user, es_fetch *request, es_error *error) {
    service_source *source = source_of(es_network_of(user), request->service);
    if (!source) return no_such_service(request->service, error);
    const bool is_tile = source->service->format != ES_SERVICE_FILE;
    es_bytes file;
    request->filled = 0;
    ES_TRY(es_source_get(source, request->key, false, is_tile ? request : NULL, &file, error));
    const bool fits = is_tile || file.size <= request->room;
    if (!is_tile && fits && file.size) memcpy(request->into, file.data, request->filled = file.size);
    es_file_release(file);
    return fits ? ES_OK
                : es_fail(error, ES_IO, "%s sent more than there is room for", source->service->owner);
}

typedef struct batch {
    service_source *source;
    const es_service_key *keys;
    int count;
    bool keep;
    pthread_t caller;
    atomic_int next, done, found;
    atomic_bool failed;
    es_error failure; /* the first */
} batch;

static void *work_through(void *argument) {
    batch *work = argument;
    const es_host *host = work->source->host;
    for (int index = work->next++; index < work->count && !work->failed; index = work->next++) {
        es_bytes file;
        es_error error;
        if (!work->keep && es_source_has(work->source, work->keys[index])) continue;
        if (es_source_get(work->source, work->keys[index], work->keep, NULL, &file, &error) != ES_OK &&
            !atomic_exchange(&work->failed, true))
            work->failure = error;
        work->found += file.size > 0;
        es_file_release(file);
        work->done++;
        if (work->keep && host->progress && pthread_equal(pthread_self(), work->caller))
            host->progress(host->user, "files", work->done, work->count);
    }
    return NULL;
}

static void run_batch(batch *work) {
    pthread_t threads[MOST_AT_ONCE];
    int started = 0;
    work->caller = pthread_self();
    while (started + 1 < work->source->service->at_once && started + 1 < work->count &&
           started < MOST_AT_ONCE && pthread_create(&threads[started], NULL, work_through, work) == 0)
        started++;
    work_through(work);
    while (started > 0) pthread_join(threads[--started], NULL);
}

/* They wait in the cache. A failure is left for whoever comes to need them. */
void es_network_expect(void *user, const char *service, const es_service_key *keys, int count) {
    service_source *source = source_of(es_network_of(user), service);
    if (source && source->may_ask && !source->is_path)
        run_batch(&(batch){.source = source, .keys = keys, .count = count});
}

es_status es_native_service_keep(es_host *host, const char *service, const es_service_key *keys, int count,
                                 int *found, es_error *error) {
    batch work = {source_of(es_network_of(host->user), service), keys, count, .keep = true};
    if (!work.source) return no_such_service(service, error);
    if (work.source->is_path)
        return es_fail(error, ES_BAD_INPUT, "tiles: files on this machine need no fetching");
    run_batch(&work);
    *found = work.found;
    return work.failed ? es_fail(error, work.failure.status, "%s", work.failure.message) : ES_OK;
}

const char *es_native_cache_folder(const es_host *host) {
    return es_network_of(host->user)->cache.folder;
}

int64_t es_native_cache_limit(const es_host *host) {
    return es_network_of(host->user)->cache.most_bytes;
}

es_cache_use es_native_cache_use(const es_host *host, const es_service *service) {
    return es_cache_measure(&es_network_of(host->user)->cache, service->id);
}

es_status es_native_cache_clear(es_host *host, const es_service *service, es_error *error) {
    return es_cache_clear(&es_network_of(host->user)->cache, service->id, error);
}
