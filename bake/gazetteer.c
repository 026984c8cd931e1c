#include "gazetteer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <zlib.h>

#include "base/number.h"
#include "base/units.h"
#include "readers.h"

enum { MOST_BYTES = 8 << 20, MOST_ENTRIES = 20000 };
enum { BODY, ID, NAME, CODE, LATITUDE, LONGITUDE, SIZE, COLUMNS };

/* By number, since several moons share their names with asteroids. */
static int naif_id_of(const char *body) {
    static const struct {
        const char *name;
        int naif_id;
    } bodies[] = {{"Mercury", 199},   {"Venus", 299},       {"Moon", 301},       {"Mars", 499},
                  {"Phobos", 401},    {"Deimos", 402},      {"Io", 501},         {"Europa", 502},
                  {"Ganymede", 503},  {"Callisto", 504},    {"Mimas", 601},      {"Enceladus", 602},
                  {"Tethys", 603},    {"Dione", 604},       {"Rhea", 605},       {"Titan", 606},
                  {"Hyperion", 607},  {"Iapetus", 608},     {"Ariel", 701},      {"Umbriel", 702},
                  {"Titania", 703},   {"Oberon", 704},      {"Miranda", 705},    {"Triton", 801},
                  {"Proteus", 808},   {"Pluto", 999},       {"Charon", 901},     {"Ceres", 2000001},
                  {"Vesta", 2000004}, {"Lutetia", 2000021}, {"Ida", 2000243},    {"Mathilde", 2000253},
                  {"Eros", 2000433},  {"Gaspra", 2000951},  {"Steins", 2002867}, {"Itokawa", 2025143},
                  {"Bennu", 2101955}, {"Ryugu", 2162173}};
    for (int i = 0; i < ES_COUNT(bodies); i++)
        if (!strcmp(bodies[i].name, body)) return bodies[i].naif_id;
    return 0;
}

static char *read_unzipped(const char *source) {
    char path[PATH_MAX], *text = bake_allocate(MOST_BYTES + 1, 1);
    bake_source_path(source, path);
    gzFile file = gzopen(path, "rb");
    const int size = file ? gzread(file, text, MOST_BYTES) : 0;
    if (size <= 0 || size == MOST_BYTES) bake_fail("%s cannot be read", path);
    gzclose(file);
    return text;
}

static void squeeze_spaces(char *text) {
    for (char *twice; (twice = strstr(text, "  "));) memmove(twice, twice + 1, strlen(twice));
}

/* The name's cell reads _("Tycho","crater"). */
static gazetteer_entry read_entry(char *line, const char *origin) {
    char *cells[COLUMNS];
    for (int i = 0; i < COLUMNS; i++) cells[i] = strsep(&line, "\t");
    gazetteer_entry entry = {.naif_id = naif_id_of(cells[BODY]), .origin = origin};
    char *between = cells[SIZE] ? strstr(cells[NAME], "\",\"") : NULL;
    if (!between || !es_number_parse(cells[LATITUDE], &entry.latitude_deg) ||
        !es_number_parse(cells[LONGITUDE], &entry.longitude_deg) ||
        !es_number_parse(cells[SIZE], &entry.diameter_m))
        bake_fail("nomenclature.dat has a line for %s that cannot be read", cells[BODY]);
    *strrchr(between, '"') = '\0';
    *between = '\0';
    squeeze_spaces(cells[NAME]);
    entry.name = cells[NAME] + strlen("_(\"");
    entry.type = between + strlen("\",\"");
    entry.longitude_deg = remainder(entry.longitude_deg, 360);
    entry.diameter_m *= 1e3;
    return entry;
}

static int by_body_and_name(const void *a, const void *b) {
    const gazetteer_entry *first = a, *second = b;
    return first->naif_id != second->naif_id ? first->naif_id - second->naif_id
                                             : strcmp(first->name, second->name);
}

static int by_body_and_size(const void *a, const void *b) {
    const gazetteer_entry *first = a, *second = b;
    if (first->naif_id != second->naif_id || first->diameter_m == second->diameter_m)
        return by_body_and_name(a, b);
    return first->diameter_m < second->diameter_m ? 1 : -1;
}

/* A few are listed twice, with slightly different figures. The later line is kept. */
static void drop_repeats(gazetteer *list) {
    qsort(list->entries, list->count, sizeof *list->entries, by_body_and_name);
    int kept = 0;
    for (const gazetteer_entry *entry = list->entries; entry < list->entries + list->count; entry++) {
        if (!kept || by_body_and_name(entry, &list->entries[kept - 1]))
            list->entries[kept++] = *entry;
        else if (entry->name > list->entries[kept - 1].name)
            list->entries[kept - 1] = *entry;
    }
    list->count = kept;
}

gazetteer gazetteer_read(void) {
    static const char remark[] = "# TRANSLATORS: (";
    gazetteer list = {.entries = bake_allocate(MOST_ENTRIES, sizeof *list.entries)};
    char *cursor = read_unzipped("stellarium-data/data/nomenclature.dat");
    const char *origin = "";
    for (char *line; (line = next_line(&cursor));) {
        if (!strncmp(line, remark, strlen(remark)) && strstr(line, "); ")) origin = strstr(line, "); ") + 3;
        if (*line == '#' || !*line) continue;
        if (list.count == MOST_ENTRIES) bake_fail("nomenclature.dat has too many lines");
        list.entries[list.count] = read_entry(line, origin);
        list.count += list.entries[list.count].naif_id != 0;
        origin = "";
    }
    drop_repeats(&list);
    qsort(list.entries, list.count, sizeof *list.entries, by_body_and_size);
    return list;
}

const gazetteer_entry *gazetteer_find(const gazetteer *list, int naif_id, const char *name) {
    for (const gazetteer_entry *entry = list->entries; entry < list->entries + list->count; entry++)
        if (entry->naif_id == naif_id && !strcmp(entry->name, name)) return entry;
    bake_fail("the gazetteer has no %s on body %d", name, naif_id);
}
