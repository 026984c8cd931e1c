/* Planets that have been discovered. What was measured is kept, and the rest is projected as for any other.
 */
#include "astro/generator/recipe.h"
#include "astro/motion/orbit.h"
#include "astro/stars/exoplanets.h"

/* The radius in Earths above which planets keep a deep envelope (Fulton et al. 2017), and the mass that goes
 * with it. */
#define LARGEST_SOLID 1.7
#define HEAVIEST_SOLID 6.5
#define EARTH_SWING_M_S 0.0895 /* of the Sun, by the Earth */

/* Chen and Kipping (2017), with about Jupiter's mass where a radius no longer tells. */
static double mass_of_radius(double earths) {
    return earths < 1.23 ? 0.97 * pow(earths, 3.58) : earths < 10 ? 1.44 * pow(earths, 1.7) : 300;
}

/* The swing of its star that was typical of such a discovery, judged by eye. */
static double usual_swing_m_s(const es_nursery *nursery, const es_exoplanet *planet) {
    if (nursery->star.giant || planet->year < 2005) return 50;
    return planet->period_d < 200 ? 3.5 : nursery->star.mass < 0.6 ? 10 : 30;
}

static double mass_of(const es_nursery *nursery, const es_exoplanet *planet) {
    const double usual_sine = 0.87;
    if (!isnan(planet->mass)) return planet->mass;
    if (!isnan(planet->least_mass)) return planet->least_mass / usual_sine;
    if (!isnan(planet->radius)) return mass_of_radius(planet->radius);
    if (planet->detection != ES_BY_RADIAL_VELOCITY || isnan(planet->period_d))
        return planet->detection == ES_BY_TRANSIT ? 8 : 600;
    return usual_swing_m_s(nursery, planet) / EARTH_SWING_M_S *
           cbrt(planet->period_d / 365.25 * es_square(nursery->star.mass));
}

static es_recipe recipe_of(const es_nursery *nursery, const es_exoplanet *planet, double sunlight) {
    const double mass = mass_of(nursery, planet), radius = planet->radius;
    const bool dense = planet->mass > 0.8 * pow(radius, 3) && radius < 2.2;
    const bool giant = isnan(radius) ? mass > HEAVIEST_SOLID : radius > LARGEST_SOLID && !dense;
    return (es_recipe){.class = giant             ? (mass < 50 ? ES_CLASS_ICE_GIANT : ES_CLASS_GAS_GIANT)
                                : sunlight < 0.14 ? ES_CLASS_ICY
                                                  : ES_CLASS_ROCKY,
                       .earth_masses = mass,
                       .radius_m = isnan(radius) ? 0 : radius * ES_EARTH_RADIUS_M,
                       .sunlight = sunlight};
}

/* The pole of an orbit with that tilt to the sky. Nothing measured says which way it leans. */
static es_vec3 pole_at(es_vec3 star_m, double inclination, uint64_t star_seed) {
    const double node = es_random_between(&(es_random){.seed = es_hash(star_seed, 4)}, 0, ES_TAU);
    return es_unapply(es_axes_of_pole(es_unit(star_m), 0), es_direction(node, ES_PI / 2 - inclination));
}

/* A transit shows that it is edge on, and siblings are taken to share one plane. NAN where nothing tells. */
static double inclination_of(const es_star *star, const es_exoplanet *planet) {
    if (!isnan(planet->inclination)) return planet->inclination;
    for (const es_exoplanet *other = star->planets; other < star->planets + star->host->count; other++) {
        if (other->detection == ES_BY_TRANSIT) return ES_PI / 2;
        if (!isnan(other->inclination)) return other->inclination;
    }
    return NAN;
}

static void add_planet(const es_nursery *nursery, const es_star *star, const es_exoplanet *planet) {
    es_body *sun = &nursery->system->generated[nursery->host];
    es_random random = {.seed = es_hash(es_hash(sun->seed, 5), (uint64_t)planet->letter)};
    const double turn_s = planet->period_d * ES_DAY_S / ES_TAU;
    const double axis_m =
        isnan(planet->axis_au) ? cbrt(sun->gm_m3_s2 * es_square(turn_s)) : planet->axis_au * ES_AU_M;
    const es_recipe recipe = recipe_of(nursery, planet, es_sunlight_at(nursery, axis_m / ES_AU_M));
    const double inclination = inclination_of(star, planet);
    const es_vec3 pole =
        isnan(inclination) ? sun->spin.pole : pole_at(star->state.position_m, inclination, sun->seed);
    if (planet == star->planets) sun->spin.pole = pole;

    es_body *body = es_add_world(nursery, recipe, &random);
    body->discovery = planet;
    es_set_in_orbit(nursery, body, nursery->host, pole, axis_m,
                    isnan(planet->eccentricity) ? 0 : planet->eccentricity, 0, &random);
    if (!isnan(turn_s)) body->orbit.gm_m3_s2 = pow(axis_m, 3) / es_square(turn_s); /* the measured period */
    es_spin_planet(nursery, body, &random);
}

void es_add_discovered_planets(const es_nursery *nursery, const es_star *star) {
    for (int planet = 0; planet < star->host->count; planet++)
        add_planet(nursery, star, &star->planets[planet]);
}
