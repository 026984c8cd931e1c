/* Names in a form that forgets how they were typed. */
#ifndef ES_BASE_TEXT_FOLD_H
#define ES_BASE_TEXT_FOLD_H

#include <stdbool.h>
#include <stdint.h>

enum { ES_KEY_TEXT = 128 };

typedef struct es_key {
    char text[ES_KEY_TEXT];
    uint8_t origin[ES_KEY_TEXT]; /* which character of the name each byte came from */
    int length;
    bool whole; /* false if the name was too long, and only its start is here */
} es_key;

/* Lower-case words between single spaces, without accents or punctuation. Greek letters are spelled out, and
 * digits are words of their own: "α¹ Cen" is "alpha 1 cen". Other scripts keep their letters. */
es_key es_fold(const char *name);

/* The same for any order of a key's words. */
uint32_t es_word_set_hash(const char *key);
bool es_same_words(const char *key, const char *other);

/* The length of the word at `word`, and the word after it or the key's end. */
int es_word_length(const char *word);
const char *es_next_word(const char *word);
/* Whether the first word of `word` is one of the key's. */
bool es_key_has_word(const char *key, const char *word);

#endif
