/* Ring profiles. Radii, widths and optical depths are as commonly published from Voyager's and Cassini's
 * occultations; Stellarium's strip adds Saturn's finer structure. */
#include <stdio.h>

#include "base/colour.h"
#include "base/random.h"
#include "base/vector.h"
#include "raster.h"
#include "terrain/maps.h"

typedef struct band {
    double inner_km, outer_km, optical_depth;
} band;

static const band saturn_zones[] = {
    {74490, 90600, 0.10},   /* C */
    {90600, 91980, 0.19},   /* its outer ramp */
    {91980, 99000, 1.1},    /* B1 */
    {99000, 104500, 2.0},   /* B2 */
    {104500, 110000, 3.6},  /* B3 */
    {110000, 117570, 2.7},  /* B4 and B5 */
    {117570, 120900, 0.10}, /* the Cassini Division */
    {120900, 122050, 0.22}, /* its outer ramp */
    {122050, 125000, 0.9},  /* inner A */
    {125000, 136770, 0.55}, /* A */
};

/* These replace the zones where they lie. */
static const band saturn_details[] = {
    {77750, 77925, 0},     /* Colombo gap */
    {87340, 87610, 0},     /* Maxwell gap */
    {87480, 87540, 1},     /* its ringlet */
    {88690, 88725, 0},     /* Bond gap */
    {90200, 90220, 0},     /* Dawes gap */
    {117570, 117930, 0},   /* Huygens gap */
    {118185, 118285, 0},   /* Herschel gap */
    {119845, 120085, 0},   /* Laplace gap */
    {133425, 133745, 0},   /* Encke gap */
    {136487, 136522, 0},   /* Keeler gap */
    {140195, 140245, 0.2}, /* F */
};

static const band uranus_rings[] = {
    {41836, 41838, 0.3}, {42233, 42235, 0.5}, {42569, 42572, 0.3}, {44714, 44722, 0.4}, {45657, 45665, 0.3},
    {47175, 47177, 0.4}, {47625, 47629, 1.5}, {48297, 48303, 0.5}, {50023, 50025, 0.1}, {51120, 51178, 1.2},
};

static const double strip_inner_km = 74510, strip_outer_km = 140390;

/* In the strip's own scale. It is read only well inside a zone, where its soft edges do not reach. */
static double strip_depth(const plane *strip, const band *zone, double radius_km) {
    const double step_km = (strip_outer_km - strip_inner_km) / strip->width;
    const double inside_km =
        es_clamp(radius_km, zone->inner_km + 1.5 * step_km, zone->outer_km - 1.5 * step_km);
    return plane_sample(strip, (inside_km - strip_inner_km) / step_km - 0.5, 0);
}

static plane read_strip(void) {
    const image picture = image_read("stellarium-data/textures/saturn_rings_radial.png", 4);
    const plane strip = plane_new(picture.width, 1);
    for (int x = 1; x < strip.width; x++) {
        const int alpha = image_at(&picture, x, 0)[3];
        strip.values[x] = alpha > 8 ? -log(1 - alpha / 255.0) : strip.values[x - 1]; /* gaps come later */
    }
    return strip;
}

/* Depths are worked out at every kilometre, and then averaged. */
enum { MOST_KM = 141000 };

static void paint(float *depths, const band *bands, int count) {
    for (const band *each = bands; each < bands + count; each++)
        for (int km = (int)each->inner_km; km < each->outer_km; km++) depths[km] = each->optical_depth;
}

static void paint_zone(float *depths, const band *zone, const plane *strip) {
    double mean = 0;
    for (int km = (int)zone->inner_km; km < zone->outer_km; km++)
        mean += strip_depth(strip, zone, km) / (zone->outer_km - zone->inner_km);
    for (int km = (int)zone->inner_km; km < zone->outer_km; km++)
        depths[km] = zone->optical_depth * strip_depth(strip, zone, km) / mean;
}

/* Ringlets of every width from 2,000 km down, with a deviation near 1. They are projected. */
static double ringlets_at(int seed, double km) {
    double sum = 0;
    for (int octave = 0; octave < 7; octave++) {
        const double place = ldexp(km / 2000, octave), cell = floor(place);
        es_random random = {es_hash(seed, octave), (uint64_t)cell};
        const double inner = es_random_between(&random, -1, 1), outer = es_random_between(&random, -1, 1);
        sum += es_mix(inner, outer, es_smoothstep(0.25, 0.75, place - cell));
    }
    return 0.7 * sum;
}

/* Thin regions are the more polluted, so their particles are darker and greyer than those of thick ones. */
static void write_profile(int naif_id, const float *depths, double inner_km, double outer_km, es_rgb thin,
                          es_rgb thick) {
    static es_ring_profile profile;
    profile.inner_m = inner_km * 1e3;
    profile.outer_m = outer_km * 1e3;
    for (int index = 0; index < ES_RING_SAMPLES; index++) {
        const int first = (int)es_mix(inner_km, outer_km, (double)index / ES_RING_SAMPLES);
        const int end = (int)es_mix(inner_km, outer_km, (index + 1.0) / ES_RING_SAMPLES);
        double passed = 0;
        for (int km = first; km < end; km++) passed += expf(-depths[km]);
        /* Cassini found the B ring the most banded, and the outer A ring nearly smooth. */
        const double banded = naif_id == 699 ? es_mix(1, 0.3, es_smoothstep(118e3, 126e3, first)) : 0;
        const double depth = log((end - first) / passed) * exp(0.16 * banded * ringlets_at(1, first));
        const es_rgb albedo = es_rgb_scale(es_rgb_mix(thin, thick, 1 - exp(-1.6 * depth)),
                                           1 + 0.1 * banded * ringlets_at(2, first));
        profile.samples[index] = (es_ring_sample){{albedo.r, albedo.g, albedo.b}, depth};
    }
    char name[ES_PACK_NAME_TEXT];
    snprintf(name, sizeof name, ES_RINGS_NAME, naif_id);
    bake_write(name, BAKE_LATER, &profile, sizeof profile);
}

void bake_step(void) {
    static float saturn[MOST_KM], uranus[MOST_KM];
    const plane strip = read_strip();
    for (int index = 0; index < ES_COUNT(saturn_zones); index++)
        paint_zone(saturn, &saturn_zones[index], &strip);
    paint(saturn, saturn_details, ES_COUNT(saturn_details));
    write_profile(699, saturn, 74400, 140400, (es_rgb){0.15, 0.15, 0.145}, (es_rgb){0.64, 0.555, 0.4});
    paint(uranus, uranus_rings, ES_COUNT(uranus_rings));
    write_profile(799, uranus, 41700, 51300, es_grey(0.03), es_grey(0.03));
}
