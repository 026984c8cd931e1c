#include "astro/catalogue/light_profile.h"

#include "astro/stars/starlight.h"

/* A disc's scale length is this share of its catalogued radius (Simien and de Vaucouleurs 1986), and its
 * bulge holds half of its own light within a fifth of that length (MacArthur, Courteau and Holtzman 2003). */
static const double DISC_SCALE = 1 / 3.2, BULGE_SCALE = 0.2 / 3.2, EXPONENTIAL_HALF = 1.678;
static const double ELLIPTICAL_HALF = 0.3, GLOBULAR_HALF = 0.3, SHELL_HALF = 0.62;

/* `index` is Sersic's n. The half-light constant is Ciotti and Bertin's (1999). */
static es_sersic sersic_of(double lux, double half_light, double index, double flatness) {
    const double scale = half_light / pow(2 * index - 1.0 / 3 + 4 / (405 * index), index);
    return (es_sersic){lux / (ES_TAU * flatness * scale * scale * index * tgamma(2 * index)), scale,
                       1 / index, flatness};
}

/* Simien and de Vaucouleurs's means, by the stage T from -3 on. */
static double bulge_share(int stage) {
    static const double shares[] = {0.6, 0.58, 0.53, 0.48, 0.41, 0.32, 0.24, 0.16, 0.09, 0.04, 0.02, 0.01};
    return stage + 3 < ES_COUNT(shares) ? shares[stage < -3 ? 0 : stage + 3] : 0;
}

static void shape_galaxy(const es_deep_sky_row *row, double lux, double flatness, es_light_profile *profile) {
    const double radius = profile->radius, share = bulge_share(row->stage);
    const bool is_old = row->kind == ES_ELLIPTICAL_GALAXY || row->kind == ES_DWARF_GALAXY;
    profile->tint = es_star_rgb(is_old ? 0.9 : es_clamp(0.85 - 0.045 * row->stage, 0.45, 0.92));
    /* Small ellipticals are less peaked than giants, which the catalogue cannot tell apart. */
    profile->parts[0] = row->kind == ES_ELLIPTICAL_GALAXY
                            ? sersic_of(lux, ELLIPTICAL_HALF * radius, 3, flatness)
                            : sersic_of(share * lux, BULGE_SCALE * radius * (1 + 6 * fmax(share - 0.3, 0)),
                                        fmin(1 + 6 * share, 3), es_mix(flatness, 1, 0.45));
    profile->parts[1] = sersic_of(row->kind == ES_ELLIPTICAL_GALAXY ? 0 : (1 - share) * lux,
                                  EXPONENTIAL_HALF * DISC_SCALE * radius, 1, flatness);
}

bool es_light_profile_of(const es_deep_sky_row *row, es_light_profile *profile) {
    const bool is_shell = row->kind == ES_PLANETARY_NEBULA;
    if (!(es_is_galaxy(row->kind) || row->kind == ES_GLOBULAR_CLUSTER || is_shell) || isnan(row->vmag) ||
        !(row->size > 0))
        return false;
    const es_vec3 centre = es_unit((es_vec3){row->direction[0], row->direction[1], row->direction[2]});
    const es_vec3 east = es_direction(es_longitude(centre) + ES_PI / 2, 0), north = es_cross(centre, east);
    const bool is_turned = !isnan(row->position_angle) && row->minor > 0;
    const double angle = is_turned ? row->position_angle : 0, lux = es_lux_of_vmag(row->vmag);
    const double ratio = row->minor > 0 ? es_clamp(row->minor / row->size, 0.08, 1) : 1;
    *profile = (es_light_profile){.centre = centre,
                                  .long_axis = es_add_scaled(es_scale(north, cos(angle)), east, sin(angle)),
                                  .radius = row->size / 2 * (is_turned ? 1 : sqrt(ratio))};
    profile->short_axis = es_cross(centre, profile->long_axis);
    if (es_is_galaxy(row->kind)) {
        shape_galaxy(row, lux, is_turned ? ratio : 1, profile);
        return true;
    }
    /* A planetary nebula shines mostly in oxygen's blue-green lines. */
    profile->tint = is_shell ? es_rgb_with_luminance((es_rgb){0.45F, 1.1F, 1}, 1) : es_star_rgb(0.75);
    profile->parts[0] = is_shell ? sersic_of(lux, SHELL_HALF * profile->radius, 0.3, 1)
                                 : sersic_of(lux, GLOBULAR_HALF * profile->radius, 1.5, 1);
    profile->parts[1] = sersic_of(0, profile->radius, 1, 1);
    return true;
}

double es_light_profile_at(const es_light_profile *profile, double along, double across, double blur) {
    double cd_m2 = 0;
    for (const es_sersic *part = profile->parts; part < profile->parts + ES_COUNT(profile->parts); part++) {
        const double squared =
            (along * along + es_square(across / part->flatness) + blur * blur) / es_square(part->scale);
        if (part->centre_cd_m2 > 0) cd_m2 += part->centre_cd_m2 * exp(-pow(squared, part->power / 2));
    }
    return cd_m2;
}
