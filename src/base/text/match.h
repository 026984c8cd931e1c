/* Forgiving comparison of typed text with names. Both sides are keys, as es_fold gives them. */
#ifndef ES_BASE_TEXT_MATCH_H
#define ES_BASE_TEXT_MATCH_H

#include "base/text/fold.h"

enum { ES_MOST_TERMS = 8, ES_NO_MATCH = 1 << 20 };

typedef struct es_term {
    int start, length;
    int errors; /* how many are forgiven: a letter added, dropped or changed, or two swapped */
    uint64_t letters;
    uint64_t repeated; /* of those: to lack one takes two errors */
    uint64_t whole;    /* what a key has if the term is the whole of one of its words */
    uint64_t misspelt; /* what a key has, but for one bit an error, if the term fits it only with errors */
} es_term;

typedef struct es_terms {
    es_key key;
    int count; /* 0 if the text has no words or too many */
    es_term term[ES_MOST_TERMS];
} es_terms;

/* Each word of `text` is a term. Words of one or two characters must be right. */
es_terms es_terms_of(const char *text, int errors_per_term);

/* Only the longest term, with two errors allowed: for suggestions where nothing else fits. */
es_terms es_terms_loosened(es_terms terms);

/* Which letters and digits a key holds, and which letters its short words hold. */
uint64_t es_letters_of(const char *key);

/* Without folding it: at least the letters of the key of a name, or of any part of it. */
uint64_t es_possible_letters(const char *name);

/* Which letters the words of a key begin with. */
uint32_t es_initials_of(const char *key);

enum { ES_PREFIX_COST = 8, ES_ERROR_COST = 16 };

/* The branches go the same way for every key. One on its letters would often be guessed wrongly. */
static inline bool es_may_have_term(const es_term *term, uint64_t letters) {
    const uint64_t lacking = term->letters & ~letters;
    if (!term->errors) return !lacking;
    const uint64_t amiss = term->misspelt & ~letters, after_one = amiss & (amiss - 1);
    const uint64_t twice = lacking & term->repeated;
    if (term->errors == 1) return !(after_one | twice) | !lacking;
    return !(after_one & (after_one - !twice)) | !lacking;
}

static inline int es_least_term_cost(const es_term *term, uint64_t letters) {
    if (!es_may_have_term(term, letters)) return ES_NO_MATCH;
    return term->letters & ~letters ? ES_ERROR_COST : term->whole & ~letters ? ES_PREFIX_COST : 0;
}

/* Quickly, from a key's letters alone: no more than es_match_cost gives, and ES_NO_MATCH for most keys. */
static inline int es_least_match_cost(const es_terms *terms, uint64_t letters) {
    int cost = terms->count > 0 ? 0 : ES_NO_MATCH;
    for (int i = 0; i < terms->count && cost < ES_NO_MATCH; i++)
        cost += es_least_term_cost(&terms->term[i], letters);
    return cost < ES_NO_MATCH ? cost : ES_NO_MATCH;
}

/* It rules out the most keys, so a long list is sieved by it first. */
es_term es_longest_term(const es_terms *terms);

/* 0 if `key` is just the terms, and more the worse it fits; ES_NO_MATCH unless each term is found in a word
 * of its own. `marks`, which may be NULL, is set for the bytes of `key` that matched. */
int es_match_cost(const es_terms *terms, const char *key, bool marks[ES_KEY_TEXT]);

#endif
