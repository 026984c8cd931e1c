#include "astro/motion/moons.h"

#include "astro/motion/rotation.h"
#include "astro/solar/solar.h"
#include "base/number.h"

#include "astro/motion/moon_motions.def"

enum { CHARON = 901 };

typedef struct moon_row {
    int naif_id;
    const char *name;
    es_vec3 radii_km;
    double gm_km3_s2, albedo, absolute_vmag, slope, b_v, v_r, temperature_k;
    double hours; /* to turn, for a moon that spins.def lacks */
} moon_row;

// clang-format off
/* As commonly published: radii by the IAU's working group, and masses, albedos and magnitudes by JPL. A zero or
 * NAN is a figure that nobody has. Each slope is a usual G for that kind of surface. */
static const moon_row rows[] = {
    {401, "Phobos",    {13.0, 11.4, 9.1},        7.087e-4, 0.071, 11.8,  0.15, 0.70, NAN,  233, 0},
    {402, "Deimos",    {7.8, 6.0, 5.1},          9.62e-5,  0.068, 12.89, 0.15, 0.75, NAN,  233, 0},
    {501, "Io",        {1829.4, 1819.4, 1815.7}, 5959.92,  0.63,  -1.68, 0.3,  1.17, 0.47, 110, 0},
    {502, "Europa",    {1562.6, 1560.3, 1559.5}, 3202.71,  0.67,  -1.41, 0.6,  0.87, 0.43, 102, 0},
    {503, "Ganymede",  {2631.2, 2631.2, 2631.2}, 9887.83,  0.43,  -2.09, 0.4,  0.83, 0.44, 110, 0},
    {504, "Callisto",  {2410.3, 2410.3, 2410.3}, 7179.28,  0.17,  -1.05, 0.15, 0.86, 0.46, 134, 0},
    {601, "Mimas",     {207.8, 196.7, 190.6},    2.5035,   0.6,   3.3,   0.5,  0.65, NAN,  64,  0},
    {602, "Enceladus", {256.6, 251.4, 248.3},    7.2104,   1.04,  2.1,   0.7,  0.62, NAN,  75,  0},
    {603, "Tethys",    {538.4, 528.3, 526.3},    41.214,   0.8,   0.6,   0.6,  0.73, NAN,  86,  0},
    {604, "Dione",     {563.4, 561.3, 559.6},    73.116,   0.66,  0.8,   0.5,  0.71, NAN,  87,  0},
    {605, "Rhea",      {765.0, 763.1, 762.4},    153.94,   0.67,  0.1,   0.5,  0.78, NAN,  76,  0},
    {606, "Titan",     {2575.15, 2574.78, 2574.47}, 8978.14, 0.22, -1.28, 0,   1.28, 0.72, 94,  0},
    {607, "Hyperion",  {180.1, 133.0, 102.7},    0.3705,   0.3,   4.63,  0.3,  0.78, NAN,  93,  120},
    {608, "Iapetus",   {745.7, 745.7, 712.1},    120.515,  0.2,   1.5,   0.3,  0.72, NAN,  110, 0},
    {701, "Ariel",     {581.1, 577.9, 577.7},    83.5,     0.39,  1.45,  0.4,  0.65, NAN,  60,  0},
    {702, "Umbriel",   {584.7, 584.7, 584.7},    85.1,     0.21,  2.10,  0.2,  0.68, NAN,  75,  0},
    {703, "Titania",   {788.9, 788.9, 788.9},    226.9,    0.27,  1.02,  0.3,  0.70, NAN,  70,  0},
    {704, "Oberon",    {761.4, 761.4, 761.4},    205.3,    0.23,  1.23,  0.3,  0.68, NAN,  75,  0},
    {705, "Miranda",   {240.4, 234.2, 232.9},    4.3,      0.32,  3.6,   0.4,  NAN,  NAN,  59,  0},
    {801, "Triton",    {1352.6, 1352.6, 1352.6}, 1428.5,   0.76,  -1.24, 0.8,  0.72, NAN,  38,  0},
    {802, "Nereid",    {178, 178, 178},          0,        0.24,  4.4,   0.15, 0.71, NAN,  0,   11.594},
    {808, "Proteus",   {218, 208, 201},          2.58,     0.096, 5.6,   0.15, NAN,  NAN,  0,   0},
    {901, "Charon",    {606, 606, 606},          106.1,    0.41,  1.1,   0.4,  0.71, NAN,  53,  0},
    {902, "Nix",       {24.9, 16.6, 15.5},       0,        0.56,  8.3,   0.4,  NAN,  NAN,  0,   43.9},
    {903, "Hydra",     {25.5, 18.1, 15.5},       0,        0.83,  7.8,   0.4,  NAN,  NAN,  0,   10.31},
    {904, "Kerberos",  {9.5, 5, 4.5},            0,        0.56,  10.9,  0.4,  NAN,  NAN,  0,   127.4},
    {905, "Styx",      {8, 4.5, 4},              0,        0.65,  11.1,  0.4,  NAN,  NAN,  0,   77.8},
};
// clang-format on

/* NULL for a body that has none. */
static const es_moon_motion *fitted_motion(int naif_id) {
    for (int i = 0; i < ES_COUNT(motions); i++)
        if (motions[i].naif_id == naif_id) return &motions[i];
    return NULL;
}

bool es_moon_fit_covers(int naif_id, es_instant at) {
    const double year = 2000 + (es_days_since_j2000(at) + 0.5) / 365.25;
    return year >= ES_MOON_FIT_FIRST_YEAR && year < es_moon_fit_last_year(naif_id) + 1;
}

/* The orbit of J2000, with the mean size and period. */
static es_orbit mean_orbit(const es_moon_motion *motion) {
    es_orbit orbit = es_moon_orbit(motion, (es_instant){ES_J2000_JD, 0});
    orbit.periapsis_m = motion->axis_m * (1 - orbit.eccentricity);
    return orbit;
}

static es_body moon_of_row(const moon_row *row, const es_solar *solar) {
    static const char *const numerals[] = {"", "I", "II", "III", "IV", "V", "VI", "VII", "VIII"};
    const int planet = row->naif_id / 100, number = row->naif_id % 100;
    es_body body = {
        .kind = ES_MOON,
        .parent = planet,
        .assumed = isnan(row->b_v) ? ES_ASSUMED_COLOUR : 0,
        .radii_m = es_scale(row->radii_km, 1e3),
        .gm_m3_s2 = row->gm_km3_s2 * 1e9,
        /* Pluto's small moons circle the pair that it makes with Charon. */
        .motion = {ES_MOTION_SERIES, row->naif_id > CHARON ? es_barycentre_node(planet) : planet,
                   row->naif_id, .series = {fitted_motion(row->naif_id), 1}},
        .orbit = mean_orbit(fitted_motion(row->naif_id)),
        .naif_id = row->naif_id,
        .surface =
            planet == ES_MARS || row->naif_id == 501 || row->albedo < 0.18 ? ES_SURFACE_ROCK : ES_SURFACE_ICE,
        .geometric_albedo = row->albedo,
        .tint = isnan(row->b_v) ? es_grey(1) : es_tint_of_colours(row->b_v, row->v_r),
        .absolute_vmag = row->absolute_vmag,
        .phase_slope = row->slope,
        .temperature_k = row->temperature_k,
    };
    es_format(body.name, sizeof body.name, "%s", row->name);
    es_format(body.designation, sizeof body.designation, "%s %s", solar->bodies[planet].name,
              numerals[number]);
    es_format(body.path, sizeof body.path, "%d.%d", planet, number);
    if (!es_mean_spin(row->naif_id, &body.spin)) {
        body.spin = (es_spin){body.orbit.icrf_to_plane.row[2], 0, ES_TAU / (row->hours * 3600)};
        body.assumed |= ES_ASSUMED_POLE;
    }
    if (row->naif_id == 606)
        body.surface = ES_SURFACE_VEILED, body.air = ES_AIR_TITAN, body.pressure_pa = 146700;
    if (row->naif_id == 606) body.sea_share = 0.011; /* as Cassini mapped them (Hayes 2016) */
    return body;
}

es_status es_solar_add_moons(es_solar *solar, es_error *error) {
    for (int i = 0; i < ES_COUNT(rows); i++) ES_TRY(es_solar_add(solar, moon_of_row(&rows[i], solar), error));
    /* Charon swings Pluto by 2,100 km. No other planet's moons but the Earth's move it 0.1 arcsec
     * in our sky. */
    const double charon_share = 0.1088;
    es_motion *pluto = &solar->bodies[ES_PLUTO].motion;
    pluto->kind = ES_MOTION_SERIES;
    pluto->series.terms = fitted_motion(CHARON), pluto->series.scale = -charon_share;
    return ES_OK;
}
