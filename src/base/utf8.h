/* Whether bytes are UTF-8 text. */
#ifndef ES_BASE_UTF8_H
#define ES_BASE_UTF8_H

#include <stddef.h>

#include "base/fold.h"

/* How many bytes at the start of `text` are whole characters in their shortest form. */
static inline size_t es_utf8_span(const char *text) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *at = (const unsigned char *)text;
    for (uint32_t code = 0; *at;) {
        const int size = es_next_character(at, &code), wanted = *at < 0x80   ? 1
                                                                : *at < 0xe0 ? 2
                                                                : *at < 0xf0 ? 3
                                                                             : 4;
        if (size != wanted || *at > 0xf4 || code < least[size] || code > 0x10ffff ||
            (code >= 0xd800 && code <= 0xdfff))
            break;
        at += size;
    }
    return (size_t)((const char *)at - text);
}

#endif
