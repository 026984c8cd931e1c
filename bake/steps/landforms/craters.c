/* Every named crater, as deep as it is published to be, as measured heights show it, or as its size implies.
 */
#include <string.h>

#include "base/random.h"
#include "model.h"

/* A fresh crater is `simple` times as deep as it is wide, from its rim, up to a diameter of `complex_km`.
 * Past that its depth grows as a power of its diameter. `kept` is the share of that which the usual named one
 * has left. */
typedef struct depth_law {
    int naif_id;
    double simple, complex_km, power, kept;
} depth_law;

// clang-format off
static const depth_law laws[] = {
    {199,     0.2,  3.1,  0.496, 0.75}, /* Pike 1988 */
    {299,     0.1,  5,    0.235, 1},    /* Herrick and Sharpton 2000 */
    {301,     0.2,  10.6, 0.301, 0.8},  /* Pike 1977 */
    {499,     0.16, 4.9,  0.49,  0.55}, /* Garvin and others 2003 */
    {502,     0.2,  2,    0.05,  1},    /* Europa, Ganymede and Callisto: Schenk 2002 */
    {503,     0.2,  2,    0.3,   0.9},
    {504,     0.2,  2,    0.3,   0.9},
    {601,     0.2,  20,   0.45,  0.7},  /* Saturn's moons: after White and others 2013 and 2017 */
    {602,     0.2,  5,    0.35,  0.8},
    {603,     0.2,  13,   0.4,   0.75},
    {604,     0.2,  8,    0.35,  0.75},
    {605,     0.2,  11,   0.4,   0.75},
    {606,     0.1,  4,    0.2,   0.9},  /* Neish and others 2013 */
    {608,     0.2,  12,   0.4,   0.75},
    {801,     0.2,  4,    0.3,   0.9},
    {901,     0.2,  9,    0.4,   0.8},  /* Charon and Pluto: after Robbins and others 2021 */
    {999,     0.2,  5,    0.4,   0.8},
    {2000001, 0.19, 9,    0.35,  0.8},  /* after Hiesinger and others 2016 */
    {2000004, 0.2,  40,   0.2,   0.8},  /* after Vincent and others 2014 */
};
/* Uranus's moons are taken to be like Saturn's. A small body's craters are all bowls. */
static const depth_law icy_law = {0, 0.2, 11, 0.4, 0.75}, small_law = {0, 0.18, 100, 1, 0.8};

/* From the rim to the floor; the share of the radius that the floor is flat to; the central peak's height. */
static const struct {
    int naif_id;
    const char *name;
    double depth_km, floor, peak_km;
} published[] = {
    {199,     "Rembrandt",    4,    0.7,  0},
    {199,     "Rachmaninoff", 4.8,  0.6,  0},
    {301,     "Tycho",        4.7,  0.5,  2.2},
    {301,     "Copernicus",   3.8,  0.6,  1},
    {301,     "Theophilus",   4.1,  0.55, 2.5},
    {301,     "Aristarchus",  3.1,  0.5,  0.3},
    {301,     "Linné",        0.55, 0.1,  0},
    {401,     "Stickney",     2,    0.1,  0},
    {499,     "Gale",         3.6,  0.75, 0},
    {499,     "Jezero",       0.9,  0.8,  0},
    {499,     "Gusev",        1.9,  0.8,  0},
    {499,     "Lyot",         3.4,  0.6,  1},
    {499,     "Korolev",      1,    0.7,  0}, /* to the top of its ice */
    {499,     "Endeavour",    0.3,  0.5,  0},
    {499,     "Victoria",     0.07, 0.4,  0},
    {601,     "Herschel",     11,   0.55, 6},
    {603,     "Odysseus",     9,    0.65, 3},
    {604,     "Evander",      3.5,  0.65, 2},
    {605,     "Tirawa",       5,    0.65, 2},
    {608,     "Engelier",     10,   0.65, 6},
    {608,     "Turgis",       12,   0.7,  4},
    {2000001, "Occator",      3.7,  0.7,  0},
    {2000001, "Kerwan",       5,    0.6,  0},
    {2000004, "Rheasilvia",   19,   0.6,  22},
    {2000004, "Veneneia",     12,   0.5,  0},
};
// clang-format on

static depth_law law_of(const model *world) {
    for (int i = 0; i < ES_COUNT(laws); i++)
        if (laws[i].naif_id == world->body->naif_id) return laws[i];
    return world->radius_m > 220e3 ? icy_law : small_law;
}

static double fresh_depth_m(const depth_law *law, double diameter_m) {
    return law->simple * diameter_m * fmin(1, pow(diameter_m / (1e3 * law->complex_km), law->power - 1));
}

/* In depths, with the rim a quarter of that over the plain (Pike 1977). A floor under 0.2 makes a bowl. */
static shape crater_shape(double floor, double peak, double fresh) {
    const double rim = 0.25, low = rim - 1, wall = 1 - floor, peak_out = peak > 0.8 ? 0.42 : 0.1 + 0.2 * peak;
    shape form = {.softness = es_mix(0.16, 0.025, fresh),
                  .wobble = 0.09,
                  .roughness = 0.3,
                  .calm = 2,
                  .knots = {{0, low + peak},
                            {0.2 * peak_out, low + 0.9 * peak},
                            {peak_out, low},
                            {floor, low + 0.02},
                            {floor + 0.35 * wall, low + 0.24},
                            {floor + 0.75 * wall, low + 0.6},
                            {1, rim},
                            {1.12, 0.6 * rim},
                            {1.35, 0.22 * rim},
                            {1.8, 0}}};
    if (floor >= 0.2) return form;
    return (shape){.softness = es_mix(0.25, 0.05, fresh),
                   .wobble = 0.05,
                   .roughness = 0.05,
                   .knots = {{0, low},
                             {0.2, low + 0.03},
                             {0.45, low + 0.22},
                             {0.75, low + 0.6},
                             {1, rim},
                             {1.15, 0.55 * rim},
                             {1.4, 0.18 * rim},
                             {1.8, 0}}};
}

static site site_of(const gazetteer_entry *entry, double depth_m) {
    return (site){entry->latitude_deg, entry->longitude_deg, entry->diameter_m / 2, depth_m};
}

/* Floors widen with size (Pike 1977). Steps of a tenth let craters share their profiles. */
static double usual_floor(const depth_law *law, double diameter_m) {
    const double complex = diameter_m / (1e3 * fmax(1.5 * law->complex_km, 6));
    return complex < 1 ? 0.1 : round(10 * fmin(0.7, 0.35 + 0.1 * log(complex))) / 10;
}

/* The floor that fits best tells a flooded crater from a young one, which has a peak. A poor fit is a ruin.
 */
static void add_measured_crater(model *world, const depth_law *law, const gazetteer_entry *entry) {
    const double fresh_m = fresh_depth_m(law, entry->diameter_m), usual = usual_floor(law, entry->diameter_m);
    double floor = usual;
    fit best = {0};
    for (int tenths = entry->diameter_m > 24e3 ? 4 : 8; tenths <= 8; tenths++) {
        const double trial = entry->diameter_m > 24e3 ? tenths / 10.0 : usual;
        const shape form = crater_shape(trial, 0, 1);
        const fit found = fit_to_measured(world, &form, site_of(entry, 0));
        if (found.explained >= best.explained) best = found, floor = trial;
    }
    const double trust = 1 / (1 + es_square(best.error_m / (0.3 * fresh_m)));
    const double depth_m =
        es_clamp(es_mix(law->kept * fresh_m, best.height_m, trust), 0.05 * fresh_m, 1.25 * fresh_m);
    const double fresh = es_mix(0.8, es_smoothstep(0.2, 0.85, best.explained), trust);
    const bool has_peak =
        entry->diameter_m > 24e3 && entry->diameter_m < 170e3 && depth_m > 0.8 * fresh_m && floor < 0.75;
    const shape form = crater_shape(floor, has_peak ? 0.3 : 0, fresh);
    model_add(world, &form, site_of(entry, depth_m * es_mix(0.6, 1, fresh)));
}

/* Its wear is not known, and is drawn by lot. */
static void add_usual_crater(model *world, const depth_law *law, const gazetteer_entry *entry) {
    es_random random = {.seed = es_hash_bytes(0, entry->name, strlen(entry->name))};
    const double fresh = es_random_between(&random, 0.45, 1);
    const double floor = usual_floor(law, entry->diameter_m), kept = law->kept * (0.3 + fresh);
    const bool worn_flat = world->body->naif_id == NAIF_MARS && fresh < 0.85 && floor > 0.2;
    const bool has_peak = floor > 0.35 && !worn_flat && entry->diameter_m < 30e3 * fmax(law->complex_km, 4);
    const shape form = crater_shape(worn_flat ? 0.7 : floor, has_peak ? 0.4 : 0, fresh);
    /* The largest on Mars are the oldest, and all but filled. */
    const double worn_m =
        world->body->naif_id == NAIF_MARS ? fmin(entry->diameter_m, 130e3) : entry->diameter_m;
    model_add(world, &form, site_of(entry, fmin(kept, 1) * fresh_depth_m(law, worn_m)));
}

static bool is_crater(const gazetteer_entry *entry) {
    if (strcmp(entry->type, "landing site name") != 0)
        return !strcmp(entry->type, "crater") || !strcmp(entry->type, "satellite feature");
    /* The Apollo crews' names carry no type. These small ones are the exceptions. */
    static const char others[] =
        "Statio Tranquillitatis, Statio Tianhe, Statio Tianchuan, Guang Han Gong, Terrace, Plain";
    return entry->diameter_m < 1500 && !strstr(others, entry->name);
}

void add_named_craters(model *world) {
    const depth_law law = law_of(world);
    for (int i = 0; i < ES_COUNT(published); i++) {
        if (published[i].naif_id != world->body->naif_id) continue;
        const shape form = crater_shape(published[i].floor, published[i].peak_km / published[i].depth_km, 1);
        model_add(world, &form, site_of(model_claim(world, published[i].name), 1e3 * published[i].depth_km));
    }
    world->header.complex_m = (float)(0.7e3 * law.complex_km); /* floors flatten at 1.4 times that diameter */
    int count = 0;
    for (int i = 0; i < world->named.count; i++) {
        const gazetteer_entry *entry = &world->named.entries[i];
        if (!is_crater(entry) || entry->diameter_m <= 0) continue;
        count++;
        if (!world->drawn[i])
            (world->measured.width ? add_measured_crater : add_usual_crater)(world, &law, entry);
    }
    /* The largest are named first, so a list is taken as whole down to its median. Those of the Moon and Mars
     * go on to craters that were named for other reasons, and keep the terrain's own limits. */
    const bool picked = world->body->naif_id == NAIF_MOON || world->body->naif_id == NAIF_MARS;
    for (int i = 0, passed = 0; i < world->named.count && count >= 2 && !picked && passed <= count / 2; i++)
        if (is_crater(&world->named.entries[i]))
            passed++, world->header.complete_m = (float)world->named.entries[i].diameter_m / 2;
}
