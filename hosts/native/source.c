#include "native/source.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "earthshine/native.h"
#include "native/decode.h"

enum {
    MOST_TILE_BYTES = 8 << 20,
    MOST_TRIES = 3,
    LONGEST_WAIT_S = 5, /* for a service that says it is busy */
    LONGEST_PAUSE_S = 86400,
    SHUN_S = 20, /* after a failure, so that a stalled service is waited for once and not for every tile */
};
static const char WHOLE_SERVICE[] = "all";

void es_source_set_address(service_source *source, char *address) {
    uint64_t hash = 0xcbf29ce484222325U; /* FNV-1a */
    for (const char *letter = address; letter && *letter; letter++)
        hash = (hash ^ (unsigned char)*letter) * 0x100000001b3U;
    free(source->address);
    source->address = address;
    snprintf(source->name, sizeof source->name, "%s@%016" PRIx64, source->service->id, hash);
}

void es_source_close(service_source *source) {
    for (int lane = 0; lane < MOST_AT_ONCE; lane++) es_downloader_close(source->lanes[lane].connection);
    free(source->address);
}

static double clock_s(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void sleep_until(double until_s) {
    const struct timespec until = {(time_t)until_s, (long)(1e9 * (until_s - floor(until_s)))};
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL) == EINTR) continue;
}

static void warn(const service_source *source, const char *message) {
    if (source->host->warn) source->host->warn(source->host->user, message);
}

/* What is wrong with an answer, or NULL. */
static const char *fault_of(const es_service *service, es_bytes file, es_fetch *tile) {
    if (service->format == ES_SERVICE_FILE) return es_service_fault(service, file);
    const size_t most = (size_t)4 * ES_LARGEST_TILE_PX * ES_LARGEST_TILE_PX;
    uint8_t *pixels = tile ? tile->into : malloc(most);
    size_t size = 0;
    const char *fault = pixels ? es_decode_tile(file, service->format == ES_SERVICE_TERRARIUM, pixels,
                                                tile ? tile->room : most, &size)
                               : "there is no memory to decode it";
    if (!fault) fault = es_service_fault(service, (es_bytes){pixels, size});
    if (tile) tile->filled = fault ? 0 : size;
    if (!tile) free(pixels);
    return fault;
}

/* A damaged file is removed, to be fetched again. */
static bool read_cached(service_source *source, cache_entry entry, es_fetch *tile, es_bytes *file,
                        double *age_s) {
    if (!es_cache_read(source->cache, entry, file, age_s)) return false;
    if (!file->size || !fault_of(source->service, *file, tile)) return true;
    es_file_release(*file);
    *file = (es_bytes){0};
    if (source->may_ask) es_cache_remove(source->cache, entry);
    return false;
}

/* Waits for a free lane, and for any other thread that is fetching the same thing. */
static source_lane *enter_lane(service_source *source, const char *key) {
    const int count = source->service->at_once < MOST_AT_ONCE ? source->service->at_once : MOST_AT_ONCE;
    pthread_mutex_lock(&source->lock);
    for (;;) {
        source_lane *vacant = NULL;
        bool taken = false;
        for (source_lane *lane = source->lanes + (count > 0 ? count : 1); lane-- > source->lanes;) {
            if (!lane->busy) vacant = lane;
            taken |= lane->busy && strcmp(lane->key, key) == 0;
        }
        if (vacant && !taken) {
            vacant->busy = true;
            snprintf(vacant->key, sizeof vacant->key, "%s", key);
            pthread_mutex_unlock(&source->lock);
            return vacant;
        }
        pthread_cond_wait(&source->lane_freed, &source->lock);
    }
}

static void leave_lane(service_source *source, source_lane *lane) {
    pthread_mutex_lock(&source->lock);
    lane->busy = false;
    pthread_cond_broadcast(&source->lane_freed);
    pthread_mutex_unlock(&source->lock);
}

/* Waits until a request may begin, and at least `delay_s`. False, with why, if the service is shunned. */
static bool take_turn(service_source *source, double delay_s, download_result *failure) {
    pthread_mutex_lock(&source->lock);
    const double now_s = clock_s(), start_s = fmax(source->next_start_s, now_s + delay_s);
    const bool shunned = now_s < source->shunned_until_s;
    if (shunned) *failure = source->failure;
    if (!shunned) source->next_start_s = start_s + 1 / fmax(source->service->per_s, 1);
    pthread_mutex_unlock(&source->lock);
    if (!shunned) sleep_until(start_s);
    return !shunned;
}

static void shun(service_source *source, const download_result *failure) {
    pthread_mutex_lock(&source->lock);
    source->failure = *failure;
    source->shunned_until_s = clock_s() + SHUN_S;
    pthread_mutex_unlock(&source->lock);
}

static void pause_for(service_source *source, const char *key, double seconds) {
    es_cache_write(source->cache, (cache_entry){CACHE_PAUSES, source->name, key}, (es_bytes){0},
                   -fmin(seconds, LONGEST_PAUSE_S), NULL);
}

static bool is_paused(service_source *source, const char *key, download_result *failure) {
    double age_s = 0;
    if (!es_cache_read(source->cache, (cache_entry){CACHE_PAUSES, source->name, key}, NULL, &age_s) ||
        age_s >= 0)
        return false;
    snprintf(failure->trouble, sizeof failure->trouble, "it may not be asked again for %.0f min",
             ceil(-age_s / 60));
    return true;
}

/* Some tile servers say 204 for a tile that is not there. A file is never simply absent. */
static bool is_absent(const service_source *source, const download_result *got) {
    return source->service->format != ES_SERVICE_FILE && (got->http_status == 404 || got->http_status == 204);
}

static download_result ask(service_source *source, source_lane *lane, const char *url, es_fetch *tile) {
    const es_service *service = source->service;
    download_result got = {0};
    if (is_paused(source, WHOLE_SERVICE, &got) || is_paused(source, lane->key, &got)) return got;
    for (int tries = 1;; tries++) {
        const double delay_s = tries > 1 ? fmax((double)got.retry_after_s, 0.25 * tries) : 0;
        if (!take_turn(source, delay_s, &got)) return got;
        got = es_download(&lane->connection, url, service->most_bytes ? service->most_bytes : MOST_TILE_BYTES,
                          source->patience_s);
        const bool busy = got.http_status == 429 || got.http_status >= 500;
        if (!busy || tries == MOST_TRIES || service->pause_s > 0 || got.retry_after_s > LONGEST_WAIT_S) break;
    }
    if (got.http_status && service->pause_s > 0) pause_for(source, lane->key, service->pause_s);
    if (got.http_status >= 400 && got.retry_after_s > LONGEST_WAIT_S)
        pause_for(source, WHOLE_SERVICE, (double)got.retry_after_s);
    const char *fault = *got.trouble ? NULL : fault_of(service, got.body, tile);
    if (fault) {
        snprintf(got.trouble, sizeof got.trouble, "its answer is garbled: %s", fault);
        es_file_release(got.body);
        got.body = (es_bytes){0};
    }
    if (is_absent(source, &got)) got.trouble[0] = '\0';
    if (*got.trouble) shun(source, &got);
    return got;
}

/* Whether the user has fetched a coarser tile that covers this one. */
static bool is_under_kept_tile(const service_source *source, const char *key) {
    int level = 0, x = 0, y = 0;
    if (sscanf(key, "%d/%d/%d", &level, &x, &y) != 3) return false;
    while (level-- > source->service->first_level) {
        es_service_key above;
        double age_s = 0;
        snprintf(above, sizeof above, "%d/%d/%d", level, x /= 2, y /= 2);
        if (es_cache_read(source->cache, (cache_entry){CACHE_KEPT, source->name, above}, NULL, &age_s))
            return true;
    }
    return false;
}

static es_status read_path(const service_source *source, const char *path, es_fetch *tile, es_bytes *file,
                           es_error *error) {
    es_error cause;
    if (es_file_read(path, file, &cause) != ES_OK)
        return errno == ENOENT ? ES_OK : es_fail(error, ES_IO, "tiles: %s", cause.message);
    const char *fault = fault_of(source->service, *file, tile);
    return fault ? es_fail(error, ES_IO, "tiles: %.800s is garbled: %s", path, fault) : ES_OK;
}

typedef struct errand {
    const char *key, *url;
    bool keep;
    es_fetch *tile;
    es_bytes *file;
} errand;

static es_status store(service_source *source, const errand *job, double age_s, es_error *error) {
    es_error cause;
    cache_entry entry = {CACHE_KEPT, source->name, job->key};
    double kept_age_s = 0;
    if (!job->keep && !es_cache_read(source->cache, entry, NULL, &kept_age_s)) entry.shelf = CACHE_RECENT;
    if (es_cache_write(source->cache, entry, *job->file, age_s, &cause) == ES_OK) {
        if (entry.shelf == CACHE_KEPT)
            es_cache_remove(source->cache, (cache_entry){CACHE_RECENT, source->name, job->key});
        return ES_OK;
    }
    if (job->keep) return es_fail(error, ES_IO, "%s", cause.message);
    warn(source, "the cache cannot be written or is full, so what is fetched now will be fetched again; "
                 "`earthshine fetch list` shows it");
    return ES_OK;
}

/* A key in an address may be the user's secret, so messages leave out what follows a "?". */
static es_status report(const service_source *source, const errand *job, const download_result *got,
                        es_error *error) {
    const char *place = strstr(job->url, "//") + 2, *sign = memchr(place, '@', strcspn(place, "/"));
    if (sign) place = sign + 1;
    return es_fail(error, ES_IO, "cannot get %s from %s (%.*s): %s", source->service->gives,
                   source->service->owner, (int)fmin((double)strcspn(place, "?"), 300), place, got->trouble);
}

/* With no network, what the user fetched for the trip serves, and they are told. */
static bool goes_on_offline(service_source *source, const errand *job, const download_result *got) {
    if (!got->unreachable || !is_under_kept_tile(source, job->key)) return false;
    char message[256];
    snprintf(message, sizeof message,
             "%s cannot be reached, so only what `fetch` kept is used, which may be coarser",
             source->service->owner);
    warn(source, message);
    return true;
}

static es_status get_in_lane(service_source *source, source_lane *lane, const errand *job, es_error *error) {
    double age_s = 0;
    cache_entry entry = {CACHE_KEPT, source->name, job->key};
    const bool kept = read_cached(source, entry, job->tile, job->file, &age_s);
    if (!source->may_ask && !job->keep) {
        if (kept || !es_cache_read(source->cache, entry, NULL, &age_s)) return ES_OK;
        return es_fail(error, ES_IO, "what was kept of %s is damaged: run `earthshine fetch %s` again",
                       source->service->gives, source->service->group);
    }
    entry.shelf = CACHE_RECENT;
    const bool cached = kept || read_cached(source, entry, job->tile, job->file, &age_s);
    if (cached && age_s < fmax(source->service->fresh_s, source->service->pause_s))
        return job->keep && !kept ? store(source, job, age_s, error) : ES_OK;

    const download_result got = ask(source, lane, job->url, job->tile);
    if (!*got.trouble) {
        es_file_release(*job->file);
        *job->file = got.body;
        return store(source, job, 0, error);
    }
    if (job->keep) return report(source, job, &got, error);
    if (!cached) return goes_on_offline(source, job, &got) ? ES_OK : report(source, job, &got, error);
    char message[256];
    snprintf(message, sizeof message, "%s cannot be asked, so its earlier answers are used",
             source->service->owner);
    warn(source, message);
    if (job->tile && job->file->size) fault_of(source->service, *job->file, job->tile);
    return ES_OK;
}

es_status es_source_get(service_source *source, const char *key, bool keep, es_fetch *tile, es_bytes *file,
                        es_error *error) {
    char url[ES_SERVICE_ADDRESS_TEXT];
    *file = (es_bytes){0};
    const size_t length = strspn(key, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/_.-");
    if (!length || key[length] || *key == '.' || length >= sizeof(es_service_key) || !source->address ||
        !es_service_address(source->address, key, url))
        return es_fail(error, ES_BAD_INPUT, "%s has no address for \"%.80s\"", source->service->id, key);
    es_status status = ES_OK;
    if (source->is_path) {
        status = read_path(source, url, tile, file, error);
    } else {
        source_lane *lane = enter_lane(source, key);
        status = get_in_lane(source, lane, &(errand){key, url, keep, tile, file}, error);
        leave_lane(source, lane);
    }
    if (status == ES_OK && file->size) return ES_OK;
    es_file_release(*file);
    *file = (es_bytes){0};
    if (tile) tile->filled = 0;
    return status;
}

bool es_source_has(const service_source *source, const char *key) {
    double age_s = 0;
    for (cache_shelf shelf = CACHE_KEPT; shelf <= CACHE_RECENT; shelf++)
        if (es_cache_read(source->cache, (cache_entry){shelf, source->name, key}, NULL, &age_s))
            return age_s < source->service->fresh_s;
    return false;
}
