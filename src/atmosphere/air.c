#include "atmosphere/air.h"

#include <string.h>

#include "atmosphere/column.h"
#include "atmosphere/profile.h"
#include "base/units.h"

/* Optical depth of one Dobson unit, from the cross sections at 233 K of Serdyuchenko et al. (2014), in the
 * 10 nm bins of Bruneton's published table. */
static const es_spectrum ozone_per_du = {
    {1.483e-6F, 9.859e-6F, 5.747e-5F, 9.405e-5F, 1.255e-4F, 1.157e-4F, 7.153e-5F, 2.532e-5F}};

/* The outline of methane's bands, which deepen toward the red. */
static const es_spectrum methane_shape = {{0, 0.02F, 0.1F, 0.2F, 0.3F, 1, 1, 2.5F}};

static void replace(double *own, double given) {
    if (!isnan(given)) *own = given;
}

static void replace_given(es_air_settings *own, const es_air_settings *given) {
    replace(&own->rayleigh, given->rayleigh);
    replace(&own->scale_height_m, given->scale_height_m);
    replace(&own->top_m, given->top_m);
    replace(&own->refractivity, given->refractivity);
    replace(&own->aerosol, given->aerosol);
    replace(&own->angstrom, given->angstrom);
    replace(&own->aerosol_albedo, given->aerosol_albedo);
    replace(&own->anisotropy, given->anisotropy);
    replace(&own->aerosol_height_m, given->aerosol_height_m);
    replace(&own->ozone_du, given->ozone_du);
    replace(&own->haze, given->haze);
    replace(&own->layer_height_m, given->layer_height_m);
    replace(&own->layer_width_m, given->layer_width_m);
    replace(&own->ground_albedo, given->ground_albedo);
    replace(&own->methane, given->methane);
    replace(&own->blue_loss, given->blue_loss);
    replace(&own->blue_focus, given->blue_focus);
    replace(&own->haze_albedo, given->haze_albedo);
    replace(&own->haze_anisotropy, given->haze_anisotropy);
}

static void add_particles(es_medium *medium, es_constituent kind, const es_air_settings *is, double depth,
                          double albedo, double anisotropy) {
    /* An absorption edge, as iron oxides have: at 550 nm it falls as the power, and in the blue it levels
     * off. */
    es_spectrum loss = es_spectrum_power_law(1, 2 * is->blue_loss);
    ES_EACH_BAND(i) loss.band[i] = (float)(2 * (1 - albedo) / (1 + loss.band[i]));
    medium->extinction[kind] = es_spectrum_power_law(depth, -is->angstrom);
    ES_EACH_BAND(i) {
        const double g = anisotropy + is->blue_focus * 5.5 * (550 / es_band_nm.band[i] - 1);
        medium->scattering[kind].band[i] = medium->extinction[kind].band[i] * fmaxf(0, 1 - loss.band[i]);
        medium->anisotropy[kind].band[i] = (float)es_clamp(g, 0, 0.9);
    }
}

/* A temperate world's disc owes its tint to its air, so its ground is taken as grass and soil. An albedo
 * above the body's own is that ground partly under snow, so that 1 is white. */
static es_spectrum ground_spectrum(const es_body *body, double wanted) {
    const double own = es_profile_of(body).is.ground_albedo, albedo = fmin(wanted, own);
    const double snow = (wanted - albedo) / (1 - own);
    static const es_spectrum land = {{0.45F, 0.52F, 1.02F, 1.17F, 1.1F, 1, 0.95F, 1.3F}};
    const bool tinted = body->tint.r > 0 && body->tint.b > 0;
    const double exponent = tinted ? log(body->tint.r / body->tint.b) / log(610.0 / 455) : 0;
    es_spectrum spectrum = body->surface == ES_SURFACE_TEMPERATE ? es_spectrum_scale(land, albedo)
                                                                 : es_spectrum_power_law(albedo, exponent);
    ES_EACH_BAND(i) spectrum.band[i] = (float)es_mix(fminf(spectrum.band[i], 1), 1, snow);
    return spectrum;
}

/* `share` of the profile's matter. */
static es_medium medium_of(const es_body *body, const es_profile *profile, double share) {
    const es_air_settings *is = &profile->is;
    es_medium medium = {
        .radius_m = (body->radii_m.x + body->radii_m.y + body->radii_m.z) / 3,
        .top_m = is->top_m,
        .scale_m = {is->scale_height_m, is->aerosol_height_m, 100, is->layer_width_m},
        .layer_height_m = is->layer_height_m,
        .refractivity = is->refractivity * share,
        .aureole = profile->aureole * fmin(is->anisotropy / 0.66, 1),
        .ground_albedo = ground_spectrum(body, is->ground_albedo),
    };
    medium.extinction[ES_GAS] = medium.scattering[ES_GAS] =
        es_spectrum_power_law(is->rayleigh * share, -4.09);
    es_spectrum_gain(&medium.extinction[ES_GAS], methane_shape, is->methane * is->rayleigh * share);
    add_particles(&medium, ES_AEROSOL, is, is->aerosol * share, is->aerosol_albedo, is->anisotropy);
    add_particles(&medium, ES_LAYER, is, is->haze * share, is->haze_albedo, is->haze_anisotropy);
    es_spectrum_gain(&medium.extinction[ES_LAYER], ozone_per_du, is->ozone_du * share);
    medium.extinction[ES_FOG] = medium.scattering[ES_FOG] = es_flat(1);
    medium.anisotropy[ES_FOG] = es_flat(0.75);
    return medium;
}

/* What lamps add to a natural zenith of 22 mag/arcsec2. The classes' values are the middles of the ranges
 * that are commonly published for them. */
static const double BORTLE_MAGS[] = {22, 21.9, 21.7, 21.1, 20, 19.2, 18.6, 18.1, 17.5};

double es_given_skyglow(const es_environment *environment) {
    if (isfinite(environment->skyglow)) return environment->skyglow;
    if (isnan(environment->bortle)) return NAN;
    const int lower = (int)es_clamp(environment->bortle - 1, 0, 7);
    return es_mix(BORTLE_MAGS[lower], BORTLE_MAGS[lower + 1], environment->bortle - 1 - lower);
}

double es_bortle_of(double mag_arcsec2) {
    int lower = 0;
    while (lower < 7 && mag_arcsec2 < BORTLE_MAGS[lower + 1]) lower++;
    const double bortle =
        1 + lower + (BORTLE_MAGS[lower] - mag_arcsec2) / (BORTLE_MAGS[lower] - BORTLE_MAGS[lower + 1]);
    return bortle > 9 ? 9 : bortle;
}

static double townglow_cd_m2(const es_environment *environment) {
    const double magnitude = es_given_skyglow(environment);
    return isnan(magnitude) ? 0
                            : fmax(0, es_lux_of_vmag(magnitude) - es_lux_of_vmag(22)) / es_square(ES_ARCSEC) *
                                  (1 - environment->townlight_blocked);
}

/* Heights are rounded wherever they reach the medium, so that its tables last while the eye moves. */
static void settle(es_air *air, const es_environment *environment, double height_m, double ground_m) {
    es_medium *medium = &air->medium;
    const es_fog *fog = &environment->fog;
    /* In a basin the floor lies somewhat lower still, since so may the ground in sight. */
    const double depth_m = -fmin(height_m, ground_m);
    medium->floor_m = depth_m > 1 ? -100 * pow(1.5, ceil(log(fmax(1.2 * depth_m / 100, 1)) / log(1.5))) : 0;
    if (fog->density > 0 && height_m < medium->top_m) {
        const double step_m = fog->height_m / 4;
        medium->floor_m =
            fmin(step_m * floor(fmin(isnan(fog->base_m) ? ground_m : fog->base_m, height_m) / step_m + 1e-3),
                 medium->top_m / 2);
        medium->scale_m[ES_FOG] = fog->height_m;
        /* Koschmieder: a black object fades to 2% of contrast at the visibility. */
        medium->fog_depth = fog->density * 3.912 / fog->visibility_m * fog->height_m;
    }
    /* The town is under the eye, not over the whole globe. */
    air->townglow_cd_m2 = townglow_cd_m2(environment) * (1 - es_smoothstep(2e3, 40e3, height_m - ground_m));
    air->town_m = air->townglow_cd_m2 > 0 ? es_clamp(ground_m, medium->floor_m, medium->top_m / 2) : 0;
}

bool es_air_around(const es_body *body, const es_environment *environment, double height_m, double ground_m,
                   es_air *air) {
    static const es_environment untouched = {
        .air = {.enabled = true, .airglow = 1, .brightness = 1, .perspective = 1},
        .bortle = NAN,
        .skyglow = NAN};
    const es_environment *given = environment ? environment : &untouched;
    if (body->air == ES_AIR_NONE || !given->air.enabled) return false;
    es_profile profile = es_profile_of(body);
    if (environment) replace_given(&profile.is, &environment->air);
    const double top_m = profile.is.top_m;
    const double outside = round(32 * es_smoothstep(0.35 * top_m, top_m, height_m)) / 32;
    *air = (es_air){
        .medium = medium_of(body, &profile, pow(profile.over_the_deck, outside)),
        .top_m = top_m,
        .airglow_cd_m2 = profile.is.airglow * given->air.airglow,
        .airglow_m = 0.77 * top_m,
        .weather_m = body->surface == ES_SURFACE_TEMPERATE ? 1.6 * profile.is.scale_height_m : 0,
        .brightness = given->air.brightness,
        .perspective = given->air.perspective,
    };
    settle(air, given, height_m, ground_m);
    return true;
}

bool es_air_of(const es_body *body, const es_environment *environment, es_air *air) {
    return es_air_around(body, environment, 0, 0, air);
}

bool es_medium_same(const es_medium *a, const es_medium *b) {
    return memcmp((const char *)a, (const char *)b, sizeof *a) == 0;
}

bool es_air_same(const es_air *a, const es_air *b) {
    return memcmp((const char *)a, (const char *)b, sizeof *a) == 0;
}

es_rgb es_air_transmittance(const es_air *air, double height_m, double zenith_cos) {
    return es_spectrum_rgb(es_through(&air->medium, es_columns_along(&air->medium, height_m, zenith_cos)));
}
