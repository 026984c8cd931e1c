/* A field describes one member of a struct: its key, type, unit, range, default and help. */
#ifndef ES_BASE_FIELD_H
#define ES_BASE_FIELD_H

#include <stdbool.h>
#include <stddef.h>

#include "earthshine/fields.h"

/* The member is a double, an int, a bool, an int-sized enum, an es_rgb or an array of char, by its type. A
 * string's `choices`, if any, says in words what it takes. */
typedef struct es_field {
    const char *key;   /* dotted */
    const char *alias; /* the short flag, or NULL */
    es_field_type type;
    es_field_scope scope;
    size_t offset, size;
    const char *unit;    /* or NULL */
    double low, high;    /* inclusive; "infinity" is accepted where `high` is infinite */
    bool logarithmic;    /* how a slider should travel */
    const char *choices; /* "first|second|third" */
    const char *on;      /* for choices that begin with "off": the one that "on" stands for, or NULL */
    const char *words;   /* for a string that is a list of some of these: "first|second|third" */
    const char *blank;   /* a word, such as "auto", that is stored as NAN in numbers and -1 in choices */
    const char *word;    /* for numbers, a second one, which is stored as -INFINITY */
    const char *initial; /* the default, as a user would type it */
    const char
        *stored; /* what a stored picture means by leaving the key out, if not `initial`. It never changes */
    const char *help;
} es_field;

/* Rows of a table over the struct that ES_FIELD_OWNER names. */
#define ES_FIELD_ROW(kind, member, ...)                                                                      \
    {.type = ES_FIELD_##kind,                                                                                \
     .offset = offsetof(ES_FIELD_OWNER, member),                                                             \
     .size = sizeof(((ES_FIELD_OWNER *)0)->member),                                                          \
     __VA_ARGS__},

/* The alias, or the key where there is none. */
const char *es_field_name(const es_field *field);

/* Where `text` is `word` in any letter case, with nothing but spaces round it. `word` may be NULL. */
bool es_is_word(const char *text, const char *word);

/* Whether a list that a field with `words` has stored holds one. */
bool es_has_word(const char *list, const char *word);

/* Stores `text` in the field's member of `owner`, which a failure leaves as it was. */
es_status es_field_parse(const es_field *field, const char *text, void *owner, es_error *error);

/* Text that es_field_parse reads back exactly. Returns `text`. */
char *es_field_print(const es_field *field, const void *owner, char text[ES_FIELD_TEXT]);

/* What the field accepts, such as "a number from 1 to 64". Returns `text`. */
char *es_field_accepts(const es_field *field, char text[ES_FIELD_TEXT]);

/* ES_BAD_INPUT, naming the field, the value and what is accepted. */
es_status es_field_refuse(const es_field *field, const char *text, es_error *error);

/* The choice at `index`, or NULL past the last. */
const char *es_field_choice(const es_field *field, int index, char text[ES_FIELD_TEXT]);

#endif
