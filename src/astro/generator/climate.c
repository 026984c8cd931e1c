/* Whether a solid projected body keeps air, how warm that makes it, and what then lies on its ground. */
#include "astro/generator/recipe.h"

#define BAR_PA 1e5
#define STARLIGHT_K 3.5 /* with the microwave background */
#define NITROGEN_FREEZES_K 63.0
#define METHANE_MELTS_K 90.7
#define METHANE_BOILS_K 111.7
#define WATER_MELTS_K 273.15

/* A grey greenhouse whose depth passes through the Earth's (0.84 at 1 bar) and Venus's (135 at 92). */
static double greenhouse(double bars) {
    return sqrt(sqrt(1 + 0.75 * 0.84 * pow(bars, 1.12)));
}

static double bars_for_warming(double factor) {
    return pow(fmax(0, pow(factor, 4) - 1) / (0.75 * 0.84), 1 / 1.12);
}

/* Over 1 on the airy side of Zahnle and Catling's (2017) shoreline, on which the light that a world can bear
 * grows as the fourth power of its escape speed. Mars has 1.2 and the Earth 12.
 * Red dwarfs' flares strip more. */
static double hold_on_air(const es_nursery *nursery, es_recipe recipe, const es_body *body) {
    const double escape_km2_s2 = 2 * body->gm_m3_s2 / body->radii_m.y / 1e6;
    const double flares = nursery->star.temperature_k < 3900 && !nursery->star.giant ? 2.5 : 1;
    return 8e-4 * es_square(escape_km2_s2) / (recipe.sunlight * flares);
}

static void give_air(es_body *body, es_surface_kind surface, double bars, double sunlight, double albedo) {
    body->surface = surface;
    body->air = ES_AIR_DERIVED;
    body->pressure_pa = bars * BAR_PA;
    body->temperature_k = es_equilibrium_temperature(sunlight, albedo) * greenhouse(bars);
}

static void leave_bare(es_recipe recipe, es_body *body) {
    const bool frosted = recipe.class == ES_CLASS_ICY && recipe.sunlight < 0.15;
    body->surface = frosted ? ES_SURFACE_ICE : ES_SURFACE_ROCK;
    body->temperature_k = fmax(STARLIGHT_K, es_equilibrium_temperature(recipe.sunlight, frosted ? 0.5 : 0.1));
}

/* Weathering takes carbon dioxide from warm air faster than from cold, so a wet world finds the pressure that
 * keeps its sea liquid (Walker, Hays and Kasting 1981). */
static void make_temperate(const es_nursery *nursery, es_recipe recipe, es_body *body, es_random *random) {
    const double warmth =
        es_smoothstep(nursery->zone.least_sunlight, nursery->zone.most_sunlight, recipe.sunlight);
    const double kelvin = es_mix(279, 295, warmth) + es_random_between(random, -3, 7);
    const double bars = bars_for_warming(kelvin / es_equilibrium_temperature(recipe.sunlight, 0.28));
    give_air(body, ES_SURFACE_TEMPERATE, bars * es_random_between(random, 0.5, 0.9), recipe.sunlight, 0.28);
    body->temperature_k = kelvin;
    body->sea_share = es_random_between(random, 0.15, 0.92);
}

/* Light turns its methane to haze, as on Titan, and the rest rains out where it can be liquid. */
static void make_hazy(es_recipe recipe, es_body *body, es_random *random) {
    give_air(body, ES_SURFACE_VEILED, es_random_between(random, 0.8, 2.5), recipe.sunlight, 0.25);
    if (body->temperature_k > METHANE_MELTS_K && body->temperature_k < METHANE_BOILS_K)
        body->sea_share = es_random_scale(random, 0.03, 0.5);
}

void es_settle_climate(const es_nursery *nursery, es_recipe recipe, es_body *body, es_random *random) {
    const double hold = hold_on_air(nursery, recipe, body) * es_random_scale(random, 0.4, 2);
    const double bare_k = es_equilibrium_temperature(recipe.sunlight, 0.25);
    if (hold < 1 || bare_k < NITROGEN_FREEZES_K || recipe.volcanic || es_chance(random, 0.12)) {
        leave_bare(recipe, body);
        return;
    }
    const double bars = fmin(0.006 * pow(hold, 1.9), 0.8) * es_random_scale(random, 0.4, 2.5);
    const bool scorched = recipe.sunlight > nursery->zone.most_sunlight, lucky = es_chance(random, 0.7);
    const bool mild = !scorched && recipe.sunlight >= nursery->zone.least_sunlight;
    if (scorched && hold > 2.5 && lucky) {
        give_air(body, ES_SURFACE_VEILED, es_random_scale(random, 20, 120), recipe.sunlight, 0.75);
    } else if (mild && hold > 2.5 && lucky) {
        make_temperate(nursery, recipe, body, random);
    } else if (bare_k < 110 && lucky) {
        make_hazy(recipe, body, random);
    } else {
        give_air(body, ES_SURFACE_DESERT, bars, recipe.sunlight, 0.25);
        const bool wet = recipe.class == ES_CLASS_ICY || es_chance(random, 0.3);
        if (wet && body->temperature_k < WATER_MELTS_K - 25)
            give_air(body, ES_SURFACE_ICE, bars, recipe.sunlight, 0.6);
    }
}
