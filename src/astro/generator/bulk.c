/* A projected body's size and brightness. */
#include "astro/brightness.h"
#include "astro/generator/recipe.h"

#define SMALLEST_ROUND_M 200e3

/* Solid bodies follow curves through the Moon, Mars and the Earth, or Mimas, Titan and a half-water Earth.
 * Giants follow Chen and Kipping (2017), with Jupiter's radius where they level off; hot ones are swollen. */
static double radius_of(es_recipe recipe) {
    const double mass = recipe.earth_masses;
    if (es_is_giant(recipe.class)) {
        const double swelling = 1 + 0.3 * es_smoothstep(150, 1500, recipe.sunlight);
        return ES_EARTH_RADIUS_M * swelling * fmin(0.808 * pow(mass, 0.57), 14.1 * pow(mass, -0.044));
    }
    const double g_cm3 =
        recipe.class == ES_CLASS_ICY ? 1.15 + 1.7 * pow(mass, 0.22) : 3.05 + 2.46 * pow(mass, 0.42);
    return ES_EARTH_RADIUS_M * cbrt(mass * 5.51 / g_cm3);
}

/* At one bar. Its own heat keeps a distant giant from growing much colder than Neptune. */
static void settle_giant(es_recipe recipe, es_body *body) {
    const double own_k = recipe.class == ES_CLASS_GAS_GIANT ? 95 * pow(recipe.earth_masses / 318, 0.25) : 48;
    const double lit_k = es_equilibrium_temperature(recipe.sunlight, 0.35);
    body->surface = ES_SURFACE_GAS;
    body->air = ES_AIR_DERIVED;
    body->pressure_pa = 1e5;
    body->temperature_k = 1.28 * sqrt(hypot(es_square(lit_k), es_square(own_k)));
}

es_body *es_add_world(const es_nursery *nursery, es_recipe recipe, es_random *random) {
    es_system *system = nursery->system;
    es_body *body = &system->generated[system->body_count++];
    const double radius_m =
        recipe.radius_m > 0 ? recipe.radius_m : radius_of(recipe) * es_random_between(random, 0.96, 1.04);
    *body = (es_body){.projected = true,
                      .seed = es_hash(random->seed, UINT32_MAX + random->drawn),
                      .radii_m = {radius_m, radius_m, radius_m},
                      .gm_m3_s2 = recipe.earth_masses * ES_EARTH_GM_M3_S2};
    if (radius_m < SMALLEST_ROUND_M) {
        const double lumpy = 1 - radius_m / SMALLEST_ROUND_M;
        const double stretch = 1 + lumpy * es_random_between(random, 0.15, 0.4);
        body->radii_m = (es_vec3){radius_m * stretch, radius_m, radius_m / stretch};
    }
    if (es_is_giant(recipe.class))
        settle_giant(recipe, body);
    else
        es_settle_climate(nursery, recipe, body, random);
    es_paint(recipe, body, random);
    const double star_over_sun =
        system->generated[nursery->host].absolute_vmag - es_star_of_sun().absolute_vmag;
    body->absolute_vmag = es_absolute_vmag_of_size(radius_m, body->geometric_albedo) + star_over_sun;
    return body;
}
