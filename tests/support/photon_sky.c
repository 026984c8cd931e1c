#include "support/photon_sky.h"

#include "base/parallel.h"
#include "base/random.h"
#include "base/units.h"

/* ASTM G173's extraterrestrial spectrum in W/m2/nm, and ozone's cross section at 233 K in 1e-25 m2
 * (Serdyuchenko et al. 2014), as Bruneton published them in 10 nm bins. */
static const double sunlight[PHOTON_BINS] = {
    1.012, 1.147, 1.728, 1.731, 1.689, 1.613, 1.912, 2.035, 2.020, 2.022, 1.934, 1.958, 1.917,
    1.830, 1.869, 1.893, 1.851, 1.850, 1.834, 1.835, 1.815, 1.782, 1.753, 1.697, 1.682, 1.647,
    1.605, 1.521, 1.556, 1.511, 1.474, 1.448, 1.410, 1.368, 1.342, 1.314, 1.283, 1.268};
static const double ozone[PHOTON_BINS] = {
    0.003, 0.007, 0.015, 0.028, 0.055, 0.085, 0.158, 0.232, 0.367, 0.492, 0.775, 0.902, 1.480,
    1.602, 2.139, 2.755, 3.091, 3.500, 4.266, 4.672, 4.398, 4.701, 5.019, 4.305, 3.740, 3.215,
    2.662, 2.238, 1.852, 1.473, 1.209, 0.942, 0.746, 0.657, 0.511, 0.415, 0.423, 0.324};

static double lobe(double nm, double peak, double below, double above) {
    return exp(-0.5 * es_square((nm - peak) / (nm < peak ? below : above)));
}

/* The CIE 1931 observer by the fit of Wyman, Sloan and Shirley (2013). */
static es_rgb observed(double nm) {
    return es_rgb_of_xyz(1.056 * lobe(nm, 599.8, 37.9, 31) + 0.362 * lobe(nm, 442, 16, 26.7) -
                             0.065 * lobe(nm, 501.1, 20.4, 26.2),
                         0.821 * lobe(nm, 568.8, 46.9, 40.5) + 0.286 * lobe(nm, 530.9, 16.3, 31.1),
                         1.217 * lobe(nm, 437, 11.8, 36) + 0.681 * lobe(nm, 459, 26, 13.8));
}

es_rgb photon_rgb(const double factors[PHOTON_BINS]) {
    es_rgb sum = {0}, white = {0};
    for (int bin = 0; bin < PHOTON_BINS; bin++) {
        const es_rgb light = es_rgb_scale(observed(photon_nm(bin)), sunlight[bin]);
        white = es_rgb_add(white, light);
        sum = es_rgb_add(sum, es_rgb_scale(light, factors[bin]));
    }
    return (es_rgb){sum.r / white.r, sum.g / white.g, sum.b / white.b};
}

/* Coefficients a metre. */
typedef struct local {
    double gas, particles, haze, extinction; /* the haze is among the particles */
} local;

/* At one wavelength: vertical optical depths. */
typedef struct colour {
    const photon_view *view;
    double gas, aerosol, haze, ozone;
} colour;

static colour colour_of(const photon_view *view, int bin) {
    const double ratio = photon_nm(bin) / 550, particles = pow(ratio, -view->air.angstrom);
    return (colour){view, view->air.rayleigh * pow(ratio, -4.09), view->air.aerosol * particles,
                    view->air.haze * particles, view->air.ozone_du * 2.687e-5 * ozone[bin]};
}

static local local_at(const colour *c, es_vec3 point) {
    const es_air_settings *air = &c->view->air;
    const double height_m = es_length(point) - c->view->radius_m;
    const double gas = c->gas * exp(-height_m / air->scale_height_m) / air->scale_height_m;
    const double aerosol = c->aerosol * exp(-height_m / air->aerosol_height_m) / air->aerosol_height_m;
    const double layer = lobe(height_m, air->layer_height_m, air->layer_width_m, air->layer_width_m) /
                         (sqrt(ES_TAU) * air->layer_width_m);
    return (local){gas, aerosol * air->aerosol_albedo + c->haze * layer, c->haze * layer,
                   gas + aerosol + (c->haze + c->ozone) * layer};
}

enum { SLICES = 24 };

/* A ray to space or the ground, in slices that are shortest where it is lowest. */
typedef struct flight {
    bool grounded;
    double at_m[SLICES + 1], depth[SLICES + 1];
} flight;

static flight fly(const colour *c, es_vec3 from, es_vec3 along) {
    const double radius_m = c->view->radius_m, closest = -es_dot(from, along);
    const double miss2 = es_dot(from, from) - closest * closest;
    const double half = sqrt(fmax(0, es_square(radius_m + c->view->air.top_m) - miss2));
    flight f = {.grounded = closest > 0 && miss2 < radius_m * radius_m};
    const double start = fmax(0, closest - half);
    const double end = fmax(start, f.grounded ? closest - sqrt(radius_m * radius_m - miss2) : closest + half);
    const double low = es_clamp(closest, start, end), first = -sqrt(low - start), last = sqrt(end - low);
    f.at_m[0] = start;
    for (int slice = 1; slice <= SLICES; slice++) {
        const double s = es_mix(first, last, (double)slice / SLICES), before = f.at_m[slice - 1];
        const double length_m = low + s * fabs(s) - before;
        double sum = 0; /* two-point Gauss */
        for (int side = -1; side <= 1; side += 2)
            sum += local_at(c, es_add_scaled(from, along, before + length_m * (0.5 + 0.288675 * side)))
                       .extinction;
        f.at_m[slice] = before + length_m;
        f.depth[slice] = f.depth[slice - 1] + sum * length_m / 2;
    }
    return f;
}

static double sunlit(const colour *c, es_vec3 point) {
    const flight f = fly(c, point, c->view->sun);
    return f.grounded ? 0 : exp(-f.depth[SLICES]);
}

static double henyey_greenstein(double g, double c) {
    return (1 - g * g) / (4 * ES_PI * pow(1 + g * g - 2 * g * c, 1.5));
}

static double cornette_shanks(double g, double c) {
    return henyey_greenstein(g, c) * 1.5 * (1 + c * c) / (2 + g * g);
}

/* A fifth of the light is in the aureole, as docs/air.md has it. */
static double aerosol_phase(double g, double c) {
    return 0.8 * cornette_shanks((g - 0.2 * 0.9) / 0.8, c) + 0.2 * cornette_shanks(0.9, c);
}

static double scattered(const colour *c, local here, double cosine) {
    return (here.gas * cornette_shanks(0, cosine) +
            (here.particles - here.haze) * aerosol_phase(c->view->air.anisotropy, cosine) +
            here.haze * cornette_shanks(c->view->air.haze_anisotropy, cosine)) /
           here.extinction;
}

static es_vec3 turned(es_vec3 axis, double cosine, es_random *random) {
    const es_vec3 side = es_turn(es_perpendicular(axis), axis, es_random_between(random, 0, ES_TAU));
    return es_add_scaled(es_scale(axis, cosine), side, sqrt(fmax(0, 1 - cosine * cosine)));
}

static double follow(const colour *c, es_vec3 from, es_vec3 along, double weight, double pick,
                     es_random *random);

/* Russian roulette ends a photon without bias. */
static double go_on(const colour *c, es_vec3 from, es_vec3 along, double weight, es_random *random) {
    const double chance = fmin(1, 3 * weight);
    if (es_random_between(random, 0, 1) >= chance) return 0;
    return follow(c, from, along, weight / chance, es_random_between(random, 0, 1), random);
}

/* `pick`, from 0 to 1, says where the photon scatters. `weight` is how much of it is left. */
static double follow(const colour *c, es_vec3 from, es_vec3 along, double weight, double pick,
                     es_random *random) {
    const flight f = fly(c, from, along);
    const double stopped = -expm1(-f.depth[SLICES]), depth = -log1p(-stopped * pick),
                 g = c->view->air.anisotropy;
    double sum = 0;
    if (f.grounded) {
        const es_vec3 up = es_unit(es_add_scaled(from, along, f.at_m[SLICES]));
        const es_vec3 ground = es_scale(up, c->view->radius_m + 1e-3);
        const double left = weight * (1 - stopped) * c->view->air.ground_albedo;
        sum += left * sunlit(c, ground) * fmax(0, es_dot(up, c->view->sun)) / ES_PI;
        sum += go_on(c, ground, turned(up, sqrt(es_random_between(random, 0, 1)), random), left, random);
    }
    if (!(stopped > 0)) return sum;
    int slice = 1;
    while (slice < SLICES && f.depth[slice] < depth) slice++;
    const double share = (depth - f.depth[slice - 1]) / (f.depth[slice] - f.depth[slice - 1]);
    const es_vec3 point = es_add_scaled(from, along, es_mix(f.at_m[slice - 1], f.at_m[slice], share));
    const local here = local_at(c, point);
    sum += weight * stopped * scattered(c, here, es_dot(along, c->view->sun)) * sunlit(c, point);

    const double even = here.gas / (here.gas + here.particles), u = es_random_between(random, -1, 1);
    const double cosine = es_random_between(random, 0, 1) < even
                              ? u
                              : (1 + g * g - es_square((1 - g * g) / (1 + g * u))) / (2 * g);
    const double density = es_mix(henyey_greenstein(g, cosine), 1 / (4 * ES_PI), even);
    return sum + go_on(c, point, turned(along, cosine, random),
                       weight * stopped * scattered(c, here, cosine) / density, random);
}

typedef struct job {
    const photon_view *view;
    int photons;
    double sums[PHOTON_BINS];
} job;

static void follow_bin(void *context, int bin) {
    job *j = context;
    const colour c = colour_of(j->view, bin);
    const es_rgb seen = observed(photon_nm(bin));
    const int photons = 4 + (int)(j->photons * (fabs(seen.r) + fabs(seen.g) + fabs(seen.b)) / 60);
    const es_vec3 eye = {0, 0, j->view->radius_m + j->view->height_m};
    es_random random = {.seed = (uint64_t)bin};
    double sum = 0;
    for (int photon = 0; photon < photons; photon++)
        sum +=
            follow(&c, eye, j->view->ray, 1, (photon + es_random_between(&random, 0, 1)) / photons, &random);
    j->sums[bin] = sum / photons;
}

es_rgb photon_radiance(const photon_view *view, int photons) {
    job j = {.view = view, .photons = photons};
    es_parallel_for(PHOTON_BINS, follow_bin, &j);
    return photon_rgb(j.sums);
}

es_rgb photon_transmittance(const photon_view *view) {
    double factors[PHOTON_BINS];
    for (int bin = 0; bin < PHOTON_BINS; bin++) {
        const colour c = colour_of(view, bin);
        factors[bin] =
            exp(-fly(&c, (es_vec3){0, 0, view->radius_m + view->height_m}, view->ray).depth[SLICES]);
    }
    return photon_rgb(factors);
}
