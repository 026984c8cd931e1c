/* Which planets a star has, and where. C leaves the order of a call's arguments open, so no call or
 * initialiser in this folder draws more than one random number. */
#include "astro/generator/recipe.h"

#define SNOW_LINE_AU 2.7 /* for the Sun's luminosity (Hayashi 1981) */
#define DISC_EDGE_AU 120.0
/* Jupiter and Saturn are 7.9 of their mutual Hill radii apart. */
#define LEAST_HILL_SPACING 8.0

/* The disc that the planets grew in. */
typedef struct disc {
    double scale;    /* of its distances, over the Sun's */
    double richness; /* in solids, over the Sun's */
    double stirring; /* a typical eccentricity */
    double inner_au;
    int planets;
} disc;

static disc disc_of(const es_star_physics *star, es_random *random) {
    const bool remnant = star->spectral_class == 'D';
    const double young_luminosity = remnant ? 10 : star->giant ? pow(star->mass, 3.5) : star->luminosity;
    disc d = {.scale = sqrt(young_luminosity), .richness = es_random_scale(random, 0.5, 2)};
    d.stirring = es_random_scale(random, 0.015, 0.1);
    /* Rock boils nearer than the second limit, and a swollen star swallows what is nearer than the others. */
    d.inner_au = fmin(d.scale, 8) * es_random_scale(random, 0.12, 0.65);
    d.inner_au = fmax(d.inner_au, fmax(0.03 * sqrt(star->luminosity), 0.008));
    d.inner_au = fmax(d.inner_au, remnant ? 3 : 5 * star->radius * ES_SUN_RADIUS_M / ES_AU_M);
    const bool harsh = remnant || star->giant || star->temperature_k > 10000;
    d.planets =
        (int)(harsh ? es_random_between(random, 1, 6) : es_random_between(random, 3, ES_MOST_PLANETS + 1));
    return d;
}

/* Giants are commonest beyond the snow line, round heavy stars and in rich discs (Johnson et al. 2010). */
static es_recipe draw_planet(const es_star_physics *star, const disc *d, double axis_au, es_random *random) {
    const bool cold = axis_au > SNOW_LINE_AU * d->scale;
    const double heft = fmin(star->mass, 1.5) * d->richness, luck = es_random_between(random, 0, 1);
    const double gas = fmin(0.55, heft * (cold ? 0.36 : 0.05)), ice = cold ? 0.24 : 0.1;
    if (luck < gas)
        return (es_recipe){.class = ES_CLASS_GAS_GIANT,
                           .earth_masses = es_random_scale(random, 60, 600 + 1600 * heft)};
    if (luck < gas + ice)
        return (es_recipe){.class = ES_CLASS_ICE_GIANT, .earth_masses = es_random_scale(random, 6, 30)};
    const double first = es_random_scale(random, 0.03, 5), second = es_random_scale(random, 0.06, 6);
    return (es_recipe){.class = cold ? ES_CLASS_ICY : ES_CLASS_ROCKY, .earth_masses = sqrt(first * second)};
}

/* The least ratio of two neighbours' orbits that keeps them apart. */
static double safe_ratio(const es_body *star, const es_body *inner, double earth_masses,
                         double eccentricity) {
    const double hill = cbrt((inner->gm_m3_s2 + earth_masses * ES_EARTH_GM_M3_S2) / (3 * star->gm_m3_s2));
    const double half = fmin(0.6, LEAST_HILL_SPACING * hill / 2);
    return (1 + half) / (1 - half) * (1 + inner->orbit.eccentricity) / (1 - eccentricity);
}

/* Tides brake a rocky planet inside this within the Sun's age (Kasting, Whitmire and Reynolds 1993), and a
 * giant only much nearer. */
static double braking_au(const es_nursery *nursery) {
    return 0.4 * cbrt(nursery->star.mass);
}

void es_spin_planet(const es_nursery *nursery, es_body *planet, es_random *random) {
    if (es_semi_major_axis(planet) / ES_AU_M <
        braking_au(nursery) * (planet->surface == ES_SURFACE_GAS ? 0.3 : 1)) {
        es_lock_spin(planet);
        return;
    }
    const double hours =
        planet->surface == ES_SURFACE_GAS ? es_random_scale(random, 9, 20) : es_random_scale(random, 12, 60);
    const double most_tilt = es_chance(random, 0.12) ? 120 : 35;
    es_free_spin(planet, hours * 3600, es_random_between(random, 0, most_tilt) * ES_DEGREE, random);
}

void es_add_projected_planets(const es_nursery *nursery, es_random *random) {
    const es_body *star = &nursery->system->generated[nursery->host], *inner = NULL;
    const disc d = disc_of(&nursery->star, random);
    double axis_au = d.inner_au;
    for (int i = 0; i < d.planets && (!inner || axis_au < DISC_EDGE_AU); i++) {
        const double last_au = axis_au;
        if (inner) axis_au *= es_random_between(random, 1.4, 2.1);
        es_recipe recipe = draw_planet(&nursery->star, &d, axis_au, random);
        const double eccentricity =
            d.stirring * es_random_between(random, 0.1, 1.9) * fmin(1, axis_au / braking_au(nursery));
        if (inner)
            axis_au = fmax(axis_au, last_au * safe_ratio(star, inner, recipe.earth_masses, eccentricity));
        if (axis_au * (1 + eccentricity) > nursery->widest_au) break;
        recipe.sunlight = es_sunlight_at(nursery, axis_au);
        es_body *planet = es_add_world(nursery, recipe, random);
        es_set_in_orbit(nursery, planet, nursery->host, star->spin.pole, axis_au * ES_AU_M, eccentricity,
                        d.stirring * es_random_between(random, 0, 1), random);
        es_spin_planet(nursery, planet, random);
        inner = planet;
    }
}
