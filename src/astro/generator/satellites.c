/* The rings and moons of a projected planet. */
#include "astro/generator/recipe.h"

/* Prograde orbits are lost beyond about half the Hill radius (Domingos, Winter and Yokoyama 2006). */
#define SAFE_SHARE_OF_HILL 0.3
enum { MOST_MOONS = 7 };

typedef struct family {
    const es_nursery *nursery;
    const es_body *planet;
    int index, moons;
    double sunlight;
    double next_m, last_m; /* the nearest and furthest orbits that are left */
    es_random random;
} family;

static bool is_icy(const family *f) {
    return f->sunlight < 0.15;
}

/* Where tides tear up a fluid body of this density. */
static double roche_limit_m(const es_body *planet, double kg_m3) {
    return 2.44 * es_mean_radius(planet) * cbrt(es_density(planet) / kg_m3);
}

static void add_rings(family *f, es_body *planet) {
    const double likelihood = planet->surface != ES_SURFACE_GAS ? 0.025 : is_icy(f) ? 0.42 : 0.15;
    const double inner_m = planet->radii_m.x * es_random_between(&f->random, 1.2, 1.5);
    const double outer_m =
        roche_limit_m(planet, is_icy(f) ? 700 : 1500) * es_random_between(&f->random, 0.8, 1);
    if (!es_chance(&f->random, likelihood) || outer_m < 1.15 * inner_m || outer_m > f->last_m) return;
    planet->rings = ES_RINGS_SEEDED;
    planet->ring_inner_m = inner_m;
    planet->ring_outer_m = outer_m;
    f->next_m = fmax(f->next_m, 1.2 * outer_m);
}

/* At the next free orbit, or `further` times as far. NULL if there is no room. */
static es_body *add_moon(family *f, es_recipe recipe, double further, double eccentricity,
                         double inclination) {
    const double axis_m = f->next_m * further / (1 - eccentricity);
    if (axis_m * (1 + eccentricity) > f->last_m || f->moons == MOST_MOONS ||
        f->nursery->system->body_count == f->nursery->system->light_count + ES_GENERATED_WORLDS)
        return NULL;
    recipe.sunlight = f->sunlight;
    es_body *moon = es_add_world(f->nursery, recipe, &f->random);
    es_set_in_orbit(f->nursery, moon, f->index, f->planet->spin.pole, axis_m, eccentricity, inclination,
                    &f->random);
    es_lock_spin(moon);
    f->next_m = 1.5 * axis_m * (1 + eccentricity);
    f->moons++;
    return moon;
}

/* A rock or a snowball 5 to 100 km in radius. */
static es_recipe rubble(family *f) {
    const bool icy = is_icy(f) && es_chance(&f->random, 0.4);
    return (es_recipe){.class = icy ? ES_CLASS_ICY : ES_CLASS_ROCKY,
                       .earth_masses = es_random_scale(&f->random, 3e-10, 1e-6)};
}

/* Together they have one or two ten-thousandths of their planet's mass (Canup and Ward 2006). */
static void add_regular_moons(family *f) {
    const int count = (int)es_random_between(&f->random, 2, 6);
    const double each = f->planet->gm_m3_s2 / ES_EARTH_GM_M3_S2 * 2e-4 / count;
    for (int i = 0; i < count; i++) {
        const double further = es_random_between(&f->random, 1.05, 1.5);
        const bool kneaded = f->next_m * further < 7 * f->planet->radii_m.x && each > 0.008 && i == 0;
        const es_recipe recipe = {.class = is_icy(f) && !kneaded ? ES_CLASS_ICY : ES_CLASS_ROCKY,
                                  .earth_masses = each * es_random_scale(&f->random, 0.15, 3),
                                  .volcanic = kneaded};
        const double eccentricity = es_random_scale(&f->random, 0.001, 0.02);
        add_moon(f, recipe, further, eccentricity, es_random_between(&f->random, 0, 0.8) * ES_DEGREE);
    }
}

/* Far out, steep, and as often backward as not. Tides are too weak there to lock it. */
static void add_captured_moon(family *f) {
    const es_recipe recipe = rubble(f);
    const double further = fmax(1, es_random_between(&f->random, 0.2, 0.5) * f->last_m / f->next_m);
    const double eccentricity = es_random_between(&f->random, 0.1, 0.3);
    const double slant = es_random_between(&f->random, 10, 40) * ES_DEGREE;
    es_body *moon =
        add_moon(f, recipe, further, eccentricity, es_chance(&f->random, 0.5) ? slant : ES_PI - slant);
    if (moon) es_free_spin(moon, es_random_between(&f->random, 6, 20) * 3600, slant, &f->random);
}

/* One large moon from a collision, as the Earth has, or small ones, as Mars has. */
static void add_solid_planets_moons(family *f) {
    const double luck = es_random_between(&f->random, 0, 1);
    if (luck < 0.45) {
        const es_recipe recipe = {.class = is_icy(f) ? ES_CLASS_ICY : ES_CLASS_ROCKY,
                                  .earth_masses = f->planet->gm_m3_s2 / ES_EARTH_GM_M3_S2 *
                                                  es_random_scale(&f->random, 0.002, 0.04)};
        const double further = es_random_scale(&f->random, 4, 16);
        const double eccentricity = es_random_between(&f->random, 0, 0.06);
        add_moon(f, recipe, further, eccentricity, es_random_between(&f->random, 0, 8) * ES_DEGREE);
    }
    for (int i = 0; i < 2 && luck > 0.3 + 0.2 * i && luck < 0.7; i++) {
        const es_recipe recipe = rubble(f);
        add_moon(f, recipe, es_random_between(&f->random, 1, 2), 0.005, ES_DEGREE);
    }
}

void es_add_satellites(const es_nursery *nursery, int index, double sunlight) {
    es_body *bodies = nursery->system->generated, *planet = &bodies[index];
    const double hill_m =
        planet->orbit.periapsis_m * cbrt(planet->gm_m3_s2 / (3 * bodies[nursery->host].gm_m3_s2));
    family f = {.nursery = nursery,
                .planet = planet,
                .index = index,
                .sunlight = sunlight,
                .next_m = 1.15 * fmax(roche_limit_m(planet, 1100), 2 * planet->radii_m.x),
                .last_m = SAFE_SHARE_OF_HILL * hill_m,
                .random.seed = es_hash(planet->seed, 1)};
    /* A planet that its star has braked pulls its satellites down. */
    if (es_is_locked(planet)) return;
    f.next_m *= es_random_between(&f.random, 1, 1.3);
    add_rings(&f, planet);
    if (planet->surface != ES_SURFACE_GAS) {
        add_solid_planets_moons(&f);
        return;
    }
    if (es_chance(&f.random, 0.5)) add_moon(&f, rubble(&f), 1, 0.002, 0);
    add_regular_moons(&f);
    if (es_chance(&f.random, 0.5)) add_captured_moon(&f);
}
