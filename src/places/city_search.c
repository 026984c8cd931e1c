/* Forgiving search among the towns. */
#include <string.h>

#include "base/number.h"
#include "places/cities.h"
#include "places/city_list.h"

enum { PLACE_COST = 2, MISSPELT_PLACE_COST = 18, ROWS_TO_A_BOUND = 64, REMEMBERED_PLACES = 2048 };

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
    es_terms first, second, first_two, rest;
    uint64_t letters;
    uint32_t first_initial, second_initial;
    int first_list, second_list;
    bool from_first, from_second; /* the terms that a name in the list being read may begin with */
    struct known_place {
        uint32_t key;       /* in the text of the list being read */
        uint8_t tried, fit; /* sums of the flags below */
    } places[REMEMBERED_PLACES];
} city_query;

enum { HAS_FIRST = 1, FITS_SECOND = 2 };

static bool place_fits(city_query *query, const es_table *table, uint32_t key, int how) {
    struct known_place *known = &query->places[key % REMEMBERED_PLACES];
    if (known->key != key) *known = (struct known_place){.key = key};
    if (known->tried & how) return known->fit & how;
    const char *text = es_table_text(table, key), *first = query->all->key.text + query->all->term[0].start;
    const bool fits = how == HAS_FIRST ? es_key_has_word(text, first)
                                       : es_match_cost(&query->second, text, NULL) < ES_NO_MATCH;
    known->tried |= how;
    known->fit |= fits ? how : 0;
    return fits;
}

/* Thousands of rows share a few regions and countries, so each is matched once. */
static bool places_fit(city_query *query, const es_table *table, const es_district_row *district, int how) {
    return place_fits(query, table, district->country_key, how) ||
           place_fits(query, table, district->region_key, how);
}

/* The same, but the initial must be right. */
static bool district_fits(city_query *query, const es_table *table, const es_city_row *row, int how) {
    const es_district_row *district = es_district_of(table, row);
    return district->initials & (how == HAS_FIRST ? query->first_initial : query->second_initial) &&
           places_fit(query, table, district, how);
}

/* The name has the first term, and the name or the place has the second. */
static bool first_two_fit(city_query *query, const es_table *table, const es_city_row *row) {
    const char *key = es_table_text(table, row->key);
    return es_match_cost(&query->first, key, NULL) < ES_NO_MATCH &&
           (places_fit(query, table, es_district_of(table, row), FITS_SECOND) ||
            es_match_cost(&query->first_two, key, NULL) < ES_NO_MATCH);
}

/* ES_NO_MATCH too where it is sure to be `too_much` or more. */
static int city_cost(city_query *query, const es_table *table, const es_city_row *row, double too_much) {
    const es_terms *all = query->all;
    const int first = es_least_term_cost(&all->term[0], row->letters);
    if (all->count == 1)
        return first < too_much ? es_match_cost(all, es_table_text(table, row->key), NULL) : ES_NO_MATCH;
    int cost = ES_NO_MATCH;
    if (first < too_much &&
        (first + es_least_term_cost(&all->term[1], row->letters) < too_much ||
         (query->from_first && first + PLACE_COST < too_much &&
          district_fits(query, table, row, FITS_SECOND))) &&
        first_two_fit(query, table, row))
        cost = cost_with_place(all, table, row);
    /* Or the first term may say where it is. */
    if (cost >= ES_NO_MATCH && query->from_second &&
        es_least_match_cost(&query->rest, row->letters) + 2 * PLACE_COST < too_much &&
        district_fits(query, table, row, HAS_FIRST))
        cost = es_match_cost(&query->rest, es_table_text(table, row->key), NULL) + 2 * PLACE_COST;
    return cost;
}

/* Lists the rows that their letters and their districts' initials leave in doubt. It has no branch on a row,
 * since that would often be guessed wrongly. */
static int sieve(const city_query *query, const es_table *table, const es_city_row *rows, int count,
                 bool forgiving, const es_city_row **kept) {
    es_term first = query->first.term[0], second = query->second.term[0],
            later = es_longest_term(&query->rest);
    if (!forgiving) first.errors = second.errors = later.errors = 0;
    int found = 0, left = 0;
    for (const es_city_row *row = rows; row < rows + count; row++) {
        const bool by_first = query->from_first && es_may_have_term(&first, row->letters);
        const bool by_later = query->from_second && es_may_have_term(&later, row->letters);
        kept[found] = row;
        found += by_first | by_later;
    }
    if (!query->rest.count) return found;
    const uint32_t after = query->from_first ? query->second_initial : 0,
                   before = query->from_second ? query->first_initial : 0;
    for (int i = 0; i < found; i++) {
        const es_city_row *row = kept[left] = kept[i];
        const uint32_t initials = es_district_of(table, row)->initials;
        const bool has_second = es_may_have_term(&second, row->letters);
        left += (es_may_have_term(&first, row->letters) & (has_second | !!(initials & after))) |
                (has_second & !!(initials & before));
    }
    return left;
}

static void rank_row(es_ranking *ranking, city_query *query, const es_table *table, const es_city_row *row,
                     int handicap, double too_much) {
    const bool may_be_exact = !handicap && row->letters == query->letters;
    const int cost = city_cost(query, table, row, may_be_exact ? ES_NO_MATCH : too_much);
    if (cost >= ES_NO_MATCH) return;
    const uint32_t spelling = row->key + (uint32_t)strlen(es_table_text(table, row->key)) + 1;
    const int unusual = row->weight < row->population / 10 ? OTHER_NAME_COST : 0;
    es_ranking_offer(ranking, (es_object){0}, (int)row->city, es_table_text(table, spelling),
                     cost + handicap + unusual, rank_of(row->weight));
}

static es_status rank_list(es_ranking *ranking, const es_world *world, int list, city_query *query,
                           es_error *error) {
    es_table table;
    ES_TRY(es_city_list_read(world, list, &table, error));
    const es_city_row *rows = table.rows, *kept[ROWS_TO_A_BOUND];
    memset(query->places, 0, sizeof query->places);
    const int handicap = list == ES_PRINCIPAL_LIST ? 0 : MINOR_COST;
    query->from_second = query->rest.count && (list == ES_PRINCIPAL_LIST || list == query->second_list);
    query->from_first = list != query->second_list || list == query->first_list;
    for (uint32_t at = 0; at < table.row_count; at += ROWS_TO_A_BOUND) {
        /* The weightiest come first, so a row's rank bounds those of all the rest. */
        const double best_rank = rank_of(rows[at].weight),
                     room = es_ranking_cost_limit(ranking, best_rank) - handicap;
        if (handicap && room <= 0) break;
        const int count = sieve(query, &table, rows + at, (int)fmin(ROWS_TO_A_BOUND, table.row_count - at),
                                room > ES_ERROR_COST, kept);
        for (int i = 0; i < count; i++) __builtin_prefetch(es_table_text(&table, kept[i]->key));
        for (int i = 0; i < count; i++)
            rank_row(ranking, query, &table, kept[i], handicap,
                     es_ranking_cost_limit(ranking, best_rank) - handicap);
    }
    return ES_OK;
}

static uint32_t initial_of(const es_terms *terms, int term) {
    return es_initials_of((char[2]){terms->key.text[terms->term[term].start]});
}

/* Only the lists of the first two terms' initials are read, and of the second letter, which may have been
 * meant to come first. */
es_status es_rank_cities(es_ranking *ranking, const es_world *world, const es_terms *terms, es_error *error) {
    if (!terms->count) return ES_OK;
    city_query query = {terms, *terms, .first_two = *terms, *terms, es_letters_of(terms->key.text)};
    query.first.count = 1;
    query.first_two.count = terms->count > 1 ? 2 : 1;
    memmove(query.rest.term, terms->term + 1, (size_t)--query.rest.count * sizeof *terms->term);
    query.second = query.rest;
    query.second.count = terms->count > 1;
    query.first_initial = initial_of(terms, 0), query.second_initial = initial_of(terms, query.second.count);
    const char *first = terms->key.text + terms->term[0].start;
    const int own = es_city_list_of(first),
              second = es_city_list_of(terms->key.text + terms->term[query.second.count].start);
    query.first_list = own, query.second_list = second;
    ES_TRY(rank_list(ranking, world, ES_PRINCIPAL_LIST, &query, error));
    if (terms->key.length < SHORTEST_MINOR) return ES_OK;
    ES_TRY(rank_list(ranking, world, own, &query, error));
    if (second != own) ES_TRY(rank_list(ranking, world, second, &query, error));
    const int swapped = ranking->count || !terms->term[0].errors ? own : es_city_list_of(first + 1);
    return swapped == own || swapped == second ? ES_OK : rank_list(ranking, world, swapped, &query, error);
}
