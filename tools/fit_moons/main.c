/* Writes src/astro/motion/moon_motions.def to stdout, by fitting series to the Swiss Ephemeris's moons.
 * docs/accuracy.md says how to run it. */
#include <stdio.h>
#include <stdlib.h>

#include "astro/motion/moons.h"
#include "astro/motion/orbit.h"
#include "ephemeris/swetest.h"
#include "spectrum.h"

typedef struct moon {
    const char *name;
    int naif_id;
    const char *centre; /* swetest's name for the planet's centre, or for its barycentre with its moons */
    double least_term;  /* radians, as seen from there */
} moon;

// clang-format off
static const moon moons[] = {
    {"phobos", 401, "4", 6e-5},       {"deimos", 402, "4", 6e-5},
    {"io", 501, "9599", 1e-5},        {"europa", 502, "9599", 1e-5},
    {"ganymede", 503, "9599", 1e-5},  {"callisto", 504, "9599", 1e-5},
    {"mimas", 601, "9699", 2e-4},     {"enceladus", 602, "9699", 1e-4}, {"tethys", 603, "9699", 1e-4},
    {"dione", 604, "9699", 1e-4},     {"rhea", 605, "9699", 1e-4},      {"titan", 606, "9699", 3e-5},
    {"hyperion", 607, "9699", 5e-4},  {"iapetus", 608, "9699", 2e-4},
    {"ariel", 701, "9799", 2e-4},     {"umbriel", 702, "9799", 2e-4},   {"titania", 703, "9799", 2e-4},
    {"oberon", 704, "9799", 2e-4},    {"miranda", 705, "9799", 2e-4},
    {"triton", 801, "9899", 5e-5},    {"nereid", 802, "9899", 3e-4},    {"proteus", 808, "9899", 2e-4},
    {"charon", 901, "9999", 5e-5},    {"nix", 902, "9", 1e-3},          {"hydra", 903, "9", 1e-3},
    {"kerberos", 904, "9", 1e-3},     {"styx", 905, "9", 1e-3},
};
// clang-format on

/* 1900 to 2047, which every moon's file covers. That of Phobos is damaged from 2029 on. */
static const double first_jd = 2415040, full_span_days = 54000, phobos_span_days = 47000;
enum { PHOBOS = 401, MOST_WAVES_AN_ELEMENT = 20, CHECK_SAMPLES = 2000 };

static const char *folders;
static double span_days;
static es_state states[SAMPLES];
static double days[SAMPLES]; /* since J2000 */

static void sample(const moon *m, int count, double start_days, double step_days, es_state *found,
                   double *found_days) {
    static es_state centre[EVEN_SAMPLES];
    const swetest_sweep sweep = {folders, first_jd + start_days, step_days, count};
    char number[16];
    es_error error;
    snprintf(number, sizeof number, "9%d", m->naif_id);
    if (swetest_states(sweep, number, true, found, &error) != ES_OK ||
        swetest_states(sweep, m->centre, true, centre, &error) != ES_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
    for (int i = 0; i < count; i++) {
        found[i] = es_state_sub(found[i], centre[i]);
        found_days[i] = sweep.first_jd - ES_J2000_JD + i * step_days;
    }
}

/* The mean plane, and by the virial theorem the GM that the moon feels, its planet's bulge included. */
static double mean_orbit(es_vec3 *pole) {
    double energy = 0, nearness = 0;
    *pole = (es_vec3){0};
    for (const es_state *s = states; s < states + EVEN_SAMPLES; s++) {
        *pole = es_add(*pole, es_cross(s->position_m, s->velocity_m_s));
        energy += es_dot(s->velocity_m_s, s->velocity_m_s);
        nearness += 1 / es_length(s->position_m);
    }
    *pole = es_unit(*pole);
    return energy / nearness;
}

/* The osculating elements of every sample, with the axis in metres and the longitude not yet unwound. */
static void find_elements(double gm, es_vec3 pole, sampled elements[ES_MOON_ELEMENTS]) {
    const es_mat3 plane = es_axes_of_pole(pole, 0);
    for (int n = 0; n < SAMPLES; n++) {
        const es_instant at = es_instant_of_jd(ES_J2000_JD, days[n]);
        const es_orbit orbit = es_orbit_of_state(states[n], gm, at);
        const es_vec3 normal = es_apply(plane, orbit.icrf_to_plane.row[2]),
                      periapsis = es_apply(plane, orbit.icrf_to_plane.row[0]);
        const double node = atan2(normal.x, -normal.y);
        const es_vec3 to_node = es_direction(node, 0);
        const double apse =
            node + atan2(es_dot(periapsis, es_cross(normal, to_node)), es_dot(periapsis, to_node));
        elements[ES_MOON_AXIS].value[n] = orbit.periapsis_m / (1 - orbit.eccentricity);
        elements[ES_MOON_LONGITUDE].value[n] =
            apse + ES_TAU * es_seconds_between(orbit.periapsis_time, at) / es_orbit_period(&orbit);
        elements[ES_MOON_APSE].value[n] = orbit.eccentricity * cexp(I * apse);
        elements[ES_MOON_NODE].value[n] = sin((ES_PI / 2 - es_latitude(normal)) / 2) * cexp(I * node);
        for (int e = 0; e < ES_MOON_ELEMENTS; e++)
            elements[e].time[n] = 2 * (days[n] + ES_J2000_JD - first_jd) / span_days - 1;
    }
    elements[ES_MOON_AXIS].is_real = elements[ES_MOON_LONGITUDE].is_real = true;
}

/* Takes a uniform motion out of the longitudes, and returns its rate in radians a day. */
static double unwind(sampled *longitude, double rough_rate) {
    const double step = days[1] - days[0];
    double turned = 0, middle = creal(longitude->value[EVEN_SAMPLES / 2]);
    for (int n = 1; n < EVEN_SAMPLES; n++)
        turned += rough_rate * step +
                  remainder(creal(longitude->value[n] - longitude->value[n - 1]) - rough_rate * step, ES_TAU);
    const double rate = turned / (days[EVEN_SAMPLES - 1] - days[0]);
    middle = remainder(middle - rate * days[EVEN_SAMPLES / 2], ES_TAU);
    for (int n = 0; n < SAMPLES; n++)
        longitude->value[n] =
            middle + remainder(creal(longitude->value[n]) - rate * days[n] - middle, ES_TAU);
    return rate;
}

/* The spectra's time is scale * days + shift. */
static void add_spectrum(es_moon_motion *motion, es_moon_term *terms, es_moon_element element,
                         const spectrum *fit, double least) {
    const double scale = 2 / span_days, shift = scale * (ES_J2000_JD - first_jd) - 1;
    const double complex *p = fit->polynomial;
    if (element == ES_MOON_LONGITUDE) {
        motion->longitude = creal(p[0] + shift * (p[1] + shift * p[2]));
        motion->rate += creal(p[1] + 2 * shift * p[2]) * scale;
        motion->acceleration = creal(p[2]) * scale * scale;
    } else if (cabs(p[0]) > least) {
        terms[motion->term_count++] = (es_moon_term){element, cabs(p[0]), carg(p[0]), 0};
    }
    for (int i = 0; i < fit->count; i++)
        terms[motion->term_count++] = (es_moon_term){
            element, cabs(fit->amplitude[i]),
            remainder(carg(fit->amplitude[i]) + fit->rate[i] * shift, ES_TAU), fit->rate[i] * scale};
}

static es_moon_motion fit_moon(const moon *m, es_moon_term *terms) {
    static sampled elements[ES_MOON_ELEMENTS];
    for (int half = 0, count = EVEN_SAMPLES / 2; half < 2; half++) /* swetest stops at 36,525 rows */
        sample(m, count, half * span_days / 2, span_days / EVEN_SAMPLES, states + half * count,
               days + half * count);
    /* Three sweeps whose steps have nothing in common. */
    static const double shares[] = {0.99731, 0.98957, 0.99979};
    for (int sweep = 0, count = SCATTERED_SAMPLES / 3, at = EVEN_SAMPLES; sweep < 3; sweep++, at += count)
        sample(m, count, 0.37 + 17.3 * sweep, shares[sweep] * span_days / count, states + at, days + at);

    es_moon_motion motion = {.naif_id = m->naif_id, .terms = terms};
    const double gm = mean_orbit(&motion.pole);
    find_elements(gm, motion.pole, elements);
    const double rough_axis_m = creal(elements[ES_MOON_AXIS].value[0]);
    motion.rate = unwind(&elements[ES_MOON_LONGITUDE], sqrt(gm / rough_axis_m) / rough_axis_m * ES_DAY_S);
    motion.axis_m = cbrt(gm / es_square(motion.rate / ES_DAY_S));
    for (int n = 0; n < SAMPLES; n++)
        elements[ES_MOON_AXIS].value[n] = elements[ES_MOON_AXIS].value[n] / motion.axis_m - 1;
    for (int e = 0; e < ES_MOON_ELEMENTS; e++) {
        const double least = m->least_term / (e == ES_MOON_APSE || e == ES_MOON_NODE ? 2 : 1);
        const int degree = e != ES_MOON_LONGITUDE ? 0 : m->naif_id == PHOBOS ? 2 : 1;
        const spectrum fit = spectrum_of(&elements[e], degree, MOST_WAVES_AN_ELEMENT, least);
        add_spectrum(&motion, terms, e, &fit, least);
    }
    return motion;
}

static void print_terms(const moon *m, const es_moon_motion *motion) {
    static const char *const names[] = {"ES_MOON_AXIS,", "ES_MOON_LONGITUDE,", "ES_MOON_APSE,",
                                        "ES_MOON_NODE,"};
    double square_sum = 0, worst = 0;
    sample(m, CHECK_SAMPLES, 5.81, 0.99413 * span_days / CHECK_SAMPLES, states, days);
    for (int n = 0; n < CHECK_SAMPLES; n++) {
        const es_state fitted = es_moon_state(motion, es_instant_of_jd(ES_J2000_JD, days[n]));
        const double miss_km = es_length(es_sub(fitted.position_m, states[n].position_m)) / 1e3;
        square_sum += miss_km * miss_km;
        worst = fmax(worst, miss_km);
    }
    printf("\n/* %.0f km rms, %.0f km at worst */\nstatic const es_moon_term %s[] = {\n",
           sqrt(square_sum / CHECK_SAMPLES), worst, m->name);
    for (const es_moon_term *term = motion->terms; term < motion->terms + motion->term_count; term++)
        printf("    {%-18s %.7f, %9.6f, %15.11f},\n", names[term->element], term->amplitude, term->phase,
               term->rate);
    printf("};\n");
    fflush(stdout);
}

int main(int argc, char **argv) {
    static es_moon_term terms[ES_MOON_ELEMENTS * (MOST_WAVES + 1)];
    es_moon_motion motions[ES_COUNT(moons)];
    if (argc != 2) return fprintf(stderr, "usage: fit_moons FOLDER:FOLDER...\n"), 2;
    folders = argv[1];
    printf("/* Written by tools/fit_moons, from JPL's satellite ephemerides as the Swiss Ephemeris (CC0) has "
           "them.\n"
           " * Each error is against that source, at %d instants of 1900-2047 that the fit did not use. */\n",
           CHECK_SAMPLES);
    for (int i = 0; i < ES_COUNT(moons); i++) {
        span_days = moons[i].naif_id == PHOBOS ? phobos_span_days : full_span_days;
        motions[i] = fit_moon(&moons[i], terms);
        print_terms(&moons[i], &motions[i]);
    }
    printf("\nstatic const es_moon_motion motions[] = {\n");
    for (int i = 0; i < ES_COUNT(moons); i++) {
        const es_moon_motion *m = &motions[i];
        printf("    {%d, {%.12f, %.12f, %.12f}, %.0f, %.7f, %.13f, %.5g,\n     ES_COUNT(%s), %s},\n",
               m->naif_id, m->pole.x, m->pole.y, m->pole.z, m->axis_m, m->longitude, m->rate, m->acceleration,
               moons[i].name, moons[i].name);
    }
    printf("};\n");
    return 0;
}
