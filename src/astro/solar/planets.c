/* The Sun, the planets, Pluto and the Moon. All figures are as commonly published: radii, poles and meridians
 * by the IAU's working group (Archinal et al. 2018), masses with JPL's DE440, magnitudes by Mallama and
 * Hilton 2018, albedos and colours by Mallama et al. 2017, and mean elements by Standish 1992. */
#include "astro/solar/solar.h"

#include "astro/motion/orbit.h"
#include "astro/motion/rotation.h"
#include "astro/stars/starlight.h"
#include "base/number.h"

typedef struct physical_row {
    const char *name;
    double equator_km, pole_km, gm_km3_s2, albedo, vmag, b_v, v_r, temperature_k, pressure_pa;
    es_surface_kind surface;
    es_air_kind air;
} physical_row;

/* On the ecliptic of J2000, at J2000, in au and degrees. The period is the true mean one, in days. */
typedef struct elements_row {
    double axis, eccentricity, inclination, node, periapsis_longitude, mean_longitude, period;
} elements_row;

// clang-format off
/* The giants are taken at one bar. The Earth's albedo is the one measured from DSCOVR (Robinson 2025): the
 * older 0.43 would make its clouds brighter than white. Uranus's magnitude is its mean over its seasons. */
static const physical_row physical[] = {
    {"Sun",     695700,   695700,      132712440041, 0,     4.83,   0.65, 0.36,  5772, 0,      ES_SURFACE_STELLAR,   ES_AIR_NONE},
    {"Mercury", 2440.53,  2438.26,     22031.87,     0.142, -0.613, 0.97, 0.56,  440,  0,      ES_SURFACE_ROCK,      ES_AIR_NONE},
    {"Venus",   6051.8,   6051.8,      324858.59,    0.689, -4.384, 0.70, 0.38,  737,  9.2e6,  ES_SURFACE_VEILED,    ES_AIR_VENUS},
    {"Earth",   6378.137, 6356.752314, 398600.436,   0.242, -3.34,  0.40, 0.31,  288,  101325, ES_SURFACE_TEMPERATE, ES_AIR_EARTH},
    {"Mars",    3396.19,  3376.20,     42828.37,     0.170, -1.601, 1.36, 0.94,  210,  610,    ES_SURFACE_DESERT,    ES_AIR_MARS},
    {"Jupiter", 71492,    66854,       126686532,    0.538, -9.395, 0.87, 0.37,  165,  1e5,    ES_SURFACE_GAS,       ES_AIR_JUPITER},
    {"Saturn",  60268,    54364,       37931206,     0.499, -8.95,  1.07, 0.56,  134,  1e5,    ES_SURFACE_GAS,       ES_AIR_SATURN},
    {"Uranus",  25559,    24973,       5793951,      0.488, -7.15,  0.50, -0.10, 76,   1e5,    ES_SURFACE_GAS,       ES_AIR_URANUS},
    {"Neptune", 24764,    24341,       6835100,      0.442, -7.00,  0.39, -0.22, 72,   1e5,    ES_SURFACE_GAS,       ES_AIR_NEPTUNE},
    {"Pluto",   1188.3,   1188.3,      869.3,        0.52,  -1.01,  0.87, 0.52,  44,   1,      ES_SURFACE_ICE,       ES_AIR_NONE},
    {"Moon",    1737.4,   1737.4,      4902.8,       0.12,  0.23,   0.92, 0.55,  250,  0,      ES_SURFACE_ROCK,      ES_AIR_NONE},
};

static const elements_row elements[] = {
    [ES_MERCURY] = {0.38709927, 0.20563593, 7.00497902, 48.33076593, 77.45779628, 252.25032350, 87.96926},
    {0.72333566,  0.00677672, 3.39467605,  76.67984255,  131.60246718, 181.97909950, 224.70080},
    {1.00000261,  0.01671123, 0,           0,            102.93768193, 100.46457166, 365.25636},
    {1.52371034,  0.09339410, 1.84969142,  49.55953891,  -23.94362959, -4.55343205,  686.97985},
    {5.20288700,  0.04838624, 1.30439695,  100.47390909, 14.72847983,  34.39644051,  4332.589},
    {9.53667594,  0.05386179, 2.48599187,  113.66242448, 92.59887831,  49.95424423,  10759.22},
    {19.18916464, 0.04725744, 0.77263783,  74.01692503,  170.95427630, 313.23810451, 30685.4},
    {30.06992276, 0.00859048, 1.77004347,  131.78422574, 44.96476227,  -55.12002969, 60189.0},
    {39.48211675, 0.24882730, 17.14001206, 110.30393684, 224.06891629, 238.92903833, 90553.0},
    {0.00256955,  0.0549,     5.145,       125.045,      83.353,       218.316,      27.321662},
};
// clang-format on

es_rgb es_tint_of_colours(double b_v, double v_r) {
    /* The red and blue primaries lie about this far from V, on the way to R and B. */
    const double reach = 0.85, sun_v_r = 0.36;
    const double blue_excess = b_v - ES_SUN_B_V;
    /* Methane dims a yellow giant in R, at wavelengths past those of the red primary. */
    const double red_excess =
        blue_excess > 0 || isnan(v_r) ? fmax(0.6 * blue_excess, v_r - sun_v_r) : v_r - sun_v_r;
    const es_rgb tint = {pow(10, 0.4 * reach * red_excess), 1, pow(10, -0.4 * reach * blue_excess)};
    return es_rgb_with_luminance(tint, 1);
}

static es_orbit mean_orbit(const elements_row *row) {
    const double axis_m = row->axis * ES_AU_M, period_s = row->period * ES_DAY_S;
    const double turns = (row->mean_longitude - row->periapsis_longitude) / 360;
    return (es_orbit){
        .periapsis_m = axis_m * (1 - row->eccentricity),
        .eccentricity = row->eccentricity,
        .gm_m3_s2 = axis_m * es_square(ES_TAU * axis_m / period_s),
        .periapsis_time = es_instant_of_jd(ES_J2000_JD, -turns * row->period),
        .icrf_to_plane =
            es_orbit_plane(es_icrf_to_ecliptic(), row->node * ES_DEGREE, row->inclination * ES_DEGREE,
                           (row->periapsis_longitude - row->node) * ES_DEGREE),
    };
}

/* The analytic theories are heliocentric, so with no ephemeris the Sun stands at the system's barycentre. */
static es_motion motion_of(int index, int naif_id) {
    switch (index) {
    case ES_SUN: return (es_motion){.kind = ES_MOTION_AT_CENTRE, .centre = ES_ROOT, .naif_id = naif_id};
    case ES_EARTH: return (es_motion){.kind = ES_MOTION_EARTH_THEORY, .centre = ES_SUN, .naif_id = naif_id};
    case ES_LUNA: return (es_motion){.kind = ES_MOTION_LUNAR_THEORY, .centre = ES_EARTH, .naif_id = naif_id};
    default:
        return (es_motion){
            .kind = ES_MOTION_AT_CENTRE, .centre = es_barycentre_node(index), .naif_id = naif_id};
    }
}

/* NAIF numbers it as its planet. */
static es_barycentre barycentre_of(int planet) {
    const es_motion_kind kind = planet == ES_PLUTO ? ES_MOTION_CONIC : ES_MOTION_PLANET_THEORY;
    return (es_barycentre){{kind, ES_SUN, planet, .planet = planet}, mean_orbit(&elements[planet])};
}

static es_body body_of_row(int index) {
    const physical_row *row = &physical[index];
    es_body body = {
        .kind = index == ES_PLUTO ? ES_DWARF : ES_PLANET,
        .parent = ES_SUN,
        .radii_m = {row->equator_km * 1e3, row->equator_km * 1e3, row->pole_km * 1e3},
        .gm_m3_s2 = row->gm_km3_s2 * 1e9,
        .naif_id = 100 * index + 99,
        .surface = row->surface,
        .geometric_albedo = row->albedo,
        .tint = es_tint_of_colours(row->b_v, row->v_r),
        .absolute_vmag = row->vmag,
        .temperature_k = row->temperature_k,
        .air = row->air,
        .pressure_pa = row->pressure_pa,
    };
    es_format(body.name, sizeof body.name, "%s", row->name);
    if (index == ES_SUN) {
        body.kind = ES_STAR, body.parent = -1, body.naif_id = ES_NAIF_SUN;
        body.tint = es_star_rgb(ES_SUN_B_V);
    } else {
        body.orbit = mean_orbit(&elements[index]);
        es_format(body.path, sizeof body.path, index == ES_LUNA ? "3.1" : "%d", index);
    }
    if (index == ES_LUNA) body.kind = ES_MOON, body.parent = ES_EARTH, body.naif_id = ES_NAIF_MOON;
    body.motion = motion_of(index, body.naif_id);
    es_mean_spin(body.naif_id, &body.spin);
    return body;
}

static void set_rings(es_body *body, es_ring_kind rings, double inner_km, double outer_km) {
    body->rings = rings;
    body->ring_inner_m = inner_km * 1e3;
    body->ring_outer_m = outer_km * 1e3;
}

es_status es_solar_add_planets(es_solar *solar, es_error *error) {
    for (int index = 0; index < ES_COUNT(physical); index++)
        ES_TRY(es_solar_add(solar, body_of_row(index), error));
    for (int planet = ES_MERCURY; planet <= ES_PLUTO; planet++)
        solar->barycentres[planet] = barycentre_of(planet);
    es_body *bodies = solar->bodies;
    es_format(bodies[ES_SUN].designation, ES_NAME_TEXT, "Sol");
    es_format(bodies[ES_PLUTO].designation, ES_NAME_TEXT, "134340 Pluto");
    es_format(bodies[ES_LUNA].designation, ES_NAME_TEXT, "Luna");
    /* So that the Sun has ES_SUN_VMAG at 1 au exactly. */
    bodies[ES_SUN].absolute_vmag = ES_SUN_VMAG + 5 * log10(10 * ES_PARSEC_M / ES_AU_M);
    bodies[ES_EARTH].sea_share = 0.708;
    set_rings(&bodies[ES_SATURN], ES_RINGS_SATURN, 66900, 140612); /* the D ring to the F ring */
    set_rings(&bodies[ES_URANUS], ES_RINGS_URANUS, 41800, 51200);  /* ring 6 to epsilon */
    return ES_OK;
}
