#include "bake.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/number.h"
#include "earthshine/native.h"
#include "native/output_file.h"

/* Each step keeps its own lines of the manifest here, so that one step can be run alone. */
#define LISTS ".steps"

enum { MOST_LINES = 1 << 14, LINE_TEXT = ES_PACK_NAME_TEXT + 64 };

typedef struct listing {
    int count;
    char lines[MOST_LINES][LINE_TEXT];
} listing;

static es_host *native;
static listing written;
static pthread_mutex_t written_lock = PTHREAD_MUTEX_INITIALIZER;

void bake_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "baking %s: ", program_invocation_short_name);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(1);
}

void *bake_allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory) bake_fail("out of memory");
    return memory;
}

void bake_source_path(const char *source, char path[PATH_MAX]) {
    const char *cache = getenv("EARTHSHINE_CACHE"), *caches = getenv("XDG_CACHE_HOME");
    if (cache && *cache)
        es_format(path, PATH_MAX, "%s/%s", cache, source);
    else if (caches && *caches)
        es_format(path, PATH_MAX, "%s/earthshine/%s", caches, source);
    else
        es_format(path, PATH_MAX, "%s/.cache/earthshine/%s", getenv("HOME"), source);
}

es_bytes bake_read(const char *source) {
    char path[PATH_MAX];
    bake_source_path(source, path);
    es_bytes bytes;
    if (es_file_read(path, &bytes, NULL) != ES_OK)
        bake_fail("cannot read %s: %s. Remove that package's folder and run `make` to download it again",
                  path, strerror(errno));
    return bytes;
}

char *bake_read_text(const char *source) {
    const es_bytes bytes = bake_read(source);
    return memcpy(bake_allocate(bytes.size + 1, 1), bytes.data, bytes.size);
}

cJSON *bake_read_json(const char *source) {
    const es_bytes bytes = bake_read(source);
    cJSON *json = cJSON_ParseWithLength((const char *)bytes.data, bytes.size);
    if (!json) bake_fail("%s is not JSON", source);
    return json;
}

const es_host *bake_host(void) {
    return native;
}

/* Makes the folders on the way to it. */
static const char *pack_path(const char *name, char path[PATH_MAX]) {
    es_format(path, PATH_MAX, "%s/%s", es_native_host_pack(native), name);
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = 0;
        mkdir(path, 0777);
        *slash = '/';
    }
    return path;
}

static char *new_line(listing *list) {
    if (list->count == MOST_LINES) bake_fail("the pack has too many files");
    return list->lines[list->count++];
}

void bake_write(const char *name, bake_when when, const void *data, size_t size) {
    char path[PATH_MAX];
    BAKE_TRY(es_output_write(pack_path(name, path), data, size, &error));
    const uint64_t checksum = es_pack_checksum((es_bytes){data, size});
    pthread_mutex_lock(&written_lock);
    snprintf(new_line(&written), LINE_TEXT, "%016" PRIx64 " %zu %s %s", checksum, size,
             when == BAKE_CORE ? "core" : "later", name);
    pthread_mutex_unlock(&written_lock);
}

static const char *name_in(const char *line) {
    return strrchr(line, ' ') + 1;
}

static int compare_lines(const void *a, const void *b) {
    return strcmp(name_in(a), name_in(b));
}

static void read_listing(const char *path, listing *list) {
    FILE *file = fopen(path, "r");
    if (!file) return;
    for (char line[LINE_TEXT]; fgets(line, sizeof line, file);)
        if (strchr(line, ' ')) snprintf(new_line(list), LINE_TEXT, "%.*s", (int)strcspn(line, "\n"), line);
    fclose(file);
}

static void write_listing(const char *path, const char *heading, listing *list) {
    qsort(list->lines, list->count, LINE_TEXT, compare_lines);
    output_file file;
    BAKE_TRY(es_output_open(&file, path, &error));
    fputs(heading, file.stream);
    for (int index = 0; index < list->count; index++) {
        if (index && compare_lines(list->lines[index - 1], list->lines[index]) == 0)
            bake_fail("%s is written twice", name_in(list->lines[index]));
        fprintf(file.stream, "%s\n", list->lines[index]);
    }
    BAKE_TRY(es_output_commit(&file, &error));
}

/* Steps may end at the same time, so the manifest is rewritten under a lock. */
static void publish(void) {
    static listing before, all;
    char lists[PATH_MAX], path[PATH_MAX];
    const int lock = open(pack_path(LISTS "/", lists), O_RDONLY | O_DIRECTORY);
    if (lock < 0 || flock(lock, LOCK_EX) != 0) bake_fail("cannot lock %s: %s", lists, strerror(errno));
    es_format(path, sizeof path, "%s%s", lists, program_invocation_short_name);
    read_listing(path, &before);
    write_listing(path, "", &written);

    glob_t steps;
    if (fchdir(lock) != 0 || glob("*", 0, NULL, &steps) != 0) bake_fail("cannot list %s", lists);
    for (size_t index = 0; index < steps.gl_pathc; index++) read_listing(steps.gl_pathv[index], &all);
    globfree(&steps);
    if (chdir("..") != 0) bake_fail("cannot enter %s", es_native_host_pack(native));
    write_listing(ES_PACK_MANIFEST, ES_PACK_FORMAT, &all);
    for (int index = 0; index < before.count; index++)
        if (!bsearch(before.lines[index], all.lines, all.count, LINE_TEXT, compare_lines))
            unlink(name_in(before.lines[index]));
    close(lock);
}

int main(int argc, char **argv) {
    if (argc != 2) bake_fail("the one argument is the pack's folder");
    if (es_native_host_open(argv[1], &native, NULL) != ES_OK) bake_fail("out of memory");
    bake_step();
    publish();
    return 0;
}
