/* Catmull-Rom interpolation, which passes through its samples. */
#ifndef ES_BASE_CUBIC_H
#define ES_BASE_CUBIC_H

typedef struct es_cubic {
    double of[4];
} es_cubic;

/* The weights of four even samples, for a place `t` of the way from the second to the third. */
static inline es_cubic es_cubic_weights(double t) {
    return (es_cubic){{t * (-0.5 + t * (1 - 0.5 * t)), 1 + t * t * (1.5 * t - 2.5),
                       t * (0.5 + t * (2 - 1.5 * t)), t * t * (0.5 * t - 0.5)}};
}

#endif
