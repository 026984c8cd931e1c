#include "astro/catalogue/name_match.h"

#include <stdio.h>
#include <string.h>

#include "astro/catalogue/names.h"
#include "base/typed.h"

/* Taken from a name's rank. Letter case decides between names that differ in nothing else: "b Cen", "B Cen".
 */
enum { SAME_CASE = 100, SAME_ORDER = 200 };

static bool is_designation(const char *key) {
    for (const char *word = key; *word; word = es_next_word(word))
        if (es_is_digit(*word) || es_word_length(word) == 1) return true;
    return false;
}

/* A key has no signs, and "PK 164+31.1" is not "PK 164-31.1". */
static bool same_signs(const char *name, const char *typed) {
    return !strchr(name, '+') == !strchr(typed, '+');
}

static void offer(es_name_match *match, es_system_id id, double score) {
    int slot = 0;
    while (slot < match->count && match->each[slot].id != id) slot++;
    if (slot == ES_MOST_NAME_MATCHES) slot--;
    if (slot < match->count && match->each[slot].score <= score) return;
    if (slot == match->count) match->count++;
    for (; slot > 0 && match->each[slot - 1].score > score; slot--) match->each[slot] = match->each[slot - 1];
    match->each[slot] = (struct es_name_bearer){id, score};
}

/* The row at a place in the index. NULL past its end. */
static const es_name_row *indexed(const es_table *names, size_t place) {
    const uint32_t row = place < names->row_count && place < names->group_count
                             ? ((const uint32_t *)names->groups)[place]
                             : UINT32_MAX;
    return row < names->row_count ? (const es_name_row *)names->rows + row : NULL;
}

static size_t first_place_of(const es_table *names, uint32_t word_set) {
    size_t low = 0, high = names->row_count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        const es_name_row *row = indexed(names, middle);
        if (row && row->word_set < word_set)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void match_in(const es_table *names, const char *text, const char *key, es_name_match *match) {
    const uint32_t word_set = es_word_set_hash(key);
    const bool exact = is_designation(key);
    for (size_t place = first_place_of(names, word_set);; place++) {
        const es_name_row *row = indexed(names, place);
        if (!row || row->word_set != word_set) break;
        const char *own = es_table_text(names, row->key), *shown = es_table_text(names, row->text);
        const bool same_order = !strcmp(own, key), same_case = !strcmp(shown, text);
        if (exact ? !same_order || !same_signs(shown, text) : !es_same_words(own, key)) continue;
        offer(match, row->id, row->rank - SAME_ORDER * same_order - SAME_CASE * same_case);
        match->same_case |= same_case;
    }
}

es_status es_names_match(const es_pack *pack, const char *text, const char *key, es_name_match *match,
                         es_error *error) {
    es_table lists[ES_NAME_LISTS];
    *match = (es_name_match){0};
    ES_TRY(es_names_read_all(pack, lists, error));
    for (int list = 0; list < ES_NAME_LISTS; list++) match_in(&lists[list], text, key, match);
    return ES_OK;
}

es_status es_names_match_short(const es_pack *pack, const char *key, es_name_match *match, es_error *error) {
    static const char *const endings[] = {"nebula", "galaxy", "cluster"};
    es_table names;
    *match = (es_name_match){0};
    ES_TRY(es_names_read(pack, ES_DEEP_SKY_NAMES, &names, error));
    for (int i = 0; i < ES_COUNT(endings) && !is_designation(key); i++) {
        char whole[2 * ES_KEY_TEXT];
        snprintf(whole, sizeof whole, "%s %s", key, endings[i]);
        match_in(&names, "", whole, match);
    }
    return ES_OK;
}

/* Only the start is looked at, since "Del" is Delphinus in any other place. The first that fits is taken. */
bool es_reworded(const char *key, es_key *other) {
    static const char *const pairs[][2] = {{"alf", "alpha"},
                                           {"alp", "alpha"},
                                           {"alfa", "alpha"},
                                           {"bet", "beta"},
                                           {"gam", "gamma"},
                                           {"del", "delta"},
                                           {"eps", "epsilon"},
                                           {"zet", "zeta"},
                                           {"tet", "theta"},
                                           {"iot", "iota"},
                                           {"kap", "kappa"},
                                           {"lam", "lambda"},
                                           {"ksi", "xi"},
                                           {"omi", "omicron"},
                                           {"sig", "sigma"},
                                           {"ups", "upsilon"},
                                           {"ome", "omega"},
                                           {"gl", "gj"},
                                           {"gliese", "gj"},
                                           {"messier", "m"},
                                           {"hipparcos", "hip"},
                                           {"the", ""},
                                           {"comet", ""},
                                           {"planet", ""},
                                           {"c", "caldwell"},
                                           {"cald", "caldwell"},
                                           {"b", "barnard"},
                                           {"sharpless 2", "sh 2"},
                                           {"sharpless", "sh 2"},
                                           {"sh", "sh 2"},
                                           {"cr", "collinder"},
                                           {"col", "collinder"},
                                           {"mel", "melotte"},
                                           {"tr", "trumpler"},
                                           {"st", "stock"},
                                           {"ru", "ruprecht"},
                                           {"hickson", "hcg"},
                                           {"cederblad", "ced"},
                                           {"van den bergh", "vdb"},
                                           {"aco", "abell"},
                                           {"agc", "abell"},
                                           {"pn a 66", "abell"}};
    for (int i = 0; i < ES_COUNT(pairs); i++) {
        const size_t length = strlen(pairs[i][0]);
        if (strncmp(pairs[i][0], key, length) != 0 || key[length] != ' ') continue;
        char text[2 * ES_KEY_TEXT];
        snprintf(text, sizeof text, "%s%s", pairs[i][1], key + length);
        *other = es_fold(text);
        return other->length > 0;
    }
    return false;
}
