/* The deep-sky catalogue and its names. See docs/deep-sky.md. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text/fold.h"
#include "deep_sky/deep_sky.h"

/* A name's rank is about its object's magnitude, with these. */
enum {
    NO_MAGNITUDE_RANK = 10,
    PATTERN_RANK = 3,
    FAMOUS_RANK = 2,
    MESSIER_BONUS = 2,
    LESSER_NAME = 12,
    LESSER_NUMBER = 10
};

/* Objects this close that have one name are parts of one thing. */
#define NEIGHBOURS (3 * ES_DEGREE)

static double rank_of(const sky_object *object) {
    const es_deep_sky_row *row = &object->row;
    if (row->kind == ES_CONSTELLATION || row->kind == ES_ASTERISM) return PATTERN_RANK;
    if (row->kind == ES_GALACTIC_CENTRE) return -2;
    const double rank = (isnan(row->vmag) ? NO_MAGNITUDE_RANK : row->vmag) -
                        (object->code_rank == MESSIER ? MESSIER_BONUS : 0);
    return object->famous ? fmin(rank, FAMOUS_RANK) : rank;
}

typedef struct common_name {
    const sky_object *object;
    const char *text;
    es_key key;
    double rank;
} common_name;

static bool is_anothers(const common_name *name, const common_name *all, int count) {
    for (const common_name *other = all; other < all + count; other++)
        if (other->object != name->object &&
            (other->rank < name->rank || (other->rank == name->rank && other < name)) &&
            !strcmp(other->key.text, name->key.text) &&
            es_angle(object_direction(other->object), object_direction(name->object)) < NEIGHBOURS)
            return true;
    return false;
}

static growing list_common_names(const catalogue *all) {
    growing list = {0};
    for (sky_object *object = all->objects; object < all->objects + all->count; object++) {
        char *cursor = object->names;
        for (const char *text; object->row.id && (text = strsep(&cursor, "|")) && *text;)
            *(common_name *)growing_add(&list, sizeof(common_name)) =
                (common_name){object, text, es_fold(text),
                              rank_of(object) + (text == object->names || object->famous ? 0 : LESSER_NAME)};
    }
    return list;
}

/* Each object's first, or the rest. */
static void write_common_names(table_writer *table, const growing *list, bool first) {
    const common_name *names = (const common_name *)list->bytes;
    const int count = (int)(list->size / sizeof *names);
    for (const common_name *name = names; name < names + count; name++)
        if ((name->text == name->object->names) == first && !is_anothers(name, names, count))
            add_name(table, name->object->row.id, name->text, name->rank);
}

/* The one in its address comes first. An observer who asks for a low Abell number means the planetary nebula.
 */
static void write_designations(table_writer *table, const sky_object *object) {
    const double rank =
        rank_of(object) + (object->row.kind == ES_GALAXY_CLUSTER && !object->names ? LESSER_NUMBER : 0);
    char text[ES_NAME_TEXT];
    if (object->code_rank == NGC) {
        snprintf(text, sizeof text, "NGC %s", object->code + strlen("NGC"));
        add_name(table, object->row.id, text, rank);
    }
    if (object->designations) add_names(table, object->row.id, object->designations, rank);
    /* A cluster whose number is also a nebula's needs a name of its own. */
    if (object->code_rank == ABELL_CLUSTER &&
        designated_number(ABELL_NEBULA, (int)strtol(object->code + strlen("ACO"), NULL, 10))) {
        snprintf(text, sizeof text, "ACO %s", object->code + strlen("ACO"));
        add_name(table, object->row.id, text, rank);
    }
}

static int compare_ids(const void *first, const void *second) {
    const es_deep_sky_row *a = first, *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

static void write_objects(const catalogue *all) {
    table_writer table = {.row_size = sizeof(es_deep_sky_row)};
    for (sky_object *object = all->objects; object < all->objects + all->count; object++) {
        if (!object->wanted || !(object->names || object->designations)) continue;
        object->row.id = es_id_of_deep_sky(object->code);
        if (!object->row.id)
            bake_fail("%s has no address", object->names ? object->names : object->designations);
        const es_deep_sky_kind kind = object->row.kind;
        if (es_is_galaxy(kind) || kind == ES_OPEN_CLUSTER || kind == ES_GLOBULAR_CLUSTER)
            object->row.morphology = table_add_text(&table, object->morphology);
        memcpy(growing_add(&table.rows, sizeof object->row), &object->row, sizeof object->row);
    }
    if (!table.rows.bytes) bake_fail("no deep-sky object was read");
    qsort(table.rows.bytes, table.rows.size / table.row_size, table.row_size, compare_ids);
    table_write(&table, ES_DEEP_SKY_FILE, BAKE_LATER);
}

void bake_step(void) {
    catalogue all = catalogue_new();
    read_open_ngc(&all);
    read_stellarium_objects(&all);
    for (sky_object *object = all.objects; object < all.objects + all.count; object++)
        if (object->row.kind == ES_GALAXY) classify_galaxy(object);
    correct_objects(&all);
    add_groups(&all);
    add_star_patterns(&all);
    add_meteor_showers(&all);
    add_common_names();
    write_objects(&all);

    table_writer names = {.row_size = sizeof(es_name_row)};
    const growing common = list_common_names(&all);
    write_common_names(&names, &common, true);
    for (const sky_object *object = all.objects; object < all.objects + all.count; object++)
        if (object->row.id) write_designations(&names, object);
    write_common_names(&names, &common, false);
    free(common.bytes);
    write_names(&names, ES_DEEP_SKY_NAMES_FILE);
}
