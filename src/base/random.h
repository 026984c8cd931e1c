/* Seeded randomness that is the same on every machine. The mixer is SplitMix64's (Steele et al. 2014). */
#ifndef ES_BASE_RANDOM_H
#define ES_BASE_RANDOM_H

#include <stdint.h>
#include <string.h>

/* A well-mixed function of both numbers. Chain it to hash more. */
static inline uint64_t es_hash(uint64_t seed, uint64_t value) {
    uint64_t z = seed + 0x9e3779b97f4a7c15U * (value + 1);
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
    return z ^ (z >> 31);
}

/* The same of a block of memory, which must hold no padding. */
static inline uint64_t es_hash_bytes(uint64_t hash, const void *data, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, (const char *)data + at, size - at < sizeof word ? size - at : sizeof word);
        hash = es_hash(hash, word);
    }
    return hash;
}

typedef struct es_random {
    uint64_t seed, drawn;
} es_random;

/* Uniform in [low, high). */
static inline double es_random_between(es_random *random, double low, double high) {
    return low + (high - low) * (double)(es_hash(random->seed, random->drawn++) >> 11) * 0x1p-53;
}

#endif
