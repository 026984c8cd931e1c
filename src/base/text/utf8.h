/* Reading UTF-8 that may be broken. */
#ifndef ES_BASE_TEXT_UTF8_H
#define ES_BASE_TEXT_UTF8_H

#include <utf8proc.h>

/* Returns the first character's length in bytes. A byte that is not UTF-8 counts as one, with code -1. */
static inline int es_next_character(const char *text, int32_t *code) {
    const int size = (int)utf8proc_iterate((const uint8_t *)text, -1, code);
    return size > 0 ? size : 1;
}

/* How many bytes at the start of `text` are whole characters. */
static inline size_t es_utf8_span(const char *text) {
    size_t span = 0;
    int32_t code = 0;
    for (int size; (size = es_next_character(text + span, &code)) && code > 0;) span += (size_t)size;
    return span;
}

#endif
