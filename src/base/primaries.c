#include "base/primaries.h"

#include <stdbool.h>

static const double REC_709[8] = {0.64, 0.33, 0.3, 0.6, 0.15, 0.06, 0.3127, 0.329};
static const double ROUNDING = 5e-4; /* files state chromaticities to three or four places */

/* From XYZ to cone responses (Lam 1985). */
static const es_mat3 BRADFORD = {
    {{0.8951, 0.2664, -0.1614}, {-0.7502, 1.7135, 0.0367}, {0.0389, -0.0685, 1.0296}}};

static es_vec3 xyz_of(const double xy[2]) {
    return (es_vec3){xy[0], xy[1], 1 - xy[0] - xy[1]};
}

static es_vec3 white_of(const double chromaticities[8]) {
    return es_scale(xyz_of(chromaticities + 6), 1 / chromaticities[7]);
}

/* SMPTE RP 177. */
static es_mat3 to_xyz(const double chromaticities[8]) {
    const es_mat3 primaries = es_transpose(
        (es_mat3){{xyz_of(chromaticities), xyz_of(chromaticities + 2), xyz_of(chromaticities + 4)}});
    return es_compose(primaries, es_scaling(es_apply(es_inverse(primaries), white_of(chromaticities))));
}

static es_mat3 adaptation(es_vec3 from_white, es_vec3 to_white) {
    const es_vec3 from = es_apply(BRADFORD, from_white), to = es_apply(BRADFORD, to_white);
    const es_mat3 gains = es_scaling((es_vec3){to.x / from.x, to.y / from.y, to.z / from.z});
    return es_compose(es_inverse(BRADFORD), es_compose(gains, BRADFORD));
}

es_mat3 es_rec709_from(const double chromaticities[8]) {
    const double *c = chromaticities;
    const double area = (c[2] - c[0]) * (c[5] - c[1]) - (c[4] - c[0]) * (c[3] - c[1]);
    bool same = true;
    for (int index = 0; index < 8; index++) same &= fabs(c[index] - REC_709[index]) < ROUNDING;
    if (same || !(fabs(area) > ROUNDING && c[7] > ROUNDING)) return es_identity();
    /* OpenEXR marks CIE XYZ by primaries at (1, 0), (0, 1) and (0, 0). Those values are under no white. */
    const bool is_xyz = c[0] == 1 && c[3] == 1;
    const es_mat3 adapting = is_xyz ? es_identity() : adaptation(white_of(c), white_of(REC_709));
    return es_compose(es_inverse(to_xyz(REC_709)), es_compose(adapting, to_xyz(c)));
}
