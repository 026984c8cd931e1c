#include "native/cache.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "native/input_file.h"
#include "native/output_file.h"

enum { BLOCK_BYTES = 4096, ENTRY_PATH = PATH_MAX + 256 };
static const char *const SHELVES[] = {"kept", "recent", "pauses"};
static const char ANY_HASH[] = "???????????????[0-9a-f]";
/* Making room goes this far, so that the folder is not counted again at every write. */
static const double TRIMMED_SHARE = 0.9;

void es_cache_open(disk_cache *cache, int64_t most_bytes) {
    *cache = (disk_cache){.most_bytes = most_bytes, .bytes = -1, .lock = PTHREAD_MUTEX_INITIALIZER};
    const char *own = getenv("EARTHSHINE_CACHE"), *shared = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (own && *own)
        snprintf(cache->folder, PATH_MAX, "%s", own);
    else if (shared && *shared == '/')
        snprintf(cache->folder, PATH_MAX, "%s/earthshine/services", shared);
    else if (home && *home)
        snprintf(cache->folder, PATH_MAX, "%s/.cache/earthshine/services", home);
}

static char *path_of(const disk_cache *cache, cache_entry entry, char path[ENTRY_PATH]) {
    path[0] = '\0';
    if (!*cache->folder) return path;
    const int start =
        snprintf(path, ENTRY_PATH, "%s/%s/%s/", cache->folder, SHELVES[entry.shelf], entry.source);
    snprintf(path + start, ENTRY_PATH - start, "%s", entry.key);
    for (char *slash = path + start; (slash = strchr(slash, '/'));) *slash = '-';
    return path;
}

bool es_cache_has_source(const disk_cache *cache, cache_shelf shelf, const char *source) {
    char path[ENTRY_PATH];
    return access(path_of(cache, (cache_entry){shelf, source, ""}, path), F_OK) == 0;
}

/* A file's time of change is when it was fetched, and its time of access when it was last used. */
bool es_cache_read(const disk_cache *cache, cache_entry entry, es_bytes *file, double *age_s) {
    char path[ENTRY_PATH];
    struct stat about;
    const int descriptor = open(path_of(cache, entry, path), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) return false;
    const bool found = fstat(descriptor, &about) == 0 && (!file || es_map_file(descriptor, file));
    futimens(descriptor, (struct timespec[]){{.tv_nsec = UTIME_NOW}, {.tv_nsec = UTIME_OMIT}});
    close(descriptor);
    if (found) *age_s = difftime(time(NULL), about.st_mtime);
    return found;
}

void es_cache_remove(const disk_cache *cache, cache_entry entry) {
    char path[ENTRY_PATH];
    unlink(path_of(cache, entry, path));
}

/* Only folders named as ours are, since the user may have pointed the cache at one with other things in it.
 */
static glob_t list(const disk_cache *cache, cache_shelf shelf, const char *service) {
    char pattern[2 * ENTRY_PATH], *end = pattern;
    glob_t found = {0};
    for (const char *letter = cache->folder; *letter; *end++ = *letter++)
        if (strchr("*?[\\", *letter)) *end++ = '\\';
    snprintf(end, ENTRY_PATH - PATH_MAX, "/%s/%s@%s/*", SHELVES[shelf], service, ANY_HASH);
    if (*cache->folder) glob(pattern, GLOB_NOSORT, NULL, &found);
    return found;
}

/* Even an empty file takes room. */
static int64_t room_taken(int64_t size) {
    return (size / BLOCK_BYTES + 1) * BLOCK_BYTES;
}

static int64_t measure(const disk_cache *cache, cache_shelf shelf, const char *service, int *files) {
    glob_t found = list(cache, shelf, service);
    int64_t bytes = 0;
    struct stat about;
    for (size_t index = 0; index < found.gl_pathc; index++) {
        if (stat(found.gl_pathv[index], &about) != 0) continue;
        bytes += room_taken(about.st_size);
        *files += about.st_size > 0;
    }
    globfree(&found);
    return bytes;
}

es_cache_use es_cache_measure(const disk_cache *cache, const char *service) {
    es_cache_use use = {0};
    use.kept_bytes = measure(cache, CACHE_KEPT, service, &use.kept_files);
    use.recent_bytes = measure(cache, CACHE_RECENT, service, &use.recent_files);
    return use;
}

typedef struct used_file {
    const char *path;
    double used_s;
    int64_t bytes;
} used_file;

static int oldest_first(const void *a, const void *b) {
    const double apart = ((const used_file *)a)->used_s - ((const used_file *)b)->used_s;
    return (apart > 0) - (apart < 0);
}

static void drop_oldest(disk_cache *cache, int64_t down_to) {
    glob_t found = list(cache, CACHE_RECENT, "*");
    used_file *files = calloc(found.gl_pathc + 1, sizeof *files);
    size_t count = 0;
    struct stat about;
    for (size_t index = 0; files && index < found.gl_pathc; index++)
        if (stat(found.gl_pathv[index], &about) == 0)
            files[count++] = (used_file){found.gl_pathv[index],
                                         (double)about.st_atim.tv_sec + 1e-9 * (double)about.st_atim.tv_nsec,
                                         room_taken(about.st_size)};
    if (count) qsort(files, count, sizeof *files, oldest_first);
    for (size_t index = 0; index < count && cache->bytes > down_to; index++)
        if (unlink(files[index].path) == 0) cache->bytes -= files[index].bytes;
    free(files);
    globfree(&found);
}

static bool make_room(disk_cache *cache, int64_t bytes) {
    if (cache->bytes < 0 || cache->bytes + bytes > cache->most_bytes) {
        const es_cache_use use = es_cache_measure(cache, "*");
        cache->bytes = use.kept_bytes + use.recent_bytes;
        if (use.kept_bytes + bytes > cache->most_bytes) return false;
        if (cache->bytes + bytes > cache->most_bytes)
            drop_oldest(cache, (int64_t)(TRIMMED_SHARE * (double)cache->most_bytes) - bytes);
    }
    cache->bytes += bytes;
    return true;
}

/* For the user alone, since the names of tiles say where they have been. */
static void make_folders(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
}

static es_status write_locked(disk_cache *cache, cache_entry entry, es_bytes file, double age_s,
                              es_error *error) {
    char path[ENTRY_PATH];
    if (!*path_of(cache, entry, path))
        return es_fail(error, ES_IO, "there is no folder for the cache: set HOME or EARTHSHINE_CACHE");
    if (entry.shelf != CACHE_PAUSES && !make_room(cache, room_taken((int64_t)file.size)))
        return es_fail(error, ES_IO,
                       "the cache is full at %.0f MB: clear it with `earthshine fetch clear`, or raise "
                       "EARTHSHINE_CACHE_MB",
                       (double)cache->most_bytes / 1e6);
    make_folders(path);
    ES_TRY(es_output_write(path, file.size ? file.data : (const uint8_t *)"", file.size, error));
    const struct timespec times[] = {{.tv_nsec = UTIME_NOW}, {.tv_sec = time(NULL) - lround(age_s)}};
    utimensat(AT_FDCWD, path, times, 0);
    return ES_OK;
}

es_status es_cache_write(disk_cache *cache, cache_entry entry, es_bytes file, double age_s, es_error *error) {
    pthread_mutex_lock(&cache->lock);
    const es_status status = write_locked(cache, entry, file, age_s, error);
    pthread_mutex_unlock(&cache->lock);
    return status;
}

es_status es_cache_clear(disk_cache *cache, const char *service, es_error *error) {
    es_status status = ES_OK;
    for (cache_shelf shelf = CACHE_KEPT; shelf <= CACHE_RECENT; shelf++) {
        glob_t found = list(cache, shelf, service);
        for (size_t index = 0; index < found.gl_pathc; index++) {
            char *path = found.gl_pathv[index];
            if (unlink(path) != 0 && errno != ENOENT)
                status = es_fail(error, ES_IO, "cannot remove %s: %s", path, strerror(errno));
            *strrchr(path, '/') = '\0';
            rmdir(path); /* which succeeds with its last file */
        }
        globfree(&found);
    }
    cache->bytes = -1;
    return status;
}
