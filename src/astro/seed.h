/* What decides which projected stars and worlds there are. */
#ifndef ES_ASTRO_SEED_H
#define ES_ASTRO_SEED_H

#include <stdint.h>

/* Pictures record it. It grows whenever any seed and address would give another world. */
enum { ES_GENERATOR_VERSION = 2 };

typedef struct es_seed {
    uint64_t number;
    int generator; /* the version of the rules, from 1 to ES_GENERATOR_VERSION */
} es_seed;

#endif
