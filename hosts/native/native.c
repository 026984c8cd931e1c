#include "native/native.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "earthshine/almanac.h"
#include "earthshine/network.h"
#include "native/decode.h"
#include "native/input_file.h"
#include "native/network.h"
#include "native/zones.h"

#define REPACK "Run `make repack` in Earthshine's source folder to rebuild the data pack, or reinstall"

typedef struct native_entry {
    struct native_entry *next;
    es_bytes bytes;
    char key[];
} native_entry;

typedef struct native_host {
    es_host host; /* first, so that its address is this struct's */
    char pack_folder[PATH_MAX];
    pthread_mutex_t lock;
    native_entry *files, *users_files, *warnings;
    native_network *network;
} native_host;

static native_entry *find_entry(native_entry *entry, const char *key) {
    while (entry && strcmp(entry->key, key) != 0) entry = entry->next;
    return entry;
}

static bool add_entry(native_entry **list, const char *key, es_bytes bytes) {
    native_entry *entry = malloc(sizeof *entry + strlen(key) + 1);
    if (!entry) return false;
    *entry = (native_entry){*list, bytes};
    memcpy(entry->key, key, strlen(key) + 1);
    *list = entry;
    return true;
}

static void free_entries(native_entry *entry) {
    while (entry) {
        native_entry *next = entry->next;
        es_file_release(entry->bytes);
        free(entry);
        entry = next;
    }
}

static es_status keep(native_entry **list, const char *key, es_bytes file, es_error *error) {
    if (add_entry(list, key, file)) return ES_OK;
    es_file_release(file);
    return es_out_of_memory(error);
}

static es_status map_pack_file(native_host *native, const char *name, es_bytes *bytes, es_error *error) {
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", native->pack_folder, name);
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    const int cause = file >= 0 && es_map_file(file, bytes) ? 0 : errno;
    if (file >= 0) close(file);
    if (cause == 0) return keep(&native->files, name, *bytes, error);
    if (cause == ENOMEM) return es_out_of_memory(error);
    return es_fail(error, ES_BAD_DATA,
                   "cannot read the data pack's %s: %s. " REPACK
                   "; --data or EARTHSHINE_DATA names another folder",
                   path, strerror(cause));
}

static es_status read_pack_file(void *user, const char *name, es_bytes *bytes, es_error *error) {
    native_host *native = user;
    pthread_mutex_lock(&native->lock);
    const native_entry *known = find_entry(native->files, name);
    if (known) *bytes = known->bytes;
    const es_status status = known ? ES_OK : map_pack_file(native, name, bytes, error);
    pthread_mutex_unlock(&native->lock);
    return status;
}

static es_status decode_pack_file(void *user, const char *name, int width, int height, int channels,
                                  uint8_t *pixels, es_error *error) {
    es_bytes bytes;
    ES_TRY(read_pack_file(user, name, &bytes, error));
    if (es_decode_picture(bytes, width, height, channels, pixels)) return ES_OK;
    return es_fail(error, ES_BAD_DATA, "the data pack's %s is damaged. " REPACK, name);
}

static double wall_clock(void *user) {
    (void)user;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void warn_once(void *user, const char *message) {
    native_host *native = user;
    pthread_mutex_lock(&native->lock);
    if (!find_entry(native->warnings, message)) {
        fprintf(stderr, "earthshine: warning: %s\n", message);
        add_entry(&native->warnings, message, (es_bytes){0});
    }
    pthread_mutex_unlock(&native->lock);
}

es_status es_native_host_open(const char *data_folder, es_host **host, es_error *error) {
    native_host *native = malloc(sizeof *native);
    *host = native ? &native->host : NULL;
    if (!native) return es_out_of_memory(error);
    *native = (native_host){.host = {.size = sizeof native->host,
                                     .user = native,
                                     .read = read_pack_file,
                                     .decode = decode_pack_file,
                                     .zone_offset = es_system_zone_offset,
                                     .now = wall_clock,
                                     .warn = warn_once,
                                     .offers = es_network_offers,
                                     .fetch = es_network_fetch,
                                     .expect = es_network_expect},
                            .lock = PTHREAD_MUTEX_INITIALIZER};
    if (!data_folder || !*data_folder) data_folder = getenv("EARTHSHINE_DATA");
    if (data_folder && *data_folder)
        snprintf(native->pack_folder, sizeof native->pack_folder, "%s", data_folder);
    else
        es_native_resource("pack", native->pack_folder, sizeof native->pack_folder);
    const es_status status = es_network_open(*host, &native->network, error);
    if (status == ES_OK) return ES_OK;
    es_native_host_close(*host);
    *host = NULL;
    return status;
}

native_network *es_network_of(void *user) {
    return ((native_host *)user)->network;
}

void es_native_host_close(es_host *host) {
    native_host *native = (native_host *)host;
    if (!native) return;
    es_network_close(native->network);
    free_entries(native->files);
    free_entries(native->users_files);
    free_entries(native->warnings);
    free(native);
}

const char *es_native_host_pack(const es_host *host) {
    return ((const native_host *)host)->pack_folder;
}

es_status es_native_keep(es_host *host, es_bytes file, es_error *error) {
    native_host *native = (native_host *)host;
    pthread_mutex_lock(&native->lock);
    const es_status status = keep(&native->users_files, "", file, error);
    pthread_mutex_unlock(&native->lock);
    return status;
}

es_status es_world_load_orbits(es_world *world, const char *path, es_error *error) {
    char found[PATH_MAX];
    es_stream file;
    es_status status = es_file_stream_open(path, &file, error);
    if (status == ES_OK) status = es_world_read_orbits(world, es_file_name(path, found), file, error);
    es_file_stream_close(file);
    return status != ES_OK && error ? es_fail(error, status, "orbits-file %.200s: %s", path, error->message)
                                    : status;
}

es_status es_world_load_satellites(es_world *world, const char *path, es_error *error) {
    char found[PATH_MAX];
    es_bytes file;
    ES_TRY(es_blame("satellites", es_file_read(path, &file, error), error));
    const es_status status = es_world_read_satellites(world, es_file_name(path, found), file, error);
    es_file_release(file);
    return status != ES_OK && error ? es_fail(error, status, "satellites %.200s: %s", path, error->message)
                                    : status;
}

es_status es_world_load_fetched(es_world *world, es_host *host, es_file_kind kind, es_error *error) {
    const es_service *service = es_service_named(kind == ES_FILE_SATELLITES ? "celestrak" : "mpc");
    if (!es_native_cache_use(host, service).kept_files) return ES_OK;
    for (const char *next = service->keys; *next; next += strspn(next, " ")) {
        es_service_key key;
        es_bytes file;
        next += snprintf(key, sizeof key, "%.*s", (int)strcspn(next, " "), next);
        ES_TRY(es_native_service_read(host, service->id, key, &file, error));
        const es_status status = file.size ? es_world_read_fetched(world, kind, file, error) : ES_OK;
        es_file_release(file);
        if (status != ES_OK && error)
            return es_fail(error, status,
                           "what was fetched from %s cannot be used, so run `earthshine fetch clear %s`: %s",
                           service->owner, service->group, error->message);
        ES_TRY(status);
    }
    return ES_OK;
}

es_status es_world_load_ephemeris(es_world *world, es_host *host, const char *path, es_error *error) {
    char found[PATH_MAX];
    es_bytes file;
    ES_TRY(es_blame("ephemeris", es_file_read(path, &file, error), error));
    ES_TRY(es_native_keep(host, file, error));
    return es_world_read_ephemeris(world, es_file_name(path, found), file, error);
}
