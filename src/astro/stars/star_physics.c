#include "astro/stars/star_physics.h"

#include <string.h>

#include "astro/stars/exoplanets.h"
#include "astro/stars/starlight.h"

#define SUN_BOLOMETRIC_MAG 4.74

/* TYPE counts ten to a class from O0. Every column but the correction runs one way. */
typedef enum column { TYPE, TEMPERATURE, CORRECTION, ABSOLUTE, B_V, MASS, COLUMNS } column;

static const double dwarfs[][COLUMNS] = {
    {3, 45900, -4.01, -5.80, -0.330, 59},   {10, 31400, -2.99, -3.90, -0.301, 17.7},
    {12, 20600, -2.03, -1.80, -0.215, 7.3}, {15, 15700, -1.34, -0.85, -0.156, 4.7},
    {18, 12300, -0.73, 0.00, -0.109, 3.38}, {20, 9700, -0.21, 0.99, 0.000, 2.33},
    {25, 8100, 0.00, 2.01, 0.160, 1.86},    {30, 7220, 0.01, 2.57, 0.295, 1.60},
    {35, 6550, -0.02, 3.37, 0.440, 1.32},   {40, 5930, -0.065, 4.48, 0.595, 1.07},
    {42, 5770, -0.085, 4.80, 0.650, 1.00},  {48, 5480, -0.14, 5.30, 0.730, 0.93},
    {52, 5100, -0.26, 6.07, 0.884, 0.82},   {55, 4440, -0.63, 7.28, 1.150, 0.70},
    {57, 4090, -0.93, 8.20, 1.340, 0.64},   {60, 3850, -1.15, 8.80, 1.420, 0.585},
    {62, 3560, -1.62, 10.21, 1.505, 0.45},  {63, 3430, -1.93, 11.15, 1.53, 0.36},
    {64, 3210, -2.51, 12.61, 1.65, 0.24},   {65, 3060, -3.11, 14.15, 1.83, 0.155},
    {66, 2810, -4.13, 16.32, 2.01, 0.105},  {68, 2570, -5.65, 18.60, 2.15, 0.086},
    {69, 2380, -5.86, 19.40, 2.17, 0.079}};

/* The `wanted` column where the `known` one has `value`, held at the table's ends. */
static double along_dwarfs(column known, double value, column wanted) {
    const double sense = dwarfs[1][known] > dwarfs[0][known] ? 1 : -1;
    int row = 1;
    while (row < ES_COUNT(dwarfs) - 1 && sense * dwarfs[row][known] < sense * value) row++;
    const double *before = dwarfs[row - 1], *after = dwarfs[row];
    const double share = (value - before[known]) / (after[known] - before[known]);
    return es_mix(before[wanted], after[wanted], es_clamp(share, 0, 1));
}

double es_dwarf_b_v(double absolute_vmag) {
    return along_dwarfs(ABSOLUTE, absolute_vmag, B_V);
}

double es_dwarf_absolute_vmag(double b_v) {
    return along_dwarfs(B_V, b_v, ABSOLUTE);
}

double es_dwarf_b_v_of_temperature(double temperature_k) {
    return along_dwarfs(TEMPERATURE, temperature_k, B_V);
}

double es_dwarf_absolute_vmag_of_mass(double suns) {
    return along_dwarfs(MASS, suns, ABSOLUTE);
}

static double luminosity_of(double temperature_k, double radius) {
    return es_square(radius * es_square(temperature_k / ES_SUN_TEMPERATURE_K));
}

double es_absolute_vmag_of_star(double temperature_k, double radius) {
    return SUN_BOLOMETRIC_MAG - 2.5 * log10(luminosity_of(temperature_k, radius)) -
           along_dwarfs(TEMPERATURE, temperature_k, CORRECTION);
}

/* The published figures count only together, and only if they agree with the star's light within a factor of
 * five. */
static void take_published(es_star_physics *physics, const es_planet_host *host) {
    const double luminosity = luminosity_of(host->temperature_k, host->radius);
    if (!(host->mass > 0 && fabs(log(luminosity / physics->luminosity)) < log(5))) return;
    physics->temperature_k = host->temperature_k;
    physics->luminosity = luminosity;
    physics->radius = host->radius;
    physics->mass = host->mass;
    physics->is_published = true;
}

/* NAN unless the text begins with a class and a subclass. */
static double type_of_spectrum(const char *spectrum) {
    static const char classes[] = "OBAFGKM";
    const char *letter = *spectrum ? strchr(classes, *spectrum) : NULL;
    if (!letter || spectrum[1] < '0' || spectrum[1] > '9') return NAN;
    const bool half = spectrum[2] == '.' && spectrum[3] == '5';
    return (double)(letter - classes) * 10 + (spectrum[1] - '0') + (half ? 0.5 : 0);
}

/* A giant is cooler than a dwarf of its type. Ballesteros (2012) holds until B-V stops growing, at M0. */
static double cool_giant_temperature(double type, double b_v) {
    return type >= 60 ? 3850 - 85 * (type - 60) : fmax(es_temperature_of_b_v(b_v), 3850);
}

es_star_physics es_star_physics_of(const es_star *star) {
    if (es_star_is_sun(star)) return (es_star_physics){ES_SUN_TEMPERATURE_K, 1, 1, 1, 'G', 2, false, false};
    const double below_sequence = star->absolute_vmag - es_dwarf_absolute_vmag(star->b_v);
    const bool white_dwarf = star->spectrum[0] == 'D' || (star->absolute_vmag > 10 && below_sequence > 5);
    const bool red_dwarf = !white_dwarf && star->absolute_vmag > 8.8 && star->b_v > 1.3;
    double type =
        red_dwarf ? along_dwarfs(ABSOLUTE, star->absolute_vmag, TYPE) : type_of_spectrum(star->spectrum);
    if (isnan(type) || white_dwarf) type = along_dwarfs(B_V, star->b_v, TYPE);

    es_star_physics physics = {.temperature_k = along_dwarfs(TYPE, type, TEMPERATURE)};
    physics.giant = !white_dwarf && star->absolute_vmag < fmin(3, along_dwarfs(TYPE, type, ABSOLUTE) - 2);
    if (physics.giant && type >= 40) physics.temperature_k = cool_giant_temperature(type, star->b_v);
    /* A white dwarf's subclass is 50,400 K over its temperature. */
    const char *index = star->spectrum[0] == 'D' ? strpbrk(star->spectrum, "123456789") : NULL;
    if (index) physics.temperature_k = 50400.0 / (*index - '0');
    const double correction = along_dwarfs(TEMPERATURE, physics.temperature_k, CORRECTION);
    physics.luminosity = pow(10, 0.4 * (SUN_BOLOMETRIC_MAG - star->absolute_vmag - correction));
    physics.radius = sqrt(physics.luminosity) * es_square(ES_SUN_TEMPERATURE_K / physics.temperature_k);

    physics.mass = white_dwarf     ? es_clamp(0.6 * 0.0125 / physics.radius, 0.3, 1.3)
                   : physics.giant ? es_clamp(0.5 * pow(physics.luminosity, 0.3), 1.1, 40)
                                   : along_dwarfs(ABSOLUTE, star->absolute_vmag, MASS);

    const double listed = type_of_spectrum(star->spectrum), shown = isnan(listed) ? type : listed;
    physics.spectral_class = white_dwarf ? 'D' : ES_SPECTRAL_CLASSES[(int)shown / 10];
    physics.subclass = white_dwarf ? fmin(50400 / physics.temperature_k, 9) : fmod(shown, 10);
    if (star->host) take_published(&physics, star->host);
    return physics;
}

double es_guessed_distance_m(double vmag, double b_v) {
    const double nearest_pc = 160;
    /* The redder of the stars this bright are mostly giants. */
    const double absolute_vmag = b_v > 0.9 ? 0.7 : es_dwarf_absolute_vmag(b_v);
    return ES_PARSEC_M * fmax(nearest_pc, pow(10, (vmag - absolute_vmag) / 5 + 1));
}
