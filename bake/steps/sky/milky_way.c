/* Axel Mellinger's panorama, as Stellarium ships it, put into real units. Its codes are linear in light, but
 * the high-latitude sky was subtracted and its colour was exaggerated. */
#include <stdio.h>
#include <stdlib.h>

#include <erfa.h>

#include "astro/catalogue/diffuse_sky.h"
#include "astro/stars/starlight.h"
#include "base/random.h"
#include "sky.h"

/* Pioneer 10's sky without zodiacal light or stars brighter than V = 6.5, in S10 at 440 and 640 nm, by
 * galactic longitude and latitude (Leinert et al. 1998, tables 35 and 36, as commonly transcribed). */
static const struct {
    double l_deg, b_deg, blue, red;
} pioneer[] = {
    {0, -4, 569, 1306}, {0, 0, 290, 593},   {0, -8, 484, 801},   {10, -4, 371, 734}, {30, 0, 100, 258},
    {30, -4, 172, 395}, {70, 4, 342, 488},  {100, -4, 326, 394}, {140, 0, 132, 197}, {180, 0, 180, 219},
    {240, 0, 312, 355}, {290, 0, 631, 760}, {330, -4, 467, 736}, {90, 12, 160, 206}, {90, 20, 94, 113},
    {90, 30, 66, 78},   {90, -50, 43, 59},  {90, 80, 32, 38},    {270, -80, 29, 37},
};
static const double pioneer_beam_sigma_deg = 0.8;

typedef struct panorama {
    plane red, brightness, blue;
} panorama;

/* Both are sums of three terms, whose weights are fitted to Pioneer's figures. */
typedef struct calibration {
    es_vec3 light, reddening;
} calibration;

static es_vec3 from_galactic(double l_deg, double b_deg) {
    double right_ascension, declination;
    eraG2icrs(l_deg * ES_DEGREE, b_deg * ES_DEGREE, &right_ascension, &declination);
    return es_direction(right_ascension, declination);
}

static int compare_floats(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

float quantile(float *values, int count, double share) {
    qsort(values, count, sizeof *values, compare_floats);
    return values[(int)(share * (count - 1) + 0.5)];
}

/* What is left of single stars would be drawn twice, and as blots. A texel may be only a little brighter than
 * its surroundings, which are found by leaving such peaks out of a blur. */
static plane without_specks(plane codes) {
    for (int round = 0; round < 3; round++) {
        const plane around = plane_blurred(&codes, 1.6);
        for (int at = 0; at < SKY_WIDTH * SKY_HEIGHT; at++)
            codes.values[at] = fminf(codes.values[at], around.values[at] * 1.2f + 0.7f);
        free(around.values);
    }
    return codes;
}

/* The picture's right ascension falls from 90 degrees at its left edge. */
static panorama read_panorama(void) {
    const image picture = image_read("stellarium-data/textures/milkyway.png", 3);
    if (picture.width != SKY_WIDTH || picture.height != SKY_HEIGHT)
        bake_fail("milkyway.png has changed size");
    panorama read = {plane_new(SKY_WIDTH, SKY_HEIGHT), plane_new(SKY_WIDTH, SKY_HEIGHT),
                     plane_new(SKY_WIDTH, SKY_HEIGHT)};
    for (int y = 0; y < SKY_HEIGHT; y++)
        for (int x = 0; x < SKY_WIDTH; x++) {
            const uint8_t *codes = image_at(&picture, (SKY_WIDTH * 7 / 4 - 1 - x) % SKY_WIDTH, y);
            *plane_at(&read.red, x, y) = codes[0];
            *plane_at(&read.brightness, x, y) = es_luminance((es_rgb){codes[0], codes[1], codes[2]});
            *plane_at(&read.blue, x, y) = codes[2];
        }
    return (panorama){without_specks(read.red), without_specks(read.brightness), without_specks(read.blue)};
}

static panorama blurred(const panorama *sharp, double sigma) {
    return (panorama){plane_blurred(&sharp->red, sigma), plane_blurred(&sharp->brightness, sigma),
                      plane_blurred(&sharp->blue, sigma)};
}

/* The picture, and a floor that rises smoothly from the galactic poles. */
static es_vec3 light_terms(double code, double sin_latitude) {
    return (es_vec3){code, 1, 1 - es_square(sin_latitude)};
}

/* Where the picture is nearly black its colour means nothing, and the constant term takes over. */
static es_vec3 reddening_terms(double red, double brightness, double blue) {
    const double trust = brightness / (brightness + 15);
    return (es_vec3){trust * log((red + 6) / (blue + 6)), 1, trust};
}

static void add_equation(es_mat3 *normal, es_vec3 *right, es_vec3 terms, double value) {
    const double each[3] = {terms.x, terms.y, terms.z};
    for (int row = 0; row < 3; row++) normal->row[row] = es_add_scaled(normal->row[row], terms, each[row]);
    *right = es_add_scaled(*right, terms, value);
}

static es_vec3 solve(es_mat3 m, es_vec3 right) {
    const es_mat3 adjugate = {
        {es_cross(m.row[1], m.row[2]), es_cross(m.row[2], m.row[0]), es_cross(m.row[0], m.row[1])}};
    return es_scale(es_apply(adjugate, right), 1 / es_dot(m.row[0], adjugate.row[0]));
}

static calibration fit(const panorama *sharp) {
    const panorama seen = blurred(sharp, pioneer_beam_sigma_deg * SKY_HEIGHT / 180);
    const double s10_cd_m2 = es_lux_of_vmag(10) / es_square(ES_DEGREE);
    es_mat3 light = {0}, reddening = {0};
    calibration sums = {0};
    for (int index = 0; index < ES_COUNT(pioneer); index++) {
        const es_vec3 toward = from_galactic(pioneer[index].l_deg, pioneer[index].b_deg);
        const double code = sky_sample(&seen.brightness, toward),
                     ratio = pioneer[index].red / pioneer[index].blue;
        const double cd_m2 = s10_cd_m2 * pioneer[index].blue * pow(ratio, (550.0 - 440) / (640 - 440));
        const es_vec3 terms = light_terms(code, sin(pioneer[index].b_deg * ES_DEGREE));
        add_equation(&light, &sums.light, es_scale(terms, 1 / cd_m2), 1);
        add_equation(&reddening, &sums.reddening,
                     reddening_terms(sky_sample(&seen.red, toward), code, sky_sample(&seen.blue, toward)),
                     log(ratio));
    }
    return (calibration){solve(light, sums.light), solve(reddening, sums.reddening)};
}

/* Faint parts are mostly the picture's noise, and get the smoother version. */
static plane calibrated_light(const plane *codes, es_vec3 weights) {
    const plane soft = plane_blurred(codes, 1.5), light = plane_new(SKY_WIDTH, SKY_HEIGHT);
    const es_vec3 pole = from_galactic(0, 90);
    for (int y = 0; y < SKY_HEIGHT; y++)
        for (int x = 0; x < SKY_WIDTH; x++) {
            const double smooth = *plane_at(&soft, x, y);
            const double code = es_mix(smooth, *plane_at(codes, x, y), es_smoothstep(0, 30, smooth));
            const es_vec3 toward = es_direction(column_longitude(x, SKY_WIDTH), row_latitude(y, SKY_HEIGHT));
            *plane_at(&light, x, y) = es_dot(weights, light_terms(code, es_dot(toward, pole)));
        }
    return light;
}

/* Never below the surrounding sky, or a picture brighter than the panorama would sit in a hole. */
static void take_out_deep_sky(const plane *light, const plane *deep_sky) {
    const plane spread = plane_blurred(deep_sky, 1.2), clear = plane_new(SKY_WIDTH, SKY_HEIGHT);
    const plane clear_light = plane_new(SKY_WIDTH, SKY_HEIGHT);
    for (int at = 0; at < SKY_WIDTH * SKY_HEIGHT; at++) {
        clear.values[at] = 1 / (1 + 1e4 * es_square(spread.values[at] / light->values[at]));
        clear_light.values[at] = clear.values[at] * light->values[at];
    }
    const plane weight = plane_blurred(&clear, 4), sum = plane_blurred(&clear_light, 4);
    for (int at = 0; at < SKY_WIDTH * SKY_HEIGHT; at++)
        light->values[at] = fmaxf(light->values[at] - spread.values[at],
                                  fminf(light->values[at], sum.values[at] / weight.values[at]));
}

/* As a share of the light nearby, which keeps dark lanes from going negative. */
static void take_out_stars(const plane *light, const plane *star_glow) {
    const plane coarse = plane_resized(light, star_glow->width, star_glow->height);
    const plane kept = plane_blurred(&coarse, STAR_GLOW_BLUR);
    for (int at = 0; at < kept.width * kept.height; at++)
        kept.values[at] = fmaxf(1 - star_glow->values[at] / kept.values[at], 0.2f);
    const plane fine = plane_resized(&kept, SKY_WIDTH, SKY_HEIGHT);
    for (int at = 0; at < SKY_WIDTH * SKY_HEIGHT; at++) light->values[at] *= fine.values[at];
}

/* S10 units are solar, and B - V spans 0.65 of the magnitudes between Pioneer's two bands. */
static es_rgb starlight(double log_red_over_blue) {
    return es_star_rgb(ES_SUN_B_V + 0.65 * 2.5 / M_LN10 * log_red_over_blue);
}

/* Rounds up or down by chance, so that smooth gradients have no contours. */
static uint8_t dithered(double value, es_random *random) {
    return rounded_code(value + es_random_between(random, -0.5, 0.5));
}

static void write_level(int level, const plane *light, const plane *reddening) {
    const int width = 512 << level, height = width / 2;
    const plane luminance = width == SKY_WIDTH ? *light : plane_resized(light, width, height);
    const plane colour = plane_resized(reddening, width / 2, height / 2);
    const image stored = image_new(width, height * 3 / 2, 1);
    es_random random = {.seed = 1};
    for (int at = 0; at < width * height; at++) {
        const double stops = log2(fmax(luminance.values[at] / ES_MILKY_WAY_DIMMEST_CD_M2, 1));
        stored.codes[at] = dithered(stops * ES_MILKY_WAY_CODES_PER_STOP, &random);
    }
    uint8_t *tints = image_at(&stored, 0, height);
    for (int at = 0; at < colour.width * colour.height; at++) {
        const es_rgb tint = es_rgb_scale(starlight(colour.values[at]), ES_MILKY_WAY_CODES_PER_TINT);
        *tints++ = rounded_code(tint.r);
        *tints++ = rounded_code(tint.b);
    }
    char name[ES_PACK_NAME_TEXT];
    snprintf(name, sizeof name, ES_MILKY_WAY_NAME, level);
    bake_write(name, level ? BAKE_LATER : BAKE_CORE, stored.codes, (size_t)stored.width * stored.height);
}

void bake_milky_way(const plane *star_glow, const plane *deep_sky) {
    const panorama picture = read_panorama(), soft = blurred(&picture, 2);
    const calibration weights = fit(&picture);
    const plane light = calibrated_light(&picture.brightness, weights.light);
    take_out_deep_sky(&light, deep_sky);
    take_out_stars(&light, star_glow);
    const plane reddening = plane_new(SKY_WIDTH, SKY_HEIGHT);
    for (int at = 0; at < SKY_WIDTH * SKY_HEIGHT; at++)
        reddening.values[at] =
            es_dot(weights.reddening,
                   reddening_terms(soft.red.values[at], soft.brightness.values[at], soft.blue.values[at]));
    for (int level = 0; level < ES_MILKY_WAY_LEVELS; level++) write_level(level, &light, &reddening);
}
