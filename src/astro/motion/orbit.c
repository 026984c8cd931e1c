#include "astro/motion/orbit.h"

/* Stumpff's functions c0 to c3, which turn from circular to hyperbolic as z passes zero. */
typedef struct stumpff {
    double c0, c1, c2, c3;
} stumpff;

static stumpff stumpff_at(double z) {
    if (fabs(z) < 0.25) {
        double c2 = 1, c3 = 1;
        for (int k = 7; k > 0; k--) {
            c2 = 1 - z * c2 / ((2 * k + 1) * (2 * k + 2));
            c3 = 1 - z * c3 / ((2 * k + 2) * (2 * k + 3));
        }
        return (stumpff){1 - z * c2 / 2, 1 - z * c3 / 6, c2 / 2, c3 / 6};
    }
    const double root = sqrt(fabs(z));
    const double c0 = z > 0 ? cos(root) : cosh(root), c1 = (z > 0 ? sin(root) : sinh(root)) / root;
    return (stumpff){c0, c1, (1 - c0) / z, (1 - c1) / z};
}

/* Kepler's equation for every conic is time = x + e x^3 c3((1 - e) x^2), with the periapsis and GM as units.
 * It is convex as far as the apoapsis, so Newton's method cannot fail from a start above the root. */
static double universal_anomaly(double time, double e) {
    const double shortfall = 1 - e, root = sqrt(fabs(shortfall)), mean_anomaly = time * root * root * root;
    double x = fmin(time, cbrt(ES_PI * ES_PI * time / fmax(e, 1e-9)));
    if (shortfall > 0) x = fmin(x, fmin(ES_PI, mean_anomaly + e) / root);
    if (shortfall < 0) x = fmin(x, asinh((mean_anomaly + root * x) / e) / root);
    for (int pass = 0; pass < 60; pass++) {
        const stumpff s = stumpff_at(shortfall * x * x);
        const double step = (x + e * x * x * x * s.c3 - time) / (1 + e * x * x * s.c2);
        x -= step;
        if (step <= 1e-9 * x) break;
    }
    return x;
}

double es_orbit_period(const es_orbit *orbit) {
    if (orbit->eccentricity >= 1) return INFINITY;
    const double axis_m = orbit->periapsis_m / (1 - orbit->eccentricity);
    return ES_TAU * axis_m * sqrt(axis_m / orbit->gm_m3_s2);
}

es_state es_orbit_state(const es_orbit *orbit, es_instant at) {
    const double q = orbit->periapsis_m, e = orbit->eccentricity, speed = sqrt(orbit->gm_m3_s2 / q);
    const double period = es_orbit_period(orbit);
    double since_s = es_seconds_between(orbit->periapsis_time, at);
    if (fabs(since_s) > period / 2) since_s -= period * round(since_s / period);
    const double x = copysign(universal_anomaly(fabs(since_s) * speed / q, e), since_s);
    const stumpff s = stumpff_at((1 - e) * x * x);
    const double distance = 1 + e * x * x * s.c2, across = sqrt(1 + e);
    const es_vec3 position = {1 - x * x * s.c2, across * x * s.c1, 0};
    const es_vec3 velocity = {-x * s.c1, across * s.c0, 0};
    return (es_state){es_unapply(orbit->icrf_to_plane, es_scale(position, q)),
                      es_unapply(orbit->icrf_to_plane, es_scale(velocity, speed / distance))};
}

es_orbit es_orbit_of_state(es_state state, double gm_m3_s2, es_instant at) {
    const es_vec3 momentum = es_cross(state.position_m, state.velocity_m_s), pole = es_unit(momentum);
    const es_vec3 outward = es_unit(state.position_m);
    const es_vec3 apse = es_sub(es_scale(es_cross(state.velocity_m_s, momentum), 1 / gm_m3_s2), outward);
    const double e = es_length(apse), q = es_dot(momentum, momentum) / gm_m3_s2 / (1 + e);
    const es_vec3 onward = es_unit(es_cross(pole, e > 1e-12 ? apse : outward));
    const es_mat3 plane = {{es_cross(onward, pole), onward, pole}};

    const es_vec3 position = es_scale(es_apply(plane, state.position_m), 1 / q);
    const double sine = position.y / sqrt(1 + e), root = sqrt(fabs(1 - e)); /* sine = x c1 */
    double x = sine;
    if (e < 1) x = atan2(root * sine, 1 - (1 - e) * (1 - position.x)) / root;
    if (e > 1) x = asinh(root * sine) / root;
    const double time = x + e * x * x * x * stumpff_at((1 - e) * x * x).c3;
    return (es_orbit){q, e, gm_m3_s2, es_instant_after(at, -time * q * sqrt(q / gm_m3_s2)), plane};
}

static es_mat3 turned_about_z(es_mat3 axes, double angle) {
    const double c = cos(angle), s = sin(angle);
    return (es_mat3){{es_add_scaled(es_scale(axes.row[0], c), axes.row[1], s),
                      es_add_scaled(es_scale(axes.row[1], c), axes.row[0], -s), axes.row[2]}};
}

static es_mat3 turned_about_x(es_mat3 axes, double angle) {
    const double c = cos(angle), s = sin(angle);
    return (es_mat3){{axes.row[0], es_add_scaled(es_scale(axes.row[1], c), axes.row[2], s),
                      es_add_scaled(es_scale(axes.row[2], c), axes.row[1], -s)}};
}

es_mat3 es_orbit_plane(es_mat3 icrf_to_reference, double node, double inclination,
                       double periapsis_argument) {
    return turned_about_z(turned_about_x(turned_about_z(icrf_to_reference, node), inclination),
                          periapsis_argument);
}

es_orbit es_orbit_of_elements(const es_elements *elements) {
    return (es_orbit){elements->perihelion_au * ES_AU_M, elements->eccentricity, ES_SUN_GM_M3_S2,
                      es_instant_of_jd(elements->perihelion_jd, 0),
                      es_orbit_plane(es_icrf_to_ecliptic(), elements->node * ES_DEGREE,
                                     elements->inclination * ES_DEGREE,
                                     elements->perihelion_argument * ES_DEGREE)};
}

es_elements es_elements_of_state(es_state state, es_instant at) {
    const es_orbit orbit = es_orbit_of_state(state, ES_SUN_GM_M3_S2, at);
    const es_mat3 plane = es_compose(orbit.icrf_to_plane, es_transpose(es_icrf_to_ecliptic()));
    const es_vec3 pole = plane.row[2];
    return (es_elements){orbit.periapsis_time.day + orbit.periapsis_time.fraction,
                         orbit.periapsis_m / ES_AU_M,
                         orbit.eccentricity,
                         atan2(hypot(pole.x, pole.y), pole.z) / ES_DEGREE,
                         atan2(pole.x, -pole.y) / ES_DEGREE,
                         atan2(plane.row[0].z, plane.row[1].z) / ES_DEGREE,
                         at.day + at.fraction};
}

/* With the obliquity of 1976, which JPL and the Minor Planet Center use for their elements. */
es_mat3 es_icrf_to_ecliptic(void) {
    return turned_about_x(es_identity(), 84381.448 * ES_ARCSEC);
}

es_mat3 es_axes_of_pole(es_vec3 pole, double meridian) {
    /* A pole on the ICRF's own counts as having right ascension zero. */
    const es_vec3 node =
        pole.x == 0 && pole.y == 0 ? (es_vec3){0, 1, 0} : es_unit((es_vec3){-pole.y, pole.x, 0});
    return turned_about_z((es_mat3){{node, es_cross(pole, node), pole}}, meridian);
}
