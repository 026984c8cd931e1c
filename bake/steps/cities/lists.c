/* Writes the lists of names. */
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text/match.h"
#include "cities.h"

/* A town's own name gives way only to another name of a town that is this many times as large. */
enum { OWN_NAME_WORTH = 20 };

typedef struct listed {
    int list, order;
    uint32_t weight;
    const char *key, *spelling;
    town *named;        /* whose id and place it has */
    const town *within; /* whose region and country */
    bool is_own;        /* the row that the id points to */
} listed;

/* Where "Bad Ischl" is also listed, so that a search for "Ischl" finds it. */
static int list_of_longest_word(const char *key) {
    const char *longest = key;
    for (const char *word = key; *word; word = es_next_word(word))
        if (es_word_length(word) > es_word_length(longest)) longest = word;
    return es_city_list_of(longest);
}

static void add_entry(growing *entries, listed added) {
    added.order = (int)(entries->size / sizeof added);
    *(listed *)growing_add(entries, sizeof added) = added;
}

static void add_principal(growing *entries, town *city) {
    static spellings list;
    list.count = 0;
    add_own_spellings(&list, city);
    for (int i = 0; i < list.count; i++)
        add_entry(entries, (listed){ES_PRINCIPAL_LIST, 0, city->population, text_of("%s", list.key[i]),
                                    text_of("%s", list.text[i]), city, city, i == 0});
}

/* The names of `source`, for the town `named`, which is the same or its twin. */
static void add_town(growing *entries, const town *source, town *named, uint32_t population,
                     bool has_own_row) {
    static spellings list;
    list.count = 0;
    add_own_spellings(&list, source);
    const int own = list.count;
    add_other_spellings(&list, source);
    for (int i = 0; i < list.count; i++) {
        listed added = {.list = es_city_list_of(list.key[i]),
                        .weight = i < own ? population : population / OWN_NAME_WORTH,
                        .key = text_of("%s", list.key[i]),
                        .spelling = text_of("%s", list.text[i]),
                        .named = named,
                        .within = source,
                        .is_own = i == 0 && has_own_row};
        add_entry(entries, added);
        if (i > 0 || list_of_longest_word(added.key) == added.list) continue;
        added.list = list_of_longest_word(added.key);
        added.is_own = false;
        add_entry(entries, added);
    }
}

static int compare_entries(const void *first, const void *second) {
    const listed *a = first, *b = second;
    if (a->list != b->list) return a->list - b->list;
    return a->weight != b->weight ? (a->weight > b->weight ? -1 : 1) : a->order - b->order;
}

/* What a list has stored already, by its text: a word's offset or a district's index, plus 1. */
static uintptr_t *memory_of(const char *text) {
    ENTRY *found = hsearch((ENTRY){(char *)text, NULL}, FIND);
    if (!found) found = hsearch((ENTRY){(char *)text_of("%s", text), NULL}, ENTER);
    if (!found) bake_fail("a list has too many names");
    return (uintptr_t *)&found->data;
}

static uint32_t shared_text(table_writer *table, const char *text) {
    uintptr_t *known = memory_of(text);
    if (!*known) *known = table_add_text(table, text) + 1;
    return (uint32_t)(*known - 1);
}

static uint16_t district_of(table_writer *table, const listed *e) {
    const town *in = e->within;
    char identity[1024];
    snprintf(identity, sizeof identity, "%s\n%s\n%s\n%s", in->region, in->region_words, in->country_words,
             e->named->zone);
    uintptr_t *known = memory_of(identity);
    if (!*known) {
        const es_key region = es_fold(in->region_words), country = es_fold(in->country_words);
        const es_district_row row = {.region = shared_text(table, in->region),
                                     .region_key = shared_text(table, region.text),
                                     .country = shared_text(table, in->country),
                                     .country_key = shared_text(table, country.text),
                                     .zone = shared_text(table, e->named->zone),
                                     .initials = es_initials_of(region.text) | es_initials_of(country.text)};
        *(es_district_row *)growing_add(&table->groups, sizeof row) = row;
        *known = table->groups.size / sizeof row;
    }
    if (*known > UINT16_MAX) bake_fail("a list has too many districts");
    return (uint16_t)(*known - 1);
}

static void add_row(table_writer *table, const listed *e) {
    es_city_row row = {.letters = es_letters_of(e->key),
                       .key = table_add_text(table, e->key),
                       .city = e->named->id,
                       .weight = e->weight,
                       .latitude_deg = (float)e->named->latitude_deg,
                       .longitude_deg = (float)e->named->longitude_deg,
                       .population = e->named->population,
                       .elevation_m = (int16_t)e->named->elevation_m};
    const uint32_t spelling = table_add_text(table, e->spelling);
    row.name = e->is_own                      ? spelling
               : e->list == ES_PRINCIPAL_LIST ? table_add_text(table, e->named->name)
                                              : 0;
    row.district = district_of(table, e);
    *(es_city_row *)growing_add(&table->rows, sizeof row) = row;
}

static void write_list(const listed *entries, int count) {
    char file[ES_PACK_NAME_TEXT];
    table_writer table = {.group_size = sizeof(es_district_row), .row_size = sizeof(es_city_row)};
    if (!hcreate(8 * (size_t)count + 64)) bake_fail("out of memory");
    for (int i = 0; i < count; i++) add_row(&table, &entries[i]);
    hdestroy();
    snprintf(file, sizeof file, ES_CITIES_FILE, entries->list);
    table_write(&table, file, BAKE_LATER);
}

void write_names(towns principal, towns all) {
    growing added = {0};
    for (town *city = principal.each; city < principal.each + principal.count; city++) {
        const uint32_t population =
            city->twin && city->twin->population ? city->twin->population : city->population;
        add_principal(&added, city);
        add_town(&added, city, city, population, false);
        if (city->twin) add_town(&added, city->twin, city, population, false);
    }
    for (town *one = all.each; one < all.each + all.count; one++)
        if (!one->twin)
            add_town(&added, one, one, one->population ? one->population : UNKNOWN_POPULATION, true);
    listed *entries = (listed *)added.bytes;
    const int count = (int)(added.size / sizeof *entries);
    if (!count) bake_fail("no town has a name");
    qsort(entries, (size_t)count, sizeof *entries, compare_entries);
    int starts[ES_CITY_LISTS + 1] = {[ES_CITY_LISTS] = count};
    for (int i = 0; i < count; i++) {
        const int list = entries[i].list;
        if (i && list != entries[i - 1].list) starts[list] = i;
        if (entries[i].is_own) entries[i].named->id = (uint32_t)(list * ES_LIST_ROWS + i - starts[list]);
    }
    for (int list = 0; list < ES_CITY_LISTS; list++) {
        if (starts[list + 1] <= starts[list]) bake_fail("a list of names is empty");
        write_list(entries + starts[list], starts[list + 1] - starts[list]);
    }
    free(entries);
}
