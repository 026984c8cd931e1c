#include "base/text/match.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_WORDS = 16, LONGEST_FORGIVEN = 31 };

/* A term this short is forgiven an error only against a whole word. */
enum { SHORT_TERM = 3 };

/* What each way of fitting costs. */
enum { OUT_OF_ORDER = 1, SPARE_WORD = 3, PREFIX = ES_PREFIX_COST, INSIDE = 20, ERROR = ES_ERROR_COST };

typedef struct span {
    const char *text;
    int length;
} span;

typedef struct fit {
    int cost;
    int from, to; /* the part of the word that the term stands for */
} fit;

static uint64_t letter_bit(char c) {
    if (c >= 'a' && c <= 'z') return (uint64_t)1 << (c - 'a');
    if (c >= '0' && c <= '9') return (uint64_t)1 << (c - '0' + 26);
    return c == ' ' ? 0 : (uint64_t)1 << (62 + (unsigned char)c % 2);
}

static uint64_t as_in_short_word(uint64_t letters) {
    return (letters & ((1U << 26) - 1)) << 36;
}

uint64_t es_letters_of(const char *key) {
    uint64_t letters = 0;
    while (*key) {
        const char *start = key;
        uint64_t in_word = 0;
        while (*key && *key != ' ') in_word |= letter_bit(*key++);
        letters |= in_word | (key - start <= SHORT_TERM + 1 ? as_in_short_word(in_word) : 0);
        key += *key == ' ';
    }
    return letters;
}

uint64_t es_possible_letters(const char *name) {
    uint64_t letters = 0;
    for (; *name; name++) {
        if ((unsigned char)*name >= 0x80) return UINT64_MAX;
        letters |= letter_bit((char)(*name | ('a' - 'A')));
    }
    return letters | as_in_short_word(letters);
}

uint32_t es_initials_of(const char *key) {
    uint32_t initials = 0;
    for (; *key; key = es_next_word(key)) initials |= 1U << (unsigned char)*key % 32;
    return initials;
}

es_terms es_terms_of(const char *text, int errors_per_term) {
    es_terms terms = {.key = es_fold(text)};
    for (const char *word = terms.key.text; *word; word = es_next_word(word)) {
        if (terms.count == ES_MOST_TERMS || !terms.key.whole) return (es_terms){0};
        es_term *term = &terms.term[terms.count++];
        term->start = (int)(word - terms.key.text);
        term->length = es_word_length(word);
        term->errors = term->length > 2 && term->length <= LONGEST_FORGIVEN ? errors_per_term : 0;
        for (int i = 0; i < term->length; i++) {
            term->repeated |= term->letters & letter_bit(word[i]);
            term->letters |= letter_bit(word[i]);
        }
        term->whole = term->length > SHORT_TERM + 1 ? 0 : as_in_short_word(term->letters);
        term->misspelt =
            term->length > SHORT_TERM || !term->errors ? term->letters : as_in_short_word(term->letters);
    }
    return terms;
}

es_term es_longest_term(const es_terms *terms) {
    es_term longest = terms->term[0];
    for (int i = 1; i < terms->count; i++)
        if (terms->term[i].length > longest.length) longest = terms->term[i];
    return longest;
}

es_terms es_terms_loosened(es_terms terms) {
    terms.term[0] = es_longest_term(&terms);
    if (terms.count > 1) terms.count = 1;
    if (terms.term[0].errors && terms.term[0].length > 4) terms.term[0].errors = 2;
    return terms;
}

/* Whether `errors` edits turn `term` into all of `word`, or with `whole` off into its start. The value is the
 * length of word that was used, or -1. */
static int edited_length(span term, span word, int errors, bool whole) {
    static const int edits[][2] = {{2, 2}, {1, 1}, {1, 0}, {0, 1}}; /* swap, change, add, drop */
    if (whole && abs(term.length - word.length) > errors) return -1;
    int same = 0;
    while (same < term.length && same < word.length && term.text[same] == word.text[same]) same++;
    if (same == term.length && (!whole || same == word.length)) return same;
    for (int i = 0; i < 4 && errors > 0; i++) {
        const int typed = same + edits[i][0], meant = same + edits[i][1];
        if (typed > term.length || meant > word.length) continue;
        if (i == 0 && (term.text[same] != word.text[same + 1] || term.text[same + 1] != word.text[same]))
            continue;
        const int rest = edited_length((span){term.text + typed, term.length - typed},
                                       (span){word.text + meant, word.length - meant}, errors - 1, whole);
        if (rest >= 0) return meant + rest;
    }
    return -1;
}

static bool same_pair(const char *a, const char *b) {
    return !memcmp(a, b, 2);
}

/* One edit leaves one of the first two letters within a place of where it was. Of four letters it leaves
 * either pair so, unless it swaps the middle two. Most words fail here. */
static bool may_be_one_edit(span term, span word) {
    const char *t = term.text, *w = word.text;
    if (term.length < 4) return t[0] == w[0] || t[0] == w[1] || t[1] == w[0] || t[1] == w[1];
    return same_pair(t, w) || same_pair(t + 2, w + 1) || same_pair(t + 2, w + 2) ||
           (word.length > 3 && same_pair(t + 2, w + 3)) || (t[1] == w[2] && t[2] == w[1]);
}

static fit fit_of(span term, int errors, span word) {
    if (word.length + errors < term.length) return (fit){.cost = ES_NO_MATCH};
    const bool number = term.text[0] <= '9' && term.text[0] >= '0';
    const char *t = term.text, *w = word.text;
    const bool one_edit = errors && word.length + 1 >= term.length && may_be_one_edit(term, word);
    if (term.length == 1 ? t[0] == w[0] : same_pair(t, w) && edited_length(term, word, 0, false) >= 0)
        return (fit){word.length == term.length ? 0 : PREFIX, 0, term.length};
    if (one_edit && word.length <= term.length + 1 && edited_length(term, word, 1, true) >= 0)
        return (fit){ERROR, 0, word.length};
    const char *last = number || term.length <= 2 ? w : w + word.length - term.length;
    for (const char *at = w + 1; at <= last; at++)
        if (same_pair(at, t) && !memcmp(at, t, (size_t)term.length))
            return (fit){INSIDE, (int)(at - w), (int)(at - w) + term.length};
    const int used =
        one_edit && !number && term.length > SHORT_TERM ? edited_length(term, word, 1, false) : -1;
    if (used >= 0) return (fit){ERROR + PREFIX, 0, used};
    const bool starts_right = errors > 1 && (t[0] == w[0] || t[1] == w[1]); /* as a wild guess has to */
    if (starts_right && word.length <= term.length + errors && edited_length(term, word, errors, true) >= 0)
        return (fit){2 * ERROR, 0, word.length};
    return (fit){.cost = ES_NO_MATCH};
}

/* The letters that the term and its part of the word share, counting from either end. */
static void mark(span term, span part, bool *marks) {
    int head = 0, tail = 0;
    const int shorter = term.length < part.length ? term.length : part.length;
    while (head < shorter && term.text[head] == part.text[head]) marks[head++] = true;
    while (head + tail < shorter && term.text[term.length - 1 - tail] == part.text[part.length - 1 - tail])
        marks[part.length - 1 - tail++] = true;
}

static span span_of(const es_terms *terms, int term) {
    return (span){terms->key.text + terms->term[term].start, terms->term[term].length};
}

int es_match_cost(const es_terms *terms, const char *key, bool marks[ES_KEY_TEXT]) {
    span words[MOST_WORDS];
    int count = 0;
    for (const char *word = key; *word && count < MOST_WORDS; count++) {
        const char *start = word;
        word = strchrnul(word, ' ');
        words[count] = (span){start, (int)(word - start)};
        word += *word == ' ';
    }
    if (!terms->count || count < terms->count) return ES_NO_MATCH;

    fit fits[ES_MOST_TERMS][MOST_WORDS];
    for (int term = 0; term < terms->count; term++) {
        bool found = false;
        for (int word = 0; word < count; word++) {
            fits[term][word] = fit_of(span_of(terms, term), terms->term[term].errors, words[word]);
            found |= fits[term][word].cost < ES_NO_MATCH;
        }
        if (!found) return ES_NO_MATCH;
    }

    /* The best pair of a term and a word first, so that a loose term cannot take another's own word. */
    int cost = SPARE_WORD * (count - terms->count);
    unsigned terms_used = 0, words_used = 0;
    for (int round = 0; round < terms->count; round++) {
        int term = -1, word = -1, least = ES_NO_MATCH;
        for (int t = 0; t < terms->count; t++)
            for (int w = 0; w < count && !(terms_used >> t & 1); w++)
                if (!(words_used >> w & 1) && fits[t][w].cost < least)
                    least = fits[t][w].cost, term = t, word = w;
        if (term < 0) return ES_NO_MATCH;
        terms_used |= 1U << term;
        words_used |= 1U << word;
        cost += least + (term == word ? 0 : OUT_OF_ORDER);
        const fit best = fits[term][word];
        const span part = {words[word].text + best.from, best.to - best.from};
        if (marks) mark(span_of(terms, term), part, marks + (part.text - key));
    }
    return cost;
}
