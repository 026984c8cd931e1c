#include "native/native.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "astro/pack.h"
#include "base/number.h"
#include "native/decode.h"
#include "native/zones.h"

typedef struct native_entry {
    struct native_entry *next;
    es_bytes bytes;
    char key[];
} native_entry;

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
        native_unmap_file(entry->bytes);
        free(entry);
        entry = next;
    }
}

bool native_map_file(const char *path, es_bytes *bytes) {
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) return false;
    struct stat about;
    void *data = MAP_FAILED;
    if (fstat(file, &about) == 0) {
        errno = S_ISDIR(about.st_mode) ? EISDIR : EINVAL;
        if (S_ISREG(about.st_mode))
            data = about.st_size ? mmap(NULL, about.st_size, PROT_READ, MAP_PRIVATE, file, 0) : "";
    }
    const int cause = errno;
    close(file);
    errno = cause;
    if (data == MAP_FAILED) return false;
    *bytes = (es_bytes){data, about.st_size};
    return true;
}

void native_unmap_file(es_bytes bytes) {
    if (bytes.size) munmap((void *)bytes.data, bytes.size);
}

static es_status map_pack_file(native_host *native, const char *name, es_bytes *bytes, es_error *error) {
    char path[PATH_MAX + ES_PACK_NAME_TEXT];
    es_format(path, sizeof path, "%s/%s", native->pack_folder, name);
    if (!native_map_file(path, bytes)) {
        if (errno == ENOMEM) return es_out_of_memory(error);
        return es_fail(error, ES_BAD_DATA,
                       "cannot read the data pack's %s: %s. " ES_PACK_ADVICE
                       "; --data or EARTHSHINE_DATA names another folder",
                       path, strerror(errno));
    }
    if (add_entry(&native->files, name, *bytes)) return ES_OK;
    native_unmap_file(*bytes);
    return es_out_of_memory(error);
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
    return decode_picture(bytes, width, height, channels, pixels) ? ES_OK : es_pack_damaged(error, name);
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

void native_resource_path(const char *name, char path[PATH_MAX]) {
    char folder[PATH_MAX] = "";
    if (readlink("/proc/self/exe", folder, sizeof folder - 1) > 0) *strrchr(folder, '/') = 0;
    es_format(path, PATH_MAX, "%s/../share/earthshine/%s", folder, name);
    if (access(path, F_OK) != 0) es_format(path, PATH_MAX, "%s/%s", folder, name);
}

void native_host_open(native_host *native, const char *data_folder) {
    *native = (native_host){.host = {.size = sizeof native->host,
                                     .user = native,
                                     .read = read_pack_file,
                                     .decode = decode_pack_file,
                                     .zone_offset = system_zone_offset,
                                     .now = wall_clock,
                                     .warn = warn_once},
                            .lock = PTHREAD_MUTEX_INITIALIZER};
    if (!data_folder || !*data_folder) data_folder = getenv("EARTHSHINE_DATA");
    if (data_folder && *data_folder)
        es_format(native->pack_folder, sizeof native->pack_folder, "%s", data_folder);
    else
        native_resource_path("pack", native->pack_folder);
}

void native_host_close(native_host *native) {
    free_entries(native->files);
    free_entries(native->warnings);
    native->files = native->warnings = NULL;
}
