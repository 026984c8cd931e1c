/* Arrays that grow. */
#ifndef ES_BASE_GROW_H
#define ES_BASE_GROW_H

#include <stdlib.h>

/* `items` with room for at least `wanted` of `size` bytes each, or NULL with `items` left as it was. */
static inline void *es_grow(void *items, int *capacity, int wanted, size_t size) {
    if (items && wanted <= *capacity) return items;
    const int roomy = wanted + wanted / 2 + 64;
    void *grown = realloc(items, (size_t)roomy * size);
    if (grown) *capacity = roomy;
    return grown;
}

#endif
