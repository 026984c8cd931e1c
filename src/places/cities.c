#include "places/cities.h"

#include <stdio.h>
#include <string.h>

#include "astro/catalogue/table.h"
#include "astro/world.h"
#include "base/number.h"

#define CLEAR_LEAD 5.0
enum { MOST_LISTED = 8, SUGGESTIONS = 3, PLACE_COST = 2, MISSPELT_PLACE_COST = 18, ROWS_TO_A_BOUND = 64 };

static es_status read_cities(const es_world *world, es_table *table, es_error *error) {
    return es_table_read(es_world_pack(world), ES_CITIES_FILE, 0, sizeof(es_city_row), table, error);
}

static es_city city_of(const es_table *table, const es_city_row *row) {
    return (es_city){.name = es_table_text(table, row->name),
                     .region = es_table_text(table, row->region),
                     .country = es_table_text(table, row->country),
                     .zone = es_table_text(table, row->zone),
                     .latitude = row->latitude_deg * ES_DEGREE,
                     .longitude = row->longitude_deg * ES_DEGREE,
                     .population = row->population};
}

es_status es_city_get(const es_world *world, int index, es_city *city, es_error *error) {
    es_table table;
    ES_TRY(read_cities(world, &table, error));
    if ((uint32_t)index >= table.row_count) return es_pack_damaged(error, ES_CITIES_FILE);
    *city = city_of(&table, (const es_city_row *)table.rows + index);
    return ES_OK;
}

char *es_city_label(const es_city *city, char text[ES_CITY_TEXT]) {
    snprintf(text, ES_CITY_TEXT, "%s, %s%s%s", city->name, city->region, *city->region ? ", " : "",
             city->country);
    return text;
}

static bool has_word(const char *key, const char *word) {
    const int length = es_word_length(word);
    for (; *key; key = es_next_word(key))
        if (es_word_length(key) == length && !memcmp(key, word, (size_t)length)) return true;
    return false;
}

/* What is left of `typed` after the whole of `key`, if it begins or ends with that; else NULL. */
static const char *rest_after(const char *key, const es_key *typed, es_key *scratch) {
    const int length = (int)strlen(key), spare = typed->length - length;
    if (spare < 0 || !length) return NULL;
    if (!memcmp(typed->text, key, (size_t)length) && (!spare || typed->text[length] == ' '))
        return typed->text + length + (spare > 0);
    if (!spare || typed->text[spare - 1] != ' ' || strcmp(typed->text + spare, key) != 0) return NULL;
    *scratch = *typed;
    scratch->text[spare - 1] = '\0';
    return scratch->text;
}

static bool fits(const es_table *table, const es_city_row *row, const es_key *typed) {
    es_key scratch;
    const char *rest = rest_after(es_table_text(table, row->key), typed, &scratch);
    for (; rest && *rest; rest = es_next_word(rest))
        if (!has_word(es_table_text(table, row->place), rest)) return false;
    return rest != NULL;
}

/* The cities that fit, the largest first. Those whose names account for more of the text shut out the rest:
 * "Panama City" is not a town called City in Panama. */
static int gather(const es_table *table, const es_key *typed, const es_city_row *found[MOST_LISTED]) {
    const es_city_row *rows = table->rows;
    const uint64_t letters = es_letters_of(typed->text);
    size_t longest = 0;
    int count = 0;
    const es_city_row *last = NULL;
    for (const es_city_row *row = rows; row < rows + table->row_count; row++) {
        if (letters & ~row->letters || !fits(table, row, typed)) continue;
        const size_t length = strlen(es_table_text(table, row->key));
        if (length > longest) count = 0, longest = length;
        if (length < longest || (count && last->first == row->first)) continue;
        if (count < MOST_LISTED) found[count] = row;
        last = row;
        count++;
    }
    return count;
}

static void list_city(char *list, size_t size, const es_city *city) {
    char label[ES_CITY_TEXT];
    es_append(list, size, ", ", "\"%s\"", es_city_label(city, label));
}

static es_status refuse_unknown(const es_world *world, const char *text, es_error *error) {
    es_ranking nearest = {.most = SUGGESTIONS};
    es_terms terms = es_terms_of(text, 1);
    ES_TRY(es_rank_cities(&nearest, world, &terms, error));
    terms.count = terms.count > 0; /* the city's own name usually comes first */
    terms = es_terms_loosened(terms);
    if (!nearest.count) ES_TRY(es_rank_cities(&nearest, world, &terms, error));
    char list[SUGGESTIONS * (ES_CITY_TEXT + 4)] = "";
    for (int i = 0; i < nearest.count; i++) {
        es_city city;
        ES_TRY(es_city_get(world, nearest.best[i].city, &city, error));
        list_city(list, sizeof list, &city);
    }
    return es_fail(error, ES_BAD_INPUT, "no city is called \"%.200s\"; %s%s%sgive its latitude and longitude",
                   text, nearest.count ? "did you mean " : "", list, nearest.count ? "? If not, " : "");
}

es_status es_city_lookup(const es_world *world, const char *text, es_city *city, es_error *error) {
    es_table table;
    ES_TRY(read_cities(world, &table, error));
    const es_key typed = es_fold(text);
    const es_city_row *found[MOST_LISTED];
    const int count = typed.whole ? gather(&table, &typed, found) : 0;
    if (!count) return refuse_unknown(world, text, error);
    if (count == 1 || found[0]->population >= CLEAR_LEAD * found[1]->population) {
        *city = city_of(&table, found[0]);
        city->namesakes = count - 1;
        return ES_OK;
    }
    char list[720] = "";
    for (int i = 0; i < count && i < MOST_LISTED; i++) {
        const es_city choice = city_of(&table, found[i]);
        list_city(list, sizeof list, &choice);
    }
    return es_fail(error, ES_BAD_INPUT, "\"%.200s\" could be %d cities; say which: %s", text, count, list);
}

/* The last terms may say where the city is, and are not held against its name. */
static int cost_with_place(const es_terms *terms, const char *key, const char *place) {
    int cost = es_match_cost(terms, key, NULL);
    for (int named = terms->count - 1; named > 0 && cost >= ES_NO_MATCH; named--) {
        es_terms part = *terms;
        part.count = named;
        const int name_cost = es_match_cost(&part, key, NULL);
        if (name_cost >= ES_NO_MATCH) continue;
        part.count = terms->count - named;
        memmove(part.term, part.term + named, (size_t)part.count * sizeof *part.term);
        if (es_match_cost(&part, place, NULL) >= ES_NO_MATCH) continue;
        for (int i = 0; i < part.count; i++) part.term[i].errors = 0;
        cost =
            name_cost + (es_match_cost(&part, place, NULL) < ES_NO_MATCH ? PLACE_COST : MISSPELT_PLACE_COST);
    }
    return cost;
}

static double rank_of(double population) {
    return 15 - 2 * log10(population + 1);
}

/* The terms, and the parts of them that would have to fit a city's own name. */
typedef struct city_query {
    const es_terms *all;
    es_terms first, rest;
} city_query;

static int city_cost(const city_query *query, uint64_t letters, const char *key, const char *place) {
    const es_terms *all = query->all;
    if (all->count == 1) return es_match_cost(all, key, NULL);
    int cost = ES_NO_MATCH;
    if (es_least_match_cost(&query->first, letters) < ES_NO_MATCH &&
        es_match_cost(&query->first, key, NULL) < ES_NO_MATCH)
        cost = cost_with_place(all, key, place);
    /* Or the first term may say where it is. */
    if (cost >= ES_NO_MATCH && es_least_match_cost(&query->rest, letters) < ES_NO_MATCH &&
        has_word(place, all->key.text + all->term[0].start))
        cost = es_match_cost(&query->rest, key, NULL) + 2 * PLACE_COST;
    return cost;
}

es_status es_rank_cities(es_ranking *ranking, const es_world *world, const es_terms *terms, es_error *error) {
    es_table table;
    ES_TRY(read_cities(world, &table, error));
    if (!terms->count) return ES_OK;
    city_query query = {terms, *terms, *terms};
    query.first.count = 1;
    memmove(query.rest.term, terms->term + 1, (size_t)--query.rest.count * sizeof *terms->term);
    const es_city_row *rows = table.rows;
    double best_rank = 0; /* the largest come first, so a row's rank bounds those of all the rest */
    for (const es_city_row *row = rows; row < rows + table.row_count; row++) {
        if ((row - rows) % ROWS_TO_A_BOUND == 0) best_rank = rank_of(row->population);
        const uint64_t letters = terms->count == 1 ? row->key_letters : row->letters;
        if (!es_ranking_admits(ranking, es_least_match_cost(terms, letters), best_rank)) continue;
        const int cost = city_cost(&query, row->key_letters, es_table_text(&table, row->key),
                                   es_table_text(&table, row->place));
        if (cost < ES_NO_MATCH)
            es_ranking_offer(ranking, (es_object){0}, (int)row->first, es_table_text(&table, row->spelling),
                             cost, rank_of(row->population));
    }
    return ES_OK;
}
