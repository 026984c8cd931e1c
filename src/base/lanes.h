/* Four numbers at a time. The compiler makes these SSE or NEON natively, and SIMD128 in WebAssembly. */
#ifndef ES_BASE_LANES_H
#define ES_BASE_LANES_H

#include <stdint.h>
#include <string.h>

enum { ES_LANES = 4 };
typedef float es_floats __attribute__((vector_size(16)));
typedef int32_t es_ints __attribute__((vector_size(16)));
typedef uint32_t es_words __attribute__((vector_size(16)));

/* From and to memory of any alignment. */
static inline es_floats es_floats_at(const float *from) {
    es_floats lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}
static inline void es_floats_put(float *to, es_floats lanes) {
    memcpy(to, &lanes, sizeof lanes);
}

static inline es_floats es_floats_of(es_ints lanes) {
    return __builtin_convertvector(lanes, es_floats);
}

/* `mask` is a comparison's result. */
static inline es_floats es_floats_pick(es_ints mask, es_floats if_true, es_floats if_false) {
    return (es_floats)((mask & (es_ints)if_true) | (~mask & (es_ints)if_false));
}

static inline es_floats es_floats_mix(es_floats a, es_floats b, es_floats share) {
    return a + (b - a) * share;
}

#endif
