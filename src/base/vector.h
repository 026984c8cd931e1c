/* Vectors and matrices of doubles. Matrices are row-major, as ERFA's are, and act on column vectors. */
#ifndef ES_BASE_VECTOR_H
#define ES_BASE_VECTOR_H

#include <math.h>

#include "earthshine/types.h"

typedef struct es_mat3 {
    es_vec3 row[3];
} es_mat3;

static inline double es_clamp(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}
static inline double es_mix(double a, double b, double share) {
    return a + (b - a) * share;
}
static inline double es_square(double value) {
    return value * value;
}
static inline double es_smoothstep(double from, double to, double value) {
    const double t = es_clamp((value - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

static inline es_vec3 es_vec3_of_floats(const float v[3]) {
    return (es_vec3){v[0], v[1], v[2]};
}
static inline es_vec3 es_add(es_vec3 a, es_vec3 b) {
    return (es_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline es_vec3 es_sub(es_vec3 a, es_vec3 b) {
    return (es_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline es_vec3 es_mul(es_vec3 a, es_vec3 b) {
    return (es_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}
static inline es_vec3 es_div(es_vec3 a, es_vec3 b) {
    return (es_vec3){a.x / b.x, a.y / b.y, a.z / b.z};
}
static inline es_vec3 es_scale(es_vec3 a, double s) {
    return (es_vec3){a.x * s, a.y * s, a.z * s};
}
static inline es_vec3 es_add_scaled(es_vec3 a, es_vec3 b, double s) {
    return es_add(a, es_scale(b, s));
}
static inline es_vec3 es_least(es_vec3 a, es_vec3 b) {
    return (es_vec3){a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z};
}
static inline es_vec3 es_most(es_vec3 a, es_vec3 b) {
    return (es_vec3){a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y, a.z > b.z ? a.z : b.z};
}
static inline double es_dot(es_vec3 a, es_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline double es_length(es_vec3 a) {
    return sqrt(es_dot(a, a));
}
static inline es_vec3 es_cross(es_vec3 a, es_vec3 b) {
    return (es_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* The zero vector stays zero. */
static inline es_vec3 es_unit(es_vec3 a) {
    const double length = es_length(a);
    return length > 0 ? es_scale(a, 1 / length) : a;
}

/* Exact near 0 and 180 degrees, where acos is not. */
static inline double es_angle(es_vec3 a, es_vec3 b) {
    return atan2(es_length(es_cross(a, b)), es_dot(a, b));
}

static inline es_vec3 es_direction(double longitude, double latitude) {
    return (es_vec3){cos(latitude) * cos(longitude), cos(latitude) * sin(longitude), sin(latitude)};
}
static inline double es_longitude(es_vec3 a) {
    return atan2(a.y, a.x);
}
static inline double es_latitude(es_vec3 a) {
    return atan2(a.z, hypot(a.x, a.y));
}

/* Some unit vector at right angles to `a`. */
static inline es_vec3 es_perpendicular(es_vec3 a) {
    return es_unit(fabs(a.z) < fabs(a.x) ? (es_vec3){-a.y, a.x, 0} : (es_vec3){0, -a.z, a.y});
}

/* `a` turned anticlockwise about the unit `axis`. */
static inline es_vec3 es_turn(es_vec3 a, es_vec3 axis, double angle) {
    const es_vec3 across = es_add_scaled(es_scale(a, cos(angle)), es_cross(axis, a), sin(angle));
    return es_add_scaled(across, axis, es_dot(axis, a) * (1 - cos(angle)));
}

static inline es_mat3 es_identity(void) {
    return (es_mat3){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
}
static inline es_vec3 es_apply(es_mat3 m, es_vec3 a) {
    return (es_vec3){es_dot(m.row[0], a), es_dot(m.row[1], a), es_dot(m.row[2], a)};
}

/* The transpose of `m` times `a`: for a rotation, the way back. */
static inline es_vec3 es_unapply(es_mat3 m, es_vec3 a) {
    return es_add_scaled(es_add_scaled(es_scale(m.row[0], a.x), m.row[1], a.y), m.row[2], a.z);
}
static inline es_mat3 es_transpose(es_mat3 m) {
    return (es_mat3){{{m.row[0].x, m.row[1].x, m.row[2].x},
                      {m.row[0].y, m.row[1].y, m.row[2].y},
                      {m.row[0].z, m.row[1].z, m.row[2].z}}};
}

static inline es_mat3 es_scaling(es_vec3 by) {
    return (es_mat3){{{by.x, 0, 0}, {0, by.y, 0}, {0, 0, by.z}}};
}

static inline es_mat3 es_inverse(es_mat3 m) {
    const double per_volume = 1 / es_dot(m.row[0], es_cross(m.row[1], m.row[2]));
    return es_transpose((es_mat3){{es_scale(es_cross(m.row[1], m.row[2]), per_volume),
                                   es_scale(es_cross(m.row[2], m.row[0]), per_volume),
                                   es_scale(es_cross(m.row[0], m.row[1]), per_volume)}});
}

/* First `b`, then `a`. */
static inline es_mat3 es_compose(es_mat3 a, es_mat3 b) {
    return (es_mat3){{es_unapply(b, a.row[0]), es_unapply(b, a.row[1]), es_unapply(b, a.row[2])}};
}

#endif
