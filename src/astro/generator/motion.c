/* Orbits and spins of projected bodies. */
#include "astro/generator/recipe.h"
#include "astro/motion/orbit.h"

void es_set_in_orbit(const es_nursery *nursery, es_body *body, int parent, es_vec3 pole, double axis_m,
                     double eccentricity, double inclination, es_random *random) {
    const double node = es_random_between(random, 0, ES_TAU), argument = es_random_between(random, 0, ES_TAU);
    body->kind = parent == nursery->host ? ES_PLANET : ES_MOON;
    body->parent = parent;
    body->motion = (es_motion){.kind = ES_MOTION_CONIC, .centre = parent};
    body->orbit = (es_orbit){
        .periapsis_m = axis_m * (1 - eccentricity),
        .eccentricity = eccentricity,
        .gm_m3_s2 = nursery->system->generated[parent].gm_m3_s2 + body->gm_m3_s2,
        .icrf_to_plane = es_orbit_plane(es_axes_of_pole(pole, 0), node, inclination, argument),
    };
    const double since_s = es_random_between(random, -0.5, 0.5) * es_orbit_period(&body->orbit);
    body->orbit.periapsis_time = es_instant_after((es_instant){ES_J2000_JD, 0}, -since_s);
}

void es_lock_spin(es_body *body) {
    const es_mat3 plane = body->orbit.icrf_to_plane;
    const double rate_rad_s = ES_TAU / es_orbit_period(&body->orbit);
    const es_vec3 to_parent = es_apply(es_axes_of_pole(plane.row[2], 0), es_scale(plane.row[0], -1));
    const double periapsis_s = es_days_since_j2000(body->orbit.periapsis_time) * ES_DAY_S;
    body->spin = (es_spin){plane.row[2], es_longitude(to_parent) - rate_rad_s * periapsis_s, rate_rad_s};
}

void es_free_spin(es_body *body, double day_s, double obliquity, es_random *random) {
    const es_vec3 tilted = es_direction(es_random_between(random, 0, ES_TAU), ES_PI / 2 - obliquity);
    body->spin = (es_spin){es_unapply(body->orbit.icrf_to_plane, tilted),
                           es_random_between(random, 0, ES_TAU), ES_TAU / day_s};
    if (body->radii_m.x != body->radii_m.z) return;
    /* The flattening over the ratio of spin to gravity is 0.97 for the Earth, 0.73 for Jupiter and 0.62 for
     * Saturn. The volume stays. */
    const double radius_m = body->radii_m.x;
    const double whirl = es_square(body->spin.rate_rad_s * radius_m) * radius_m / body->gm_m3_s2;
    const double squash = 1 - fmin(0.15, whirl * (body->surface == ES_SURFACE_GAS ? 0.68 : 0.97));
    const double equator_m = radius_m / cbrt(squash);
    body->radii_m = (es_vec3){equator_m, equator_m, equator_m * squash};
}
