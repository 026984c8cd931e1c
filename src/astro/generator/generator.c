/* Which planets a star has, and where. C leaves the order of a call's arguments open, so no call or
 * initialiser in this folder draws more than one random number. */
#include "astro/generator/generator.h"

#include <stdio.h>

#include "astro/generator/recipe.h"
#include "astro/motion/orbit.h"
#include "astro/stars/starlight.h"

enum { MOST_PLANETS = 10 };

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
        (int)(harsh ? es_random_between(random, 1, 6) : es_random_between(random, 3, MOST_PLANETS + 1));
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

static void spin_planet(es_body *planet, bool braked, es_random *random) {
    if (braked) {
        es_lock_spin(planet);
        return;
    }
    const double hours =
        planet->surface == ES_SURFACE_GAS ? es_random_scale(random, 9, 20) : es_random_scale(random, 12, 60);
    const double most_tilt = es_chance(random, 0.12) ? 120 : 35;
    es_free_spin(planet, hours * 3600, es_random_between(random, 0, most_tilt) * ES_DEGREE, random);
}

static double sunlight_at(const es_nursery *nursery, double axis_au) {
    return nursery->star.luminosity / es_square(axis_au);
}

static void add_planets(const es_nursery *nursery, es_random *random) {
    const es_body *star = nursery->system->generated, *inner = NULL;
    const disc d = disc_of(&nursery->star, random);
    /* Tides brake a rocky planet inside this within the Sun's age (Kasting, Whitmire and Reynolds 1993), and
     * a giant only much nearer. */
    const double braking_au = 0.4 * cbrt(nursery->star.mass);
    double axis_au = d.inner_au;
    for (int i = 0; i < d.planets && (!inner || axis_au < DISC_EDGE_AU); i++) {
        const double last_au = axis_au;
        if (inner) axis_au *= es_random_between(random, 1.4, 2.1);
        es_recipe recipe = draw_planet(&nursery->star, &d, axis_au, random);
        const double eccentricity =
            d.stirring * es_random_between(random, 0.1, 1.9) * fmin(1, axis_au / braking_au);
        if (inner)
            axis_au = fmax(axis_au, last_au * safe_ratio(star, inner, recipe.earth_masses, eccentricity));
        recipe.sunlight = sunlight_at(nursery, axis_au);
        es_body *planet = es_add_world(nursery, recipe, random);
        es_set_in_orbit(nursery, planet, 0, star->spin.pole, axis_au * ES_AU_M, eccentricity,
                        d.stirring * es_random_between(random, 0, 1), random);
        spin_planet(planet, axis_au < braking_au * (es_is_giant(recipe.class) ? 0.3 : 1), random);
        inner = planet;
    }
}

static es_body star_body(es_seed seed, const es_star *star, const es_star_physics *physics) {
    const double radius_m = physics->radius * ES_SUN_RADIUS_M;
    es_random random = {.seed = es_hash(es_hash(seed.number, 2), star->id)};
    const double latitude = asin(es_random_between(&random, -1, 1));
    return (es_body){.kind = ES_STAR,
                     .parent = -1,
                     .projected = star->projected,
                     .seed = es_hash(seed.number, star->id),
                     .radii_m = {radius_m, radius_m, radius_m},
                     .gm_m3_s2 = physics->mass * ES_SUN_GM_M3_S2,
                     .motion = {.kind = ES_MOTION_AT_CENTRE, .centre = ES_ROOT},
                     .spin.pole = es_direction(es_random_between(&random, 0, ES_TAU), latitude),
                     .surface = ES_SURFACE_STELLAR,
                     .tint = es_star_rgb(star->b_v),
                     .absolute_vmag = star->absolute_vmag,
                     .temperature_k = physics->temperature_k};
}

void es_generate_system(const es_world *world, es_seed seed, const es_star *star, es_system *system) {
    static const int lights[] = {ES_PRIMARY};
    es_nursery nursery = {.system = system, .star = es_star_physics_of(star)};
    nursery.zone = es_habitable_zone_of(nursery.star.temperature_k);
    system->world = world;
    system->seed = seed;
    system->id = star->id;
    system->barycentre = star->state;
    system->body_count = 1;
    system->bodies = NULL, system->barycentres = NULL;
    system->lights = lights, system->light_count = ES_COUNT(lights);
    system->ephemeris = NULL, system->swarm = NULL;
    system->generated[ES_PRIMARY] = star_body(seed, star, &nursery.star);
    add_planets(&nursery, &(es_random){.seed = es_hash(es_hash(seed.number, 3), star->id)});
    for (int planet = 1, end = system->body_count; planet < end; planet++)
        es_add_satellites(&nursery, planet,
                          sunlight_at(&nursery, es_semi_major_axis(&system->generated[planet]) / ES_AU_M));
}

void es_name_generated_bodies(es_system *system, const char *star_name) {
    static const char *const numerals[MOST_PLANETS] = {"I",  "II",  "III",  "IV", "V",
                                                       "VI", "VII", "VIII", "IX", "X"};
    int moons[MOST_PLANETS + 1] = {0};
    snprintf(system->generated[ES_PRIMARY].name, ES_NAME_TEXT, "%s", star_name);
    for (int index = 1; index < system->body_count; index++) {
        es_body *body = &system->generated[index];
        const int planet = body->parent ? body->parent : index, moon = body->parent ? ++moons[planet] : 0;
        snprintf(body->name, ES_NAME_TEXT, moon ? "%.56s %s %c" : "%.56s %s", star_name, numerals[planet - 1],
                 'a' + moon - 1);
        snprintf(body->path, ES_NAME_TEXT, moon ? "%d.%d" : "%d", planet, moon);
    }
}
