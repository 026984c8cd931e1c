#include "name_writer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text/match.h"

void add_name(table_writer *names, es_system_id id, const char *text, double rank) {
    const es_key key = es_fold(text);
    if (!key.length || strlen(text) >= ES_NAME_TEXT) return;
    const uint32_t shown = table_add_text(names, text), folded = table_add_text(names, key.text);
    *(es_name_row *)growing_add(&names->rows, sizeof(es_name_row)) =
        (es_name_row){id, es_letters_of(key.text), shown, folded, es_word_set_hash(key.text), (float)rank};
}

void add_names(table_writer *names, es_system_id id, const char *texts, double rank) {
    while (*texts) {
        char text[ES_NAME_TEXT];
        const int length = (int)strcspn(texts, "|");
        snprintf(text, sizeof text, "%.*s", length, texts);
        add_name(names, id, text, rank);
        texts += length + (texts[length] != '\0');
    }
}

static int compare_names(const void *first, const void *second) {
    const es_name_row *a = first, *b = second;
    return a->id != b->id ? (a->id < b->id ? -1 : 1) : (a->text > b->text) - (a->text < b->text);
}

static int compare_word_sets(const void *first, const void *second, void *rows) {
    const uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    const es_name_row *row = rows;
    return row[a].word_set != row[b].word_set ? (row[a].word_set < row[b].word_set ? -1 : 1)
                                              : (a > b) - (a < b);
}

/* An even count keeps the rows aligned. */
static void add_index(table_writer *names) {
    const size_t count = names->rows.size / sizeof(es_name_row);
    uint32_t *index = growing_add(&names->groups, (count + count % 2) * sizeof *index);
    for (size_t row = 0; row < count; row++) index[row] = (uint32_t)row;
    qsort_r(index, count, sizeof *index, compare_word_sets, names->rows.bytes);
}

void write_names(table_writer *names, const char *file) {
    es_name_row *rows = (es_name_row *)names->rows.bytes;
    const size_t count = names->rows.size / sizeof *rows;
    qsort(rows, count, sizeof *rows, compare_names);
    table_writer kept = {.group_size = sizeof(uint32_t), .row_size = sizeof *rows};
    for (size_t i = 0, first = 0; i < count; i++) {
        if (rows[i].id != rows[first].id) first = i;
        size_t same = first;
        while (strcmp(names->text.bytes + rows[same].key, names->text.bytes + rows[i].key) != 0) same++;
        if (same == i) add_name(&kept, rows[i].id, names->text.bytes + rows[i].text, rows[i].rank);
    }
    add_index(&kept);
    table_write(&kept, file, BAKE_LATER);
    free(names->rows.bytes);
    free(names->text.bytes);
}
