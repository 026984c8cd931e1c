#include "astro/solar/listed.h"

#include <stdlib.h>

#include "astro/solar/minor_bodies.h"
#include "astro/solar/solar.h"
#include "astro/world.h"
#include "base/text/fold.h"
#include "base/typed.h"

void es_listed_close(es_listed *listed) {
    for (es_list *list = listed->lists; list < listed->lists + ES_LISTS; list++) {
        for (uint32_t row = 0; list->bodies && row < list->table.row_count; row++) free(list->bodies[row]);
        free((void *)list->bodies);
        free(list->bounds);
    }
}

static bool is_sound(const es_table *table) {
    const es_listed_row *rows = table->rows;
    for (const es_listed_row *row = rows; row < rows + table->row_count; row++)
        if (!row->set_count || (uint64_t)row->first_set + row->set_count > table->group_count) return false;
    return table->row_count > 0 && table->row_count < ES_LIST_ROOM;
}

es_status es_listed_read(es_listed *listed, int list, es_error *error) {
    if (listed->lists[list].bodies) return ES_OK;
    es_table table;
    ES_TRY(es_table_read(es_world_pack(listed->world), es_list_file(list), sizeof(es_element_set),
                         sizeof(es_listed_row), &table, error));
    if (!is_sound(&table)) return es_pack_damaged(error, es_list_file(list));
    es_body **bodies = (es_body **)calloc(table.row_count, sizeof(es_body *));
    if (!bodies) return es_out_of_memory(error);
    listed->lists[list] = (es_list){table, bodies, NULL};
    es_world_solar(listed->world)->ephemeris.revision++;
    return ES_OK;
}

static const es_list *list_of(const es_listed *listed, int body) {
    return &listed->lists[(body - ES_FIRST_LISTED) / ES_LIST_ROOM];
}

const es_listed_row *es_listed_row_of(const es_listed *listed, int body) {
    return (const es_listed_row *)list_of(listed, body)->table.rows + body % ES_LIST_ROOM;
}

const char *es_listed_name(const es_listed *listed, int body) {
    return es_table_text(&list_of(listed, body)->table, es_listed_row_of(listed, body)->name);
}

void es_listed_names(const es_listed *listed, int body, es_body_names *names) {
    char designation[ES_NAME_TEXT];
    es_minor_designation(es_listed_row_of(listed, body)->number, es_listed_name(listed, body), designation);
    const char *other =
        es_table_text(&list_of(listed, body)->table, es_listed_row_of(listed, body)->other_name);
    es_names_of(es_listed_name(listed, body), *other ? other : designation, names);
}

const es_element_set *es_listed_set(const es_listed *listed, int body, double jd) {
    const es_listed_row *row = es_listed_row_of(listed, body);
    const es_element_set *sets = (const es_element_set *)list_of(listed, body)->table.groups + row->first_set;
    const es_element_set *best = sets;
    for (const es_element_set *set = sets + 1; set < sets + row->set_count; set++) {
        const double gained = fabs(jd - best->published_jd) - fabs(jd - set->published_jd);
        const bool is_nearer_copy = set->published_jd == best->published_jd &&
                                    fabs(jd - set->elements.epoch_jd) < fabs(jd - best->elements.epoch_jd);
        if (gained > 0 || is_nearer_copy) best = set;
    }
    return best;
}

es_member es_listed_member(const es_listed *listed, int body, double jd) {
    const es_listed_row *row = es_listed_row_of(listed, body);
    return (es_member){.elements = es_listed_set(listed, body, jd)->elements,
                       .magnitude = row->magnitude,
                       .slope = row->slope,
                       .diameter_km = row->diameter_km,
                       .albedo = row->albedo,
                       .number = row->number,
                       .same_as = -1,
                       .is_comet = row->is_comet};
}

int es_listed_find(const es_listed *listed, int list, uint64_t key) {
    const es_table *table = &listed->lists[list].table;
    const es_listed_row *row = es_table_find(table, sizeof *row, key);
    return row ? es_listed_body(list, (int)(row - (const es_listed_row *)table->rows)) : -1;
}

int es_listed_at_path(const es_listed *listed, int list, const char *path) {
    const es_table *table = &listed->lists[list].table;
    const es_listed_row *rows = table->rows;
    const uint32_t hash = es_path_hash(path);
    for (int row = 0; row < (int)table->row_count; row++) {
        if (rows[row].path_key != hash || rows[row].is_always_there) continue;
        char own[ES_NAME_TEXT];
        es_minor_path(rows[row].number, es_table_text(table, rows[row].name), own);
        if (es_same_path(own, path)) return es_listed_body(list, row);
    }
    return -1;
}

/* The first that a key holds, or -1. */
static int number_in(const char *key) {
    int number = -1;
    while (*key && !es_typed_digits(&key, &number)) key = es_next_word(key);
    return number ? number : -1;
}

void es_listed_rows_named(const es_listed *listed, int list, const char *key,
                          void (*visit)(void *user, int body), void *user) {
    const es_table *table = &listed->lists[list].table;
    const es_listed_row *rows = table->rows;
    const uint32_t words = es_word_set_hash(key), path = es_path_hash(key);
    const int number = number_in(key);
    for (const es_listed_row *row = rows; row < rows + table->row_count; row++) {
        bool fits = row->path_key == path || row->number == number;
        for (int i = 0; i < ES_LISTED_KEYS; i++) fits |= row->name_keys[i] == words;
        if (fits) visit(user, es_listed_body(list, (int)(row - rows)));
    }
}

bool es_listed_is_replaced(const es_listed *listed, int body) {
    const es_swarm *swarm = &es_world_solar(listed->world)->swarm;
    if (!swarm->index.count) return false;
    char path[ES_NAME_TEXT];
    es_minor_path(es_listed_row_of(listed, body)->number, es_listed_name(listed, body), path);
    return es_swarm_row_at_path(swarm, path).member != NULL;
}

es_status es_listed_promote(es_listed *listed, int body, es_error *error) {
    es_body **promoted = &list_of(listed, body)->bodies[body % ES_LIST_ROOM];
    if (*promoted) return ES_OK;
    *promoted = malloc(sizeof **promoted);
    if (!*promoted) return es_out_of_memory(error);
    const double far_future_jd = 1e7;
    const es_member member = es_listed_member(listed, body, far_future_jd);
    **promoted = es_member_body(&member);
    es_name_minor_body(*promoted, member.number, es_listed_name(listed, body));
    (*promoted)->seed = es_listed_row_of(listed, body)->key;
    return ES_OK;
}

const es_body *es_listed_promoted(const es_listed *listed, int body) {
    return list_of(listed, body)->bodies[body % ES_LIST_ROOM];
}
