/* The named places on every body, with the height of the ground at each. */
#include <stdlib.h>
#include <string.h>

#include "astro/features/features.h"
#include "astro/features/format.h"
#include "base/text/match.h"
#include "earthshine/earthshine.h"
#include "gazetteer.h"
#include "table_writer.h"
#include "terrain/terrain.h"

enum { NAIF_EARTH = 399, MOST_SHARED_TEXTS = 256 };

/* What a lens should frame of a lone summit. By eye, from photographs of the Matterhorn and Mount Fuji. */
static const double SUMMIT_WIDTH_PER_HEIGHT = 0.9;

typedef struct writer {
    table_writer table;
    int shared_count;
    uint32_t shared[MOST_SHARED_TEXTS];
} writer;

static uint32_t shared_text(writer *out, const char *text) {
    for (int i = 0; i < out->shared_count; i++)
        if (!strcmp(out->table.text.bytes + out->shared[i], text)) return out->shared[i];
    if (out->shared_count == MOST_SHARED_TEXTS) bake_fail("there are too many kinds of feature");
    return out->shared[out->shared_count++] = table_add_text(&out->table, text);
}

static uint32_t row_count(const writer *out) {
    return (uint32_t)(out->table.rows.size / sizeof(es_feature_row));
}

static es_feature_row *add_name(writer *out, const char *name, uint32_t own) {
    const es_key key = es_fold(name);
    if (strlen(name) >= ES_NAME_TEXT) bake_fail("the name %s is too long", name);
    es_feature_row *row = growing_add(&out->table.rows, sizeof *row);
    *row = (es_feature_row){.letters = es_letters_of(key.text), .own = own};
    row->name = table_add_text(&out->table, name);
    row->key = table_add_text(&out->table, key.text);
    return row;
}

/* A body's features must come together. */
static void add_feature(writer *out, int naif_id, const es_feature *feature) {
    growing *groups = &out->table.groups;
    es_feature_group *group = groups->size ? (es_feature_group *)(groups->bytes + groups->size) - 1 : NULL;
    if (!group || group->naif_id != naif_id) {
        group = growing_add(groups, sizeof *group);
        *group = (es_feature_group){.naif_id = naif_id, .first = row_count(out)};
    }
    group->count++;
    es_feature_row *row = add_name(out, feature->name, row_count(out));
    row->type = shared_text(out, feature->type);
    row->region = feature->region ? shared_text(out, feature->region) : 0;
    row->latitude = (int32_t)lround(feature->latitude_deg * ES_FEATURE_STEPS_A_DEGREE);
    row->longitude = (int32_t)lround(feature->longitude_deg * ES_FEATURE_STEPS_A_DEGREE);
    row->diameter_m = (float)feature->diameter_m;
    row->elevation_m = (float)feature->elevation_m;
    row->tall_m = (float)feature->tall_m;
}

static void add_alias(writer *out, int naif_id, const char *name, const char *alias) {
    const es_feature_group *group = (const es_feature_group *)out->table.groups.bytes;
    for (; (const char *)group < out->table.groups.bytes + out->table.groups.size; group++) {
        if (group->naif_id != naif_id) continue;
        for (uint32_t own = group->first; own < group->first + group->count; own++)
            if (!strcmp(out->table.text.bytes + ((es_feature_row *)out->table.rows.bytes)[own].name, name)) {
                add_name(out, alias, own);
                return;
            }
        bake_fail("there is no feature called %s", name);
    }
}

static void finish(writer *out, const char *file) {
#define LANDER(...)
#define ALIAS(naif_id, name, alias) add_alias(out, naif_id, name, alias);
#include "features/additions.def"
#undef LANDER
#undef ALIAS
    table_write(&out->table, file, BAKE_LATER);
}

static writer begin(void) {
    return (writer){.table = {.group_size = sizeof(es_feature_group), .row_size = sizeof(es_feature_row)}};
}

static int largest_first(const void *a, const void *b) {
    const es_feature *first = a, *second = b;
    if (first->diameter_m == second->diameter_m) return strcmp(first->name, second->name);
    return first->diameter_m < second->diameter_m ? 1 : -1;
}

static void bake_earth(void) {
#define ROW(called, kind, in, north, east, ground, wide, tall)                                               \
    {.name = (called),                                                                                       \
     .type = (kind),                                                                                         \
     .region = (in),                                                                                         \
     .latitude_deg = (north),                                                                                \
     .longitude_deg = (east),                                                                                \
     .elevation_m = (ground),                                                                                \
     .diameter_m = (wide),                                                                                   \
     .tall_m = (tall)},
#define SUMMIT(name, type, in, north, east, top)                                                             \
    ROW(name, type, in, north, east, top, SUMMIT_WIDTH_PER_HEIGHT *(top), 0)
#define PLACE(name, type, in, north, east, ground, km) ROW(name, type, in, north, east, ground, 1e3 * (km), 0)
#define BUILT(name, type, in, north, east, ground, tall) ROW(name, type, in, north, east, ground, tall, tall)
    es_feature places[] = {
#include "features/earth.def"
    };
    qsort(places, ES_COUNT(places), sizeof *places, largest_first);
    writer out = begin();
    for (int i = 0; i < ES_COUNT(places); i++) add_feature(&out, NAIF_EARTH, &places[i]);
    finish(&out, ES_EARTH_FEATURES_FILE);
}

static void add_entry(writer *out, table_writer *origins, const es_terrain *terrain,
                      const gazetteer_entry *entry) {
    add_feature(out, entry->naif_id,
                &(es_feature){.name = entry->name,
                              .type = entry->type,
                              .latitude_deg = entry->latitude_deg,
                              .longitude_deg = entry->longitude_deg,
                              .diameter_m = entry->diameter_m,
                              .elevation_m = es_terrain_height_over(terrain, entry->latitude_deg * ES_DEGREE,
                                                                    entry->longitude_deg * ES_DEGREE,
                                                                    entry->diameter_m / 200)});
    const uint32_t origin = table_add_text(origins, entry->origin);
    memcpy(growing_add(&origins->rows, sizeof origin), &origin, sizeof origin);
}

static void bake_worlds(const es_system *sol) {
#define LANDER(naif_id, name, north, east) {naif_id, name, "landing site name", "", north, east, 0},
#define ALIAS(...)
    static const gazetteer_entry landers[] = {
#include "features/additions.def"
    };
    const gazetteer list = gazetteer_read();
    const gazetteer_entry *const end = list.entries + list.count;
    writer out = begin();
    table_writer origins = {.row_size = sizeof(uint32_t)};
    for (const gazetteer_entry *entry = list.entries; entry < end;) {
        const int naif_id = entry->naif_id, body = es_body_with_naif_id(sol, naif_id);
        if (body < 0) bake_fail("the Solar System has no body %d", naif_id);
        es_terrain terrain;
        BAKE_TRY(es_terrain_open(&terrain, sol, body, &(es_terrain_settings){.kind = ES_TERRAIN_DETAILED},
                                 &error));
        for (; entry < end && entry->naif_id == naif_id; entry++) add_entry(&out, &origins, &terrain, entry);
        for (const gazetteer_entry *lander = landers; lander < landers + ES_COUNT(landers); lander++)
            if (lander->naif_id == naif_id) add_entry(&out, &origins, &terrain, lander);
    }
    finish(&out, ES_WORLD_FEATURES_FILE);
    table_write(&origins, ES_FEATURE_ORIGINS_FILE, BAKE_LATER);
}

void bake_step(void) {
    es_world *world = NULL;
    static es_system sol;
    BAKE_TRY(es_world_open(bake_host(), &world, &error));
    BAKE_TRY(es_system_open(world, ES_SOL, &sol, &error));
    bake_earth();
    bake_worlds(&sol);
    es_world_close(world);
}
