/* The planets' laws are those of Mallama and Hilton 2018, and the Moon's and Pluto's those of JPL Horizons,
 * as commonly published. Phase angles are in degrees here, as they are there and dimming in magnitudes. */
#include "astro/brightness.h"

#include "astro/motion/rotation.h"
#include "astro/motion/spk.h"

typedef struct phase_law {
    double (*dimming)(double phase, double slope);
    double measured_to;
} phase_law;

static double magnitudes(double share) {
    return -2.5 * log10(share);
}

static double share_of(double dimming) {
    return exp(-0.4 * M_LN10 * dimming);
}

/* Bowell et al. 1989. */
static double h_g(double a, double g) {
    const double half = tan(a * ES_DEGREE / 2);
    return magnitudes((1 - g) * exp(-3.33 * pow(half, 0.63)) + g * exp(-1.87 * pow(half, 1.22)));
}

#define POLYNOMIAL(x, ...) polynomial(x, (const double[8]){__VA_ARGS__})
static double polynomial(double x, const double coefficients[8]) {
    double sum = 0;
    for (int power = 7; power >= 0; power--) sum = sum * x + coefficients[power];
    return sum;
}

/* Published pieces meet to about 0.01 magnitudes. This closes the step. */
static double joined(double a, double joint, double before, double after) {
    return es_mix(before, after, es_smoothstep(joint - 1, joint + 1, a));
}

#define LAW(name) static double name(double a, double slope __attribute__((unused)))
LAW(mercury) {
    return POLYNOMIAL(a, 0, 6.3280e-2, -1.6336e-3, 3.3644e-5, -3.4265e-7, 1.6893e-9, -3.0334e-12);
}
LAW(venus) {
    return joined(a, 163.7, POLYNOMIAL(a, 0, -1.044e-3, 3.687e-4, -2.814e-6, 8.938e-9),
                  POLYNOMIAL(a, 240.44228, -2.81914, 8.39034e-3));
}
LAW(earth) {
    return POLYNOMIAL(a, 0, -1.060e-3, 2.054e-4);
}
LAW(mars) {
    return joined(a, 50, POLYNOMIAL(a, 0, 2.267e-2, -1.302e-4), POLYNOMIAL(a, 1.234, -2.573e-2, 3.445e-4));
}
LAW(jupiter) {
    return joined(a, 12, POLYNOMIAL(a, 0, -3.7e-4, 6.16e-4),
                  magnitudes(POLYNOMIAL(a / 180, 1, -1.507, -0.363, -0.062, 2.809, -1.876)) - 0.033);
}
LAW(saturn) {
    return joined(a, 6, POLYNOMIAL(a, 0, -3.7e-4, 6.16e-4),
                  POLYNOMIAL(a, 0.01, 2.446e-4, 2.672e-4, -1.505e-6, 4.767e-9));
}
LAW(uranus) {
    return POLYNOMIAL(a, 0, 6.587e-3, 1.045e-4);
}
LAW(neptune) {
    return POLYNOMIAL(a, 0, 7.944e-3, 9.617e-5);
}
LAW(pluto) {
    return 0.041 * a;
}
LAW(moon) {
    return POLYNOMIAL(a, 0, 0.026, 0, 0, 4e-9);
}

/* A Lambert sphere, held just above zero when it is new. */
static double lambert(double a) {
    const double lit = (180 - a) * ES_DEGREE;
    return magnitudes((sin(lit) - lit * cos(lit)) / ES_PI + 1e-12);
}

/* The usual model of a spacecraft, whose attitude is not known. */
LAW(spacecraft) {
    return lambert(a);
}

static phase_law law_of(const es_body *body) {
    if (body->kind == ES_SATELLITE) return (phase_law){spacecraft, 180};
    switch (body->naif_id) {
    case 199: return (phase_law){mercury, 165};
    case 299: return (phase_law){venus, 179};
    case 699: return (phase_law){saturn, 150};
    case 799: return (phase_law){uranus, 154};
    case 899: return (phase_law){neptune, 133};
    case 999: return (phase_law){pluto, 2};
    case ES_NAIF_MOON: return (phase_law){moon, 150};
    default: break;
    }
    /* The rest take the law of the measured body that is most like them. */
    switch (body->surface) {
    case ES_SURFACE_DESERT: return (phase_law){mars, 120};
    case ES_SURFACE_TEMPERATE: return (phase_law){earth, 144};
    case ES_SURFACE_VEILED: return (phase_law){venus, 160};
    case ES_SURFACE_GAS: return (phase_law){jupiter, 130};
    default: return (phase_law){h_g, 120};
    }
}

/* Past its last measurement a law bends smoothly into the fading of a thin crescent. */
static double phase_dimming(const es_body *body, double a) {
    const phase_law law = law_of(body);
    const double end = law.measured_to, step = 0.01, bend = fmin(10, (180 - end) / 3);
    if (a <= end) return law.dimming(a, body->phase_slope);
    const double excess = law.dimming(end, body->phase_slope) - lambert(end);
    const double excess_slope =
        (excess - law.dimming(end - step, body->phase_slope) + lambert(end - step)) / step;
    return lambert(a) + excess + excess_slope * bend * (1 - exp((end - a) / bend));
}

double es_body_phase_law(const es_body *body, double phase_angle) {
    return body->kind == ES_STAR ? 1
                                 : share_of(phase_dimming(body, es_clamp(phase_angle / ES_DEGREE, 0, 180)));
}

/* The light of Saturn's rings over that of its globe at zero phase. `star` and `eye` are the sines of their
 * elevations over the rings. The published law covers the view from the Earth. Beyond it the rings scatter as
 * a thick layer of boulders, with the power law of Dones et al. 1993 and a tenth of their light scattered
 * more than once. Their unlit face passes a few percent. */
static double saturn_rings(double star, double eye, double a) {
    const double seen_to = 6.5, near = fmin(a, seen_to), sines = fabs(star * eye);
    if (sines == 0) return 0;
    const double opening =
        es_mix(sqrt(sines), 2 * sines / (fabs(star) + fabs(eye)), es_smoothstep(seen_to, 20, a));
    const double together = 0.036 + 0.026 * near - opening * (1.825 + 0.378 * exp(-2.25 * near));
    const double fading = 0.9 * pow(fmax(180 - a, 0) / (180 - near), 3.1) + 0.1;
    const double lit = fmax(0, share_of(together) - share_of(saturn(near, 0))) * fading;
    return star * eye > 0 ? lit : 0.04 * opening;
}

static double rings_share(const es_body *body, es_vec3 to_star, es_vec3 to_eye, double a) {
    if (body->rings != ES_RINGS_SATURN && body->rings != ES_RINGS_SEEDED) return 0;
    const double saturn_area = 4.21, saturn_albedo = 0.499; /* the rings' area over the globe's */
    const double area =
        (es_square(body->ring_outer_m) - es_square(body->ring_inner_m)) / es_square(body->radii_m.x);
    const double scale =
        body->rings == ES_RINGS_SATURN ? 1 : area / saturn_area * saturn_albedo / body->geometric_albedo;
    return scale * saturn_rings(es_dot(to_star, body->spin.pole), es_dot(to_eye, body->spin.pole), a);
}

/* What the phase law leaves out: Neptune brightened from 1980 to 2000, and Iapetus leads with a dark side. */
static double own_dimming(const es_body *body, es_instant at, es_vec3 to_star, es_vec3 to_eye) {
    if (body->naif_id == 899) return 0.0054 * es_clamp(-es_days_since_j2000(at) / 365.25, 0, 20);
    if (body->naif_id != 608) return 0;
    const es_vec3 trailing = es_rotation(body, at).row[1];
    return magnitudes(1 + 0.66 * es_dot(trailing, es_unit(es_add(to_star, to_eye))));
}

es_brightness es_body_brightness(const es_body *body, es_instant at, es_vec3 to_star_m, es_vec3 to_eye_m) {
    const double eye_au = fmax(es_length(to_eye_m), 1) / ES_AU_M, star_au = es_length(to_star_m) / ES_AU_M;
    if (body->kind == ES_STAR) {
        const double vmag = body->absolute_vmag + 5 * log10(eye_au * ES_AU_M / (10 * ES_PARSEC_M));
        return (es_brightness){vmag, vmag};
    }
    const es_vec3 to_star = es_unit(to_star_m), to_eye = es_unit(to_eye_m);
    const double a = es_angle(to_star, to_eye) / ES_DEGREE;
    const double full =
        body->absolute_vmag + 5 * log10(star_au * eye_au) + own_dimming(body, at, to_star, to_eye);
    const double dimming = phase_dimming(body, a);
    double besides = rings_share(body, to_star, to_eye, a);
    if (body->coma_slope > 0)
        besides = share_of(es_coma_vmag(body->coma_vmag, body->coma_slope, star_au, eye_au) - full);
    return (es_brightness){full + (besides > 0 ? magnitudes(share_of(dimming) + besides) : dimming),
                           full + dimming};
}

/* A white Lambert disc of this radius, at 1 au from the Sun and the eye, has magnitude zero. */
static double unit_radius_m(void) {
    return ES_AU_M * pow(10, 0.2 * ES_SUN_VMAG);
}

double es_absolute_vmag_of_size(double radius_m, double geometric_albedo) {
    return magnitudes(geometric_albedo * es_square(radius_m / unit_radius_m()));
}

double es_radius_of_absolute_vmag(double absolute_vmag, double geometric_albedo) {
    return unit_radius_m() * sqrt(share_of(absolute_vmag) / geometric_albedo);
}
