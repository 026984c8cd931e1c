#include "astro/motion/rotation.h"

#include <erfa.h>

#include "astro/motion/orbit.h"
#include "astro/solar/solar.h"
#include "time/scales.h"

/* Degrees at J2000. The pole's rates are a century, and the meridian's a day. */
typedef struct spin_row {
    int naif_id;
    double ra, ra_rate, dec, dec_rate, meridian, meridian_rate;
} spin_row;

/* Adds sines of an angle to the right ascension and the meridian, and its cosine to the declination. */
typedef struct wobble_row {
    int naif_id;
    double angle, rate_a_century, ra, dec, meridian;
} wobble_row;

#include "astro/motion/spins.def"

static const spin_row *spin_of(int naif_id) {
    for (int i = 0; naif_id && i < ES_COUNT(spins); i++)
        if (spins[i].naif_id == naif_id) return &spins[i];
    return NULL;
}

bool es_mean_spin(int naif_id, es_spin *spin) {
    const spin_row *row = spin_of(naif_id);
    if (!row) return false;
    *spin = (es_spin){es_direction(row->ra * ES_DEGREE, row->dec * ES_DEGREE), row->meridian * ES_DEGREE,
                      row->meridian_rate * ES_DEGREE / ES_DAY_S};
    return true;
}

/* Whole days' turns come off first, so that the ground does not tremble under an eye close to it. */
static double turned_since_j2000(double turns_a_day, es_instant at) {
    const double whole = turns_a_day * (at.day - ES_J2000_JD);
    return ES_TAU * (whole - floor(whole) + turns_a_day * at.fraction);
}

static es_mat3 iau_rotation(const spin_row *row, es_instant at) {
    const double centuries = es_days_since_j2000(at) / 36525;
    double ra = row->ra + row->ra_rate * centuries, dec = row->dec + row->dec_rate * centuries;
    double meridian = row->meridian;
    for (const wobble_row *term = wobbles; term < wobbles + ES_COUNT(wobbles); term++) {
        if (term->naif_id != row->naif_id) continue;
        const double angle = (term->angle + term->rate_a_century * centuries) * ES_DEGREE;
        ra += term->ra * sin(angle);
        dec += term->dec * cos(angle);
        meridian += term->meridian * sin(angle);
    }
    for (int i = 0; i < ES_COUNT(tides); i++)
        if (tides[i].naif_id == row->naif_id) meridian += tides[i].meridian * centuries * centuries;
    return es_orbit_plane(es_identity(), (90 + ra) * ES_DEGREE, (90 - dec) * ES_DEGREE,
                          meridian * ES_DEGREE + turned_since_j2000(row->meridian_rate / 360, at));
}

static es_vec3 long_term_pole(double year) {
    double matrix[3][3];
    eraLtpb(year, matrix);
    return (es_vec3){matrix[2][0], matrix[2][1], matrix[2][2]};
}

/* The origin of the Earth's rotation angle does not turn about the moving pole: s sums what that takes. */
static double long_term_origin(double year) {
    enum { STEPS = 48 };
    double s = 0;
    es_vec3 from = long_term_pole(2000);
    for (int step = 1; step <= STEPS; step++) {
        const es_vec3 to = long_term_pole(es_mix(2000, year, (double)step / STEPS));
        s -= (from.x * to.y - from.y * to.x) / (1 + (from.z + to.z) / 2);
        from = to;
    }
    return s;
}

static es_mat3 earth_rotation(es_instant at) {
    const double year = 2000 + es_days_since_j2000(at) / 365.25;
    double x, y, s, m[3][3];
    if (fabs(year - 2000) <= 1000) {
        double gamma, phi, psi, obliquity, nutation_psi, nutation_obliquity;
        eraPfw06(at.day, at.fraction, &gamma, &phi, &psi, &obliquity);
        eraNut00b(at.day, at.fraction, &nutation_psi, &nutation_obliquity);
        eraFw2xy(gamma, phi, psi + nutation_psi, obliquity + nutation_obliquity, &x, &y);
        s = eraS06(at.day, at.fraction, x, y);
    } else {
        const es_vec3 pole = long_term_pole(year);
        x = pole.x, y = pole.y, s = long_term_origin(year);
    }
    eraC2ixys(x, y, s, m);
    eraRz(eraEra00(at.day, at.fraction - es_delta_t(at) / ES_DAY_S), m);
    return (es_mat3){{{m[0][0], m[0][1], m[0][2]}, {m[1][0], m[1][1], m[1][2]}, {m[2][0], m[2][1], m[2][2]}}};
}

es_mat3 es_rotation(const es_body *body, es_instant at) {
    if (body->naif_id == ES_NAIF_EARTH) return earth_rotation(at);
    const spin_row *row = spin_of(body->naif_id);
    if (row) return iau_rotation(row, at);
    return es_axes_of_pole(body->spin.pole,
                           body->spin.meridian_j2000 +
                               turned_since_j2000(body->spin.rate_rad_s * ES_DAY_S / ES_TAU, at));
}
