/* Forgiving search among the towns. */
#include <string.h>

#include "base/number.h"
#include "places/cities.h"
#include "places/city_list.h"

enum { PLACE_COST = 2, MISSPELT_PLACE_COST = 18, ROWS_TO_A_BOUND = 64, REMEMBERED_DISTRICTS = 8192 };

/* There is a village for almost any few letters. This puts one of that very name after the start of a bright
 * star's, and before a misspelt one. The shortest texts do not look among the villages at all. */
enum { MINOR_COST = 6, OTHER_NAME_COST = 4, SHORTEST_MINOR = 3 };

/* The last terms may say where the city is, and are not held against its name. */
static int cost_with_place(const es_terms *terms, const es_table *table, const es_city_row *row) {
    const es_district_row *district = es_district_of(table, row);
    const char *key = es_table_text(table, row->key), *region = es_table_text(table, district->region_key);
    char place[ES_KEY_TEXT] = "";
    int cost = es_match_cost(terms, key, NULL);
    for (int named = terms->count - 1; named > 0 && cost >= ES_NO_MATCH; named--) {
        es_terms part = *terms;
        part.count = named;
        const int name_cost = es_match_cost(&part, key, NULL);
        if (name_cost >= ES_NO_MATCH) continue;
        es_format(place, sizeof place, "%s%s%s", region, *region ? " " : "",
                  es_table_text(table, district->country_key));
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
    es_terms first, second, rest;
    uint64_t letters;
    uint8_t districts[REMEMBERED_DISTRICTS]; /* of the list being read: 0, or a sum of the flags below */
} city_query;

enum { KNOWN = 1, HAS_FIRST = 2, FITS_SECOND = 4 };

/* Thousands of rows share a few districts, so each is matched once. */
static int district_fit(city_query *query, const es_table *table, const es_city_row *row) {
    uint8_t fresh = 0,
            *fit = row->district < REMEMBERED_DISTRICTS ? &query->districts[row->district] : &fresh;
    if (*fit) return *fit;
    const es_district_row *district = es_district_of(table, row);
    const bool fits_second =
        es_match_cost(&query->second, es_table_text(table, district->region_key), NULL) < ES_NO_MATCH ||
        es_match_cost(&query->second, es_table_text(table, district->country_key), NULL) < ES_NO_MATCH;
    const bool has_first = es_district_has_word(table, row, query->all->key.text + query->all->term[0].start);
    return *fit = (uint8_t)(KNOWN + HAS_FIRST * has_first + FITS_SECOND * fits_second);
}

static int city_cost(city_query *query, const es_table *table, const es_city_row *row) {
    const es_terms *all = query->all;
    const char *key = es_table_text(table, row->key);
    if (all->count == 1) return es_match_cost(all, key, NULL);
    int cost = ES_NO_MATCH;
    if (es_least_match_cost(&query->first, row->letters) < ES_NO_MATCH &&
        (district_fit(query, table, row) & FITS_SECOND ||
         es_least_match_cost(&query->second, row->letters) < ES_NO_MATCH) &&
        es_match_cost(&query->first, key, NULL) < ES_NO_MATCH)
        cost = cost_with_place(all, table, row);
    /* Or the first term may say where it is. */
    if (cost >= ES_NO_MATCH && es_least_match_cost(&query->rest, row->letters) < ES_NO_MATCH &&
        district_fit(query, table, row) & HAS_FIRST)
        cost = es_match_cost(&query->rest, key, NULL) + 2 * PLACE_COST;
    return cost;
}

static es_status rank_list(es_ranking *ranking, const es_world *world, int list, city_query *query,
                           es_error *error) {
    es_table table;
    ES_TRY(es_city_list_read(world, list, &table, error));
    const es_city_row *rows = table.rows;
    memset(query->districts, 0, sizeof query->districts);
    const int handicap = list == ES_PRINCIPAL_LIST ? 0 : MINOR_COST;
    double best_rank = 0; /* the weightiest come first, so a row's rank bounds those of all the rest */
    for (const es_city_row *row = rows; row < rows + table.row_count; row++) {
        if ((row - rows) % ROWS_TO_A_BOUND == 0) best_rank = rank_of(row->weight);
        const int inexact = row->letters != query->letters;
        if (!es_ranking_admits(ranking, inexact + handicap, best_rank)) continue;
        const int least = query->all->count == 1 ? es_least_match_cost(query->all, row->letters) : 0;
        if (least && !es_ranking_admits(ranking, least + handicap, best_rank)) continue;
        const int cost = city_cost(query, &table, row);
        if (cost >= ES_NO_MATCH) continue;
        const uint32_t spelling = row->key + (uint32_t)strlen(es_table_text(&table, row->key)) + 1;
        const int unusual = row->weight < row->population / 10 ? OTHER_NAME_COST : 0;
        es_ranking_offer(ranking, (es_object){0}, (int)row->city, es_table_text(&table, spelling),
                         cost + handicap + unusual, rank_of(row->weight));
    }
    return ES_OK;
}

/* Only the lists of the first two terms' initials are read, and of the second letter, which may have been
 * meant to come first. */
es_status es_rank_cities(es_ranking *ranking, const es_world *world, const es_terms *terms, es_error *error) {
    if (!terms->count) return ES_OK;
    city_query query = {terms, *terms, .rest = *terms, es_letters_of(terms->key.text)};
    query.first.count = 1;
    memmove(query.rest.term, terms->term + 1, (size_t)--query.rest.count * sizeof *terms->term);
    query.second = query.rest;
    query.second.count = terms->count > 1;
    ES_TRY(rank_list(ranking, world, ES_PRINCIPAL_LIST, &query, error));
    if (terms->key.length < SHORTEST_MINOR) return ES_OK;
    const char *first = terms->key.text + terms->term[0].start;
    const int own = es_city_list_of(first);
    ES_TRY(rank_list(ranking, world, own, &query, error));
    const int second = terms->count > 1 ? es_city_list_of(terms->key.text + terms->term[1].start) : own;
    if (second != own) ES_TRY(rank_list(ranking, world, second, &query, error));
    const int swapped = ranking->count || !terms->term[0].errors ? own : es_city_list_of(first + 1);
    return swapped == own || swapped == second ? ES_OK : rank_list(ranking, world, swapped, &query, error);
}
