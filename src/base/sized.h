/* Public structs that begin with their own size, so that they can grow. */
#ifndef ES_BASE_SIZED_H
#define ES_BASE_SIZED_H

#include <string.h>

/* Copies the members that both the host's version and ours have, but for the size. */
static inline void es_sized_copy(void *to, const void *from, size_t host_size, size_t own_size) {
    const size_t shared = host_size < own_size ? host_size : own_size, skipped = sizeof(size_t);
    if (shared > skipped) memcpy((char *)to + skipped, (const char *)from + skipped, shared - skipped);
}

#endif
