#include "native/zones.h"

#include <dirent.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "native/zone_file.h"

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

static bool find_zone(const char *zone, char path[PATH_MAX]) {
    if (!realpath(getenv("TZDIR") ? getenv("TZDIR") : "/usr/share/zoneinfo", path)) return false;
    while (*zone) {
        const size_t length = strcspn(zone, "/");
        if (!descend(path, zone, length)) return false;
        zone += length + (zone[length] == '/');
    }
    return true;
}

es_status es_system_zone_offset(void *user, const char *zone, double unix_s, int *offset_s) {
    /* A question asks about one zone many times. */
    static _Thread_local char known_zone[NAME_MAX], known_path[PATH_MAX];
    (void)user;
    if (!known_zone[0] || strcmp(zone, known_zone) != 0) {
        known_zone[0] = '\0';
        if (!find_zone(zone, known_path)) return ES_BAD_INPUT;
        snprintf(known_zone, sizeof known_zone, "%s", zone);
    }
    return es_zone_file_offset(known_path, llround(floor(unix_s)), offset_s);
}
