/* Text as keyboards, phones and web pages hand it over, made plain for a parser. */
#ifndef ES_BASE_TYPED_H
#define ES_BASE_TYPED_H

#include <stdbool.h>
#include <stddef.h>

/* Copies `text` in lower case with its ends trimmed. Typographic spaces, dashes, quotes and primes become the
 * ASCII ones, a degree sign becomes '*', and invisible marks go. False if it does not fit. */
bool es_typed_plain(const char *text, char *plain, size_t size);

static inline bool es_is_digit(char c) {
    return c >= '0' && c <= '9';
}
static inline bool es_is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/* If `*cursor` starts with one of `words`, split by '|', and no letter follows it, moves past it. */
bool es_typed_word(const char **cursor, const char *words);

/* Reads a run of at most nine digits and returns how many there were, or 0 and stays put. */
int es_typed_digits(const char **cursor, int *value);

#endif
