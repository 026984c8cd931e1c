/* From a typed name to one town. */
#include "places/cities.h"

#include <string.h>

#include "base/number.h"
#include "places/city_list.h"

#define PRINCIPAL_LEAD 5.0
#define CLEAR_LEAD 3.0
enum { MOST_FITTING = 512, MOST_LISTED = 8, SUGGESTIONS = 3 };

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
        if (!es_district_has_word(table, row, rest)) return false;
    return rest != NULL;
}

/* The towns that fit, the weightiest first. Those whose names account for more of the text shut out the rest:
 * "Panama City" is not a town called City in Panama. */
typedef struct fitting {
    size_t longest;
    int count;
    const es_city_row *rows[MOST_FITTING];
} fitting;

static void add_fitting(fitting *found, const es_city_row *row) {
    for (int i = 0; i < found->count; i++)
        if (found->rows[i]->city == row->city) return;
    if (found->count == MOST_FITTING) return;
    int slot = found->count++;
    for (; slot > 0 && found->rows[slot - 1]->weight < row->weight; slot--)
        found->rows[slot] = found->rows[slot - 1];
    found->rows[slot] = row;
}

static es_status gather(const es_world *world, int list, const es_key *typed, fitting *found,
                        es_error *error) {
    es_table table;
    ES_TRY(es_city_list_read(world, list, &table, error));
    const es_city_row *rows = table.rows;
    const uint64_t letters = es_letters_of(typed->text);
    for (const es_city_row *row = rows; row < rows + table.row_count; row++) {
        if (row->letters & ~letters || !fits(&table, row, typed)) continue;
        const size_t length = strlen(es_table_text(&table, row->key));
        if (length > found->longest) found->count = 0, found->longest = length;
        if (length == found->longest) add_fitting(found, row);
    }
    return ES_OK;
}

static bool leads(const fitting *found, double lead) {
    return found->count == 1 || (found->count && found->rows[0]->weight >= lead * found->rows[1]->weight);
}

static es_status take(const es_world *world, const fitting *found, int which, es_city *city,
                      es_error *error) {
    ES_TRY(es_city_get(world, (int)found->rows[which]->city, city, error));
    city->namesakes = found->count - 1;
    return ES_OK;
}

static void list_city(char *list, size_t size, const es_city *city) {
    char label[ES_CITY_TEXT];
    es_append(list, size, ", ", "\"%s\"", es_city_label(city, label));
}

static es_status refuse_unknown(const es_world *world, const char *text, es_error *error) {
    es_ranking nearest = {.most = SUGGESTIONS};
    char name[ES_CITY_TEXT];
    es_format(name, sizeof name, "%.*s", (int)strcspn(text, ",("), text);
    es_terms terms = es_terms_of(text, 1);
    ES_TRY(es_rank_cities(&nearest, world, &terms, error));
    terms = es_terms_of(name, 1); /* it may be the place that is wrong */
    if (strcmp(name, text) != 0) ES_TRY(es_rank_cities(&nearest, world, &terms, error));
    terms.count = terms.count > 0; /* the city's own name usually comes first */
    terms = es_terms_loosened(terms);
    if (!nearest.count) ES_TRY(es_rank_cities(&nearest, world, &terms, error));
    char list[SUGGESTIONS * (ES_CITY_TEXT + 4)] = "";
    for (int i = 0; i < nearest.count; i++) {
        es_city city;
        ES_TRY(es_city_get(world, nearest.best[i].city, &city, error));
        list_city(list, sizeof list, &city);
    }
    return es_fail(error, ES_BAD_INPUT, "no town is called \"%.200s\"; %s%s%sgive its latitude and longitude",
                   text, nearest.count ? "did you mean " : "", list, nearest.count ? "? If not, " : "");
}

/* With no clear favourite, only a town's whole label picks it. */
static es_status choose(const es_world *world, const char *text, const fitting *found, es_city *city,
                        es_error *error) {
    const es_key typed = es_fold(text);
    char list[720] = "", label[ES_CITY_TEXT];
    for (int i = 0; i < found->count && (i < MOST_LISTED || (size_t)typed.length > found->longest); i++) {
        ES_TRY(take(world, found, i, city, error));
        if (!strcmp(es_fold(es_city_label(city, label)).text, typed.text)) return ES_OK;
        if (i < MOST_LISTED) list_city(list, sizeof list, city);
    }
    if (leads(found, CLEAR_LEAD)) return take(world, found, 0, city, error);
    return es_fail(error, ES_BAD_INPUT, "\"%.200s\" could be %d towns; say which: %s", text, found->count,
                   list);
}

es_status es_city_lookup(const es_world *world, const char *text, es_city *city, es_error *error) {
    const es_key typed = es_fold(text);
    fitting found = {0};
    if (!typed.whole) return refuse_unknown(world, text, error);
    ES_TRY(gather(world, ES_PRINCIPAL_LIST, &typed, &found, error));
    if (leads(&found, PRINCIPAL_LEAD)) return take(world, &found, 0, city, error);
    /* The name usually comes first, so the other words' lists are read only if that fails. */
    found = (fitting){0};
    for (const char *word = typed.text; *word && !found.count; word = es_next_word(word))
        ES_TRY(gather(world, es_city_list_of(word), &typed, &found, error));
    if (!found.count) return refuse_unknown(world, text, error);
    return (size_t)typed.length == found.longest && leads(&found, CLEAR_LEAD)
               ? take(world, &found, 0, city, error)
               : choose(world, text, &found, city, error);
}
