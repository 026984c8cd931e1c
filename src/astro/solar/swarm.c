#include "astro/solar/swarm.h"

#include <limits.h>
#include <string.h>
#include <strings.h>

#include "astro/solar/minor_bodies.h"
#include "astro/solar/solar.h"
#include "base/grow.h"
#include "base/text/match.h"
#include "base/typed.h"

enum { MOST_KEYS = 4 /* a path, a name and its two parts */ };

void es_swarm_close(es_swarm *swarm) {
    for (int i = 0; i < swarm->count; i++) free(swarm->members[i].body);
    free(swarm->members);
    free(swarm->others);
    free(swarm->text);
    free(swarm->bounds);
    es_hash_index_release(&swarm->index);
    es_hash_index_release(&swarm->built_in_index);
}

static es_status queue_text(es_swarm *swarm, const char *text, uint32_t *offset, es_error *error) {
    const int at = swarm->text_size + swarm->queued_text, size = (int)strlen(text) + 1;
    char *grown = at < INT_MAX / 2 ? es_grow(swarm->text, &swarm->text_capacity, at + size, 1) : NULL;
    if (!grown) return es_out_of_memory(error);
    swarm->text = grown;
    memcpy(grown + at, text, (size_t)size);
    swarm->queued_text += size;
    *offset = (uint32_t)at;
    return ES_OK;
}

es_status es_swarm_queue(es_swarm *swarm, const es_minor_body *given, const char *fault, es_error *error) {
    es_member row = {.number = given->number, .same_as = -1, .is_comet = given->is_comet};
    if (!fault) ES_TRY(es_member_of(given, &row, error));
    es_member *members =
        es_grow(swarm->members, &swarm->capacity, swarm->count + swarm->queued + 1, sizeof row);
    if (!members) return es_out_of_memory(error);
    swarm->members = members;
    ES_TRY(queue_text(swarm, given->name, &row.name, error));
    if (fault) ES_TRY(queue_text(swarm, fault, &row.fault, error)); /* after a name, so never at 0 */
    members[swarm->count + swarm->queued++] = row;
    return ES_OK;
}

void es_swarm_discard(es_swarm *swarm) {
    swarm->queued = swarm->queued_text = 0;
}

static es_swarm_row row_of(const es_swarm *swarm, int value) {
    if (value >= 0) return (es_swarm_row){&swarm->members[value], swarm->first_body + value};
    const es_member *other = &swarm->others[~value];
    const bool mended = !other->fault && other->same_as < 0; /* by a later row, which is a member */
    return (es_swarm_row){mended ? NULL : other, other->same_as};
}

static bool has_path(const es_swarm *swarm, const es_member *row, const char *path) {
    char own[ES_NAME_TEXT];
    es_minor_path(row->number, swarm->text + row->name, own);
    return es_same_path(own, path);
}

es_swarm_row es_swarm_row_at_path(const es_swarm *swarm, const char *path) {
    const uint32_t hash = es_path_hash(path);
    for (int cursor = 0, value; es_hash_index_next(&swarm->index, hash, &cursor, &value);) {
        const es_swarm_row row = row_of(swarm, value);
        if (row.member && has_path(swarm, row.member, path)) return row;
    }
    return (es_swarm_row){NULL, -1};
}

static void visit_filed(const es_swarm *swarm, uint32_t hash, void (*visit)(void *, es_swarm_row),
                        void *user) {
    for (int cursor = 0, value; es_hash_index_next(&swarm->index, hash, &cursor, &value);)
        if (row_of(swarm, value).member) visit(user, row_of(swarm, value));
}

void es_swarm_rows_named(const es_swarm *swarm, const char *key, void (*visit)(void *user, es_swarm_row row),
                         void *user) {
    visit_filed(swarm, es_word_set_hash(key), visit, user);
    visit_filed(swarm, es_path_hash(key), visit, user);
    for (const char *word = key; *word; word = es_next_word(word)) {
        const char *digits = word;
        int number = 0;
        if (es_typed_digits(&digits, &number)) visit_filed(swarm, es_number_hash(number), visit, user);
    }
}

void es_swarm_names(const es_swarm *swarm, const es_member *row, es_body_names *names) {
    char designation[ES_NAME_TEXT];
    es_minor_designation(row->number, swarm->text + row->name, designation);
    es_names_of(swarm->text + row->name, designation, names);
}

const char *es_swarm_fault(const es_swarm *swarm, int body) {
    uint32_t fault = body >= swarm->first_body ? es_swarm_member(swarm, body)->fault : 0;
    for (int i = 0; i < swarm->other_count && body < swarm->first_body; i++)
        if (swarm->others[i].same_as == body) fault = swarm->others[i].fault;
    return fault ? swarm->text + fault : NULL;
}

static void fill_body(const es_swarm *swarm, const es_member *member) {
    *member->body = es_member_body(member);
    es_name_minor_body(member->body, member->number, swarm->text + member->name);
    member->body->seed = es_seed_of_path(member->body->path);
}

es_status es_swarm_promote(es_swarm *swarm, int body, es_error *error) {
    if (body < swarm->first_body || es_swarm_member(swarm, body)->body) return ES_OK;
    es_member *member = es_swarm_member(swarm, body);
    member->body = malloc(sizeof *member->body);
    if (!member->body) return es_out_of_memory(error);
    fill_body(swarm, member);
    return ES_OK;
}

/* What a row is filed under: its path first, and then its name and that name's parts. */
typedef struct keys {
    uint32_t hashes[MOST_KEYS];
    int count;
} keys;

static keys keys_of(const es_swarm *swarm, es_member *row) {
    char path[ES_NAME_TEXT];
    if (!row->number) es_minor_path(0, swarm->text + row->name, path);
    keys found = {{row->number ? es_number_hash(row->number) : es_path_hash(path)}, 1};
    es_body_names names;
    es_names_of(swarm->text + row->name, "", &names);
    for (int i = 0; i < names.count; i++) {
        const es_key key = es_fold(names.text[i]);
        found.hashes[found.count++] = es_word_set_hash(key.text);
        row->letters |= es_letters_of(key.text);
    }
    for (int rest = row->number; rest; rest /= 10) row->letters |= es_letters_of((char[2]){'0' + rest % 10});
    return found;
}

/* The built-in body of a row's designation, or of its name where only one of the two has a number; or -1. */
static int built_in_twin(const es_swarm *swarm, const es_member *row, const keys *filed) {
    if (row->number == ES_PLUTO_NUMBER) return ES_PLUTO;
    for (int cursor = 0, body; es_hash_index_next(&swarm->built_in_index, filed->hashes[0], &cursor, &body);)
        if (has_path(swarm, row, swarm->built_in[body].path)) return body;
    for (int cursor = 0, body;
         es_hash_index_next(&swarm->built_in_index, filed->hashes[1], &cursor, &body);) {
        const es_body *known = &swarm->built_in[body];
        if (!row->is_comet && known->kind != ES_COMET && !(row->number && known->designation[0]) &&
            !strcasecmp(known->name, swarm->text + row->name))
            return body;
    }
    return -1;
}

static es_member *earlier_row(const es_swarm *swarm, const es_member *row, const keys *filed, int *value) {
    for (int cursor = 0; es_hash_index_next(&swarm->index, filed->hashes[0], &cursor, value);) {
        char path[ES_NAME_TEXT];
        es_minor_path(row->number, swarm->text + row->name, path);
        es_member *earlier = *value >= 0 ? &swarm->members[*value] : &swarm->others[~*value];
        if (row_of(swarm, *value).member && has_path(swarm, earlier, path)) return earlier;
    }
    return NULL;
}

static bool reserve_other(es_swarm *swarm) {
    es_member *others =
        es_grow(swarm->others, &swarm->other_capacity, swarm->other_count + 1, sizeof *others);
    if (others) swarm->others = others;
    return others != NULL;
}

static bool file_row(es_swarm *swarm, es_member row) {
    if (!reserve_other(swarm) || !es_hash_index_reserve(&swarm->index, MOST_KEYS)) return false;
    const keys filed = keys_of(swarm, &row);
    int value = 0;
    es_member *earlier = earlier_row(swarm, &row, &filed, &value);
    const bool was_member = earlier && value >= 0;
    if (was_member && row.fault) {
        earlier->fault = row.fault;
        return true;
    }
    if (!was_member) row.same_as = built_in_twin(swarm, &row, &filed);
    if (row.same_as > ES_PLUTO && !row.fault) es_member_update(&row, &swarm->built_in[row.same_as]);

    const bool is_member = !row.fault && row.same_as < 0;
    if (earlier && is_member && !was_member) earlier->fault = 0, earlier->same_as = -1, earlier = NULL;
    const bool is_filed = earlier && !strcmp(swarm->text + earlier->name, swarm->text + row.name);
    if (!earlier) value = is_member ? swarm->count++ : ~swarm->other_count++;
    row.body = earlier ? earlier->body : NULL;
    *(value >= 0 ? &swarm->members[value] : &swarm->others[~value]) = row;
    if (row.body) fill_body(swarm, &row);
    for (int i = earlier ? 1 : 0; i < filed.count && !is_filed; i++)
        es_hash_index_add(&swarm->index, filed.hashes[i], value);
    return true;
}

static bool index_built_in(es_swarm *swarm) {
    if (swarm->built_in_index.count) return true;
    if (!es_hash_index_reserve(&swarm->built_in_index, 2 * swarm->first_body)) return false;
    for (int body = 0; body < swarm->first_body; body++) {
        const es_body *known = &swarm->built_in[body];
        if (!es_is_minor_kind(known->kind)) continue;
        es_hash_index_add(&swarm->built_in_index, es_path_hash(known->path), body);
        es_hash_index_add(&swarm->built_in_index, es_word_set_hash(es_fold(known->name).text), body);
    }
    return true;
}

es_status es_swarm_commit(es_swarm *swarm, es_error *error) {
    const int first = swarm->count, end = first + swarm->queued;
    bool fits = index_built_in(swarm) && es_hash_index_reserve(&swarm->index, 2 * swarm->queued + MOST_KEYS);
    swarm->text_size += swarm->queued_text;
    es_swarm_discard(swarm);
    free(swarm->bounds);
    swarm->bounds = NULL;
    /* Members close up in place, over the queued rows that have been read. */
    for (int i = first; i < end && fits; i++) fits = file_row(swarm, swarm->members[i]);
    while (fits && es_swarm_is_small(swarm) && swarm->promoted < swarm->count) {
        fits = es_swarm_promote(swarm, swarm->first_body + swarm->promoted, NULL) == ES_OK;
        swarm->promoted += fits;
    }
    return fits ? ES_OK : es_out_of_memory(error);
}
