#include "native/zones.h"

#include <dirent.h>
#include <limits.h>
#include <math.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Appends the entry of the folder `path` that is `name` in any letter case, with spaces for underscores. */
static bool descend(char path[PATH_MAX], const char *name, size_t length) {
    char wanted[NAME_MAX + 1];
    snprintf(wanted, sizeof wanted, "%.*s", (int)length, name);
    for (char *space = wanted; (space = strchr(space, ' '));) *space = '_';
    DIR *folder = opendir(path);
    if (!folder) return false;
    const struct dirent *entry;
    while ((entry = readdir(folder)) && (entry->d_name[0] == '.' || strcasecmp(entry->d_name, wanted) != 0))
        continue;
    if (entry) snprintf(path + strlen(path), PATH_MAX - strlen(path), "/%s", entry->d_name);
    closedir(folder);
    return entry != NULL;
}

/* The C library takes a name that it does not know for UTC, so the file is found here. */
static bool find_zone(const char *zone, char path[PATH_MAX]) {
    snprintf(path, PATH_MAX, "%s", getenv("TZDIR") ? getenv("TZDIR") : "/usr/share/zoneinfo");
    while (*zone) {
        const size_t length = strcspn(zone, "/");
        if (!descend(path, zone, length)) return false;
        zone += length + (zone[length] == '/');
    }
    char magic[4] = "";
    FILE *file = fopen(path, "rb");
    const bool found =
        file && fread(magic, sizeof magic, 1, file) == 1 && memcmp(magic, "TZif", sizeof magic) == 0;
    if (file) fclose(file);
    return found;
}

/* The C library has one zone for the process, named by TZ. It is left on the last one asked for. */
es_status system_zone_offset(void *user, const char *zone, double unix_s, int *offset_s) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static char known_zone[NAME_MAX], known_path[PATH_MAX];
    (void)user;
    pthread_mutex_lock(&lock);
    bool found = known_zone[0] && strcmp(zone, known_zone) == 0;
    if (!found) {
        found = find_zone(zone, known_path);
        snprintf(known_zone, sizeof known_zone, "%s", found ? zone : "");
    }
    const char *current = getenv("TZ");
    if (found && (!current || strcmp(current, known_path) != 0)) {
        setenv("TZ", known_path, 1);
        tzset();
    }
    const time_t moment = (time_t)floor(unix_s);
    struct tm local;
    found = found && localtime_r(&moment, &local);
    if (found) *offset_s = (int)local.tm_gmtoff;
    pthread_mutex_unlock(&lock);
    return found ? ES_OK : ES_BAD_INPUT;
}
