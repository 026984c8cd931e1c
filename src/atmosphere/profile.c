#include "atmosphere/profile.h"

#include "base/random.h"

/* Figures are as commonly published; docs/air.md says where a profile simplifies. The Earth's scale height
 * gives the standard atmosphere's pressure within 17% up to 80 km, where twilight is made. */
static const es_profile earth = {.is = {.rayleigh = 0.097,
                                        .scale_height_m = 7000,
                                        .top_m = 120e3,
                                        .refractivity = 2.77e-4,
                                        .aerosol = 0.075,
                                        .angstrom = 1.3,
                                        .aerosol_albedo = 0.93,
                                        .anisotropy = 0.66,
                                        .aerosol_height_m = 2000,
                                        .ozone_du = 300,
                                        .haze = 0.008,
                                        .layer_height_m = 19.5e3,
                                        .layer_width_m = 5000,
                                        .ground_albedo = 0.15,
                                        .airglow = 1e-4,
                                        .haze_albedo = 1,
                                        .haze_anisotropy = 0.55},
                                 .over_the_deck = 1,
                                 .aureole = 0.2};

/* The dust absorbs blue, which makes the sky butterscotch. Its narrow peak of diffracted light stands as the
 * haze, and is narrowest in the blue, which makes the glow round the Sun. */
static const es_profile mars = {.is = {.rayleigh = 0.0025,
                                       .scale_height_m = 11e3,
                                       .top_m = 120e3,
                                       .refractivity = 3.5e-6,
                                       .aerosol = 0.25,
                                       .angstrom = 0,
                                       .aerosol_albedo = 0.78,
                                       .anisotropy = 0.63,
                                       .aerosol_height_m = 11e3,
                                       .haze = 0.06,
                                       .layer_height_m = 10e3,
                                       .layer_width_m = 10e3,
                                       .blue_loss = 4.5,
                                       .blue_focus = 0.06,
                                       .haze_albedo = 1,
                                       .haze_anisotropy = 0.82},
                                .over_the_deck = 1};

/* Its clouds, of optical depth 30 and mean cosine 0.75, stand as a thinner and more even scatterer that
 * diffuses light equally. */
static const es_profile venus = {.is = {.rayleigh = 16,
                                        .scale_height_m = 15e3,
                                        .top_m = 200e3,
                                        .refractivity = 1e-3,
                                        .angstrom = 0,
                                        .aerosol_albedo = 1,
                                        .anisotropy = 0.3,
                                        .aerosol_height_m = 10e3,
                                        .haze = 12,
                                        .layer_height_m = 56e3,
                                        .layer_width_m = 7000,
                                        .ground_albedo = 0.1,
                                        .blue_loss = 7,
                                        .haze_albedo = 0.994,
                                        .haze_anisotropy = 0.3},
                                 .over_the_deck = 0.002};

static const es_profile titan = {.is = {.rayleigh = 1.1,
                                        .scale_height_m = 21e3,
                                        .top_m = 600e3,
                                        .refractivity = 1e-3,
                                        .aerosol = 7,
                                        .angstrom = 1.2,
                                        .aerosol_albedo = 0.88,
                                        .anisotropy = 0.55,
                                        .aerosol_height_m = 55e3,
                                        .layer_height_m = 450e3,
                                        .layer_width_m = 20e3,
                                        .ground_albedo = 0.1,
                                        .methane = 0.05,
                                        .blue_loss = 3.5,
                                        .haze_albedo = 1,
                                        .haze_anisotropy = 0.55},
                                 .over_the_deck = 0.01};

/* Hydrogen and helium above the 1 bar level. */
static es_profile giant(double rayleigh, double scale_height_m, double aerosol, double methane) {
    return (es_profile){.is = {.rayleigh = rayleigh,
                               .scale_height_m = scale_height_m,
                               .top_m = 12 * scale_height_m,
                               .refractivity = 2.3e-4,
                               .aerosol = aerosol,
                               .angstrom = 0.8,
                               .aerosol_albedo = 0.98,
                               .anisotropy = 0.55,
                               .aerosol_height_m = 0.8 * scale_height_m,
                               .layer_height_m = 3 * scale_height_m,
                               .layer_width_m = 0.6 * scale_height_m,
                               .methane = methane,
                               .blue_loss = 4,
                               .haze_albedo = 1,
                               .haze_anisotropy = 0.55},
                        .over_the_deck = 0.1};
}

/* An isothermal ideal gas: nitrogen's weight on a solid world, and hydrogen's on a giant. */
static es_profile derived(const es_body *body) {
    const double gas_constant = 8.314, earth_mol_m2 = 101325 / (9.807 * 0.029);
    const bool gaseous = body->surface == ES_SURFACE_GAS;
    const double radius_m = body->radii_m.x, kg_mol = gaseous ? 0.0023 : 0.029;
    const double gravity = body->gm_m3_s2 > 0 ? body->gm_m3_s2 / (radius_m * radius_m) : 9.807;
    const double kelvin = body->temperature_k > 0 ? body->temperature_k : 260;
    const double scale_m = es_clamp(gas_constant * kelvin / (kg_mol * gravity), 1000, radius_m / 60);
    const double earths = body->pressure_pa / (gravity * kg_mol) / earth_mol_m2;
    const double weather = es_random_between(&(es_random){es_hash(body->seed, 0xa12), 0}, 0.5, 1.8);
    if (gaseous) return giant(fmin(20, 0.2 * 0.097 * earths), scale_m, 0.3 * weather, kelvin < 90 ? 1 : 0.05);

    es_profile profile = body->surface == ES_SURFACE_VEILED   ? (kelvin < 200 ? titan : venus)
                         : body->surface == ES_SURFACE_DESERT ? mars
                                                              : earth;
    es_air_settings *is = &profile.is;
    const double stretch = scale_m / is->scale_height_m, borne = fmin(1, sqrt(body->pressure_pa / 600));
    is->rayleigh = fmin(20, 0.097 * earths);
    is->scale_height_m = scale_m;
    is->top_m *= stretch;
    is->aerosol_height_m *= stretch;
    is->layer_height_m *= stretch;
    is->layer_width_m *= stretch;
    is->refractivity = fmin(1e-3, 2.77e-4 * (body->pressure_pa / 101325) * (288 / kelvin));
    is->aerosol *= weather * borne;
    is->haze *= borne;
    is->ozone_du *= body->surface == ES_SURFACE_TEMPERATE;
    is->airglow *= body->surface == ES_SURFACE_TEMPERATE;
    return profile;
}

static es_profile measured_or_derived(const es_body *body) {
    switch (body->air) {
    case ES_AIR_EARTH: return earth;
    case ES_AIR_MARS: return mars;
    case ES_AIR_VENUS: return venus;
    case ES_AIR_TITAN: return titan;
    case ES_AIR_JUPITER: return giant(0.09, 27e3, 0.5, 0.1);
    case ES_AIR_SATURN: return giant(0.22, 59.5e3, 0.8, 0.1);
    case ES_AIR_URANUS: return giant(0.24, 27.7e3, 0.2, 1);
    case ES_AIR_NEPTUNE: return giant(0.19, 19.7e3, 0.1, 1.3);
    default: return derived(body);
    }
}

es_profile es_profile_of(const es_body *body) {
    es_profile profile = measured_or_derived(body);
    if (profile.is.ground_albedo == 0) profile.is.ground_albedo = fmin(0.9, 1.3 * body->geometric_albedo);
    return profile;
}
