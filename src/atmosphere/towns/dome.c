#include "atmosphere/towns/dome.h"

#include <stdlib.h>
#include <string.h>

#include "atmosphere/column.h"
#include "atmosphere/radiance.h"
#include "base/parallel.h"

enum { KINDS = ES_FOG + 1, MOST_STEPS = 56, TURNS = 13, HALF_TURN = ES_TOWN_SECTORS / 2 };

#define FIRST_STEP_M 60.0
#define STEP_RATIO 1.18
#define GLOWING_M 40e3 /* higher air scatters under 1% */
#define CELL_BLUR 0.07 /* of a cell's distance: it is not a point */

/* What particles scatter goes on nearly as it was, so on the way from a town only this much of their depth
 * counts. It stands in for scattering more than once. */
static const double HINDRANCE[KINDS] = {[ES_GAS] = 0.7, [ES_AEROSOL] = 0.5, [ES_FOG] = 0.2};

/* Garstang's: the ground reflects 15% of what falls on it, and some light leaves the lamps upward, mostly
 * at a slant. Houses and trees stop most of what is nearly level (Luginbuhl et al. 2009). */
double es_town_intensity(double zenith_cos) {
    const double reflected = 0.15 * 0.92, direct = 0.08, angle = acos(es_clamp(zenith_cos, 0, 1));
    const double unblocked = es_mix(0.3, 1, es_smoothstep(0, 0.35, zenith_cos)), direct_left = 0.68;
    return (2 * reflected * fmax(zenith_cos, 0) + 0.554 * direct * unblocked * es_square(angle * angle)) /
           (ES_TAU * (reflected + direct * direct_left));
}

/* One stretch of a ray. */
typedef struct step {
    double out_m, up_m;      /* along the ground and above it */
    double rise;             /* the ray's sine there */
    es_rgb scattered[KINDS]; /* the share of lamplight that it scatters and that reaches the eye */
    es_rgb hindrance;        /* optical depth a metre, as a mean from the ground to there */
} step;

typedef struct ray {
    int count;
    step steps[MOST_STEPS];
    es_rgb lost;
} ray;

static es_rgb rgb_exp(es_rgb depth, double factor) {
    return (es_rgb){expf((float)(depth.r * factor)), expf((float)(depth.g * factor)),
                    expf((float)(depth.b * factor))};
}

static double span_of(const es_medium *medium, const es_town_eye *eye, double sine) {
    const double tangent_m = es_tangent_height(medium, eye->height_m, sine),
                 start_m = (medium->radius_m + eye->height_m) * sine;
    if (sine < 0 && tangent_m < eye->ground_m - 0.01)
        return fmax(-start_m - es_half_chord(medium, tangent_m, eye->ground_m), 1);
    return es_half_chord(medium, tangent_m, fmax(eye->height_m, eye->ground_m) + GLOWING_M) - start_m;
}

static void trace(ray *traced, const es_medium *medium, const es_town_eye *eye, double altitude) {
    const double sine = sin(altitude), span_m = span_of(medium, eye, sine),
                 eye_m = medium->radius_m + eye->height_m;
    const es_columns on_ground = es_density(medium, eye->ground_m);
    const es_rgb lamp = es_spectrum_rgb(es_lamp_spectrum());
    /* A ray from aloft meets the thick air at its end, so its steps are even. */
    const bool even = sine < 0 && eye->height_m - eye->ground_m > 2 * medium->scale_m[ES_AEROSOL];
    es_rgb through = es_grey(1);
    double from_m = 0;
    for (traced->count = 0; traced->count < MOST_STEPS && from_m < span_m; traced->count++) {
        const double to_m = fmin(span_m, even ? from_m + span_m / (MOST_STEPS - 1)
                                              : fmax(from_m + FIRST_STEP_M, from_m * STEP_RATIO));
        const double middle_m = (from_m + to_m) / 2,
                     height_m = es_height_along(medium, eye->height_m, sine, middle_m);
        const es_columns density = es_density(medium, fmax(height_m, eye->ground_m));
        step *s = &traced->steps[traced->count];
        *s = (step){.out_m = medium->radius_m * atan2(middle_m * cos(altitude), eye_m + middle_m * sine),
                    .up_m = fmax(height_m - eye->ground_m, 1),
                    .rise = (eye_m * sine + middle_m) / (medium->radius_m + height_m)};
        es_rgb depth = {0};
        for (int kind = 0; kind < KINDS; kind++) {
            const es_rgb extinction = es_spectrum_rgb(medium->extinction[kind]);
            const double scales = s->up_m / medium->scale_m[kind];
            depth = es_rgb_add(depth, es_rgb_scale(extinction, density.of[kind] * (to_m - from_m)));
            s->hindrance =
                es_rgb_add(s->hindrance, es_rgb_scale(extinction, HINDRANCE[kind] * on_ground.of[kind] *
                                                                      -expm1(-scales) / scales));
        }
        const es_rgb arriving = es_rgb_mul(lamp, es_rgb_mul(through, rgb_exp(depth, -0.5)));
        for (int kind = 0; kind < KINDS; kind++)
            s->scattered[kind] = es_rgb_scale(es_rgb_mul(arriving, es_spectrum_rgb(medium->scattering[kind])),
                                              density.of[kind] * (to_m - from_m));
        through = es_rgb_mul(through, rgb_exp(depth, -1));
        from_m = to_m;
    }
    traced->lost = es_rgb_add(es_grey(1 + 1e-9), es_rgb_scale(through, -1));
}

/* Cornette and Shanks's, as es_phase has it, for one wavelength. */
static double phase(double g, double cosine) {
    const double base = 1 + g * g - 2 * g * cosine;
    return 3 * (1 + cosine * cosine) * (1 - g * g) / (8 * ES_PI * (2 + g * g) * base * sqrt(base));
}

/* The ray's cd/m2 for each lumen of a cell that is `turn` from it in azimuth. */
static es_rgb response(const ray *traced, const es_medium *medium, double distance_m, double turn) {
    enum { GREEN = 3 };
    const double ahead_m = distance_m * cos(turn), aside_m2 = es_square(distance_m * sin(turn));
    es_rgb sum = {0};
    for (const step *s = traced->steps; s < traced->steps + traced->count; s++) {
        const double level_m2 = es_square(s->out_m - ahead_m) + aside_m2,
                     drop_m = level_m2 / (2 * medium->radius_m);
        const double range_m = sqrt(level_m2 + es_square(s->up_m) + es_square(CELL_BLUR * distance_m));
        const double lit = es_smoothstep(0.5 * drop_m, 1.5 * drop_m + 1e-9, s->up_m);
        if (lit == 0) continue;
        const double toward_eye =
            ((ahead_m - s->out_m) * sqrt(fmax(1 - s->rise * s->rise, 0)) - (s->up_m + drop_m) * s->rise) /
            range_m;
        es_rgb scattered = {0};
        for (int kind = 0; kind < (medium->fog_depth > 0 ? KINDS : ES_FOG); kind++)
            scattered = es_rgb_add(
                scattered, es_rgb_scale(s->scattered[kind],
                                        phase(medium->anisotropy[kind].band[GREEN], fmin(toward_eye, 1))));
        const double lux = lit * es_town_intensity((s->up_m - drop_m) / range_m) / (range_m * range_m);
        sum = es_rgb_add(sum, es_rgb_scale(es_rgb_mul(scattered, rgb_exp(s->hindrance, -range_m)), lux));
    }
    return sum;
}

static double lumens_in(const es_town_rings *rings, int ring) {
    double sum = 0;
    for (int sector = 0; sector < ES_TOWN_SECTORS; sector++) sum += rings->lumens[ring][sector];
    return sum;
}

es_rgb es_town_zenith(const es_town_rings *rings, const es_medium *medium, const es_town_eye *eye) {
    ray upward;
    es_rgb sum = {0};
    trace(&upward, medium, eye, ES_PI / 2);
    for (int ring = 0; ring < ES_TOWN_RINGS; ring++)
        sum = es_rgb_add(sum, es_rgb_scale(response(&upward, medium, es_ring_distance_m(ring), 0),
                                           lumens_in(rings, ring)));
    return sum;
}

/* The response at each sector's turn, from a few that are closest straight ahead. Its fourth root is smooth.
 */
static void respond_all_round(const ray *traced, const es_medium *medium, int ring,
                              float all[HALF_TURN + 1][4]) {
    float roots[TURNS + 1][3] = {0};
    for (int i = 0; i < TURNS; i++) {
        const double share = i / (TURNS - 1.0);
        const es_rgb one = response(traced, medium, es_ring_distance_m(ring), ES_PI * share * share);
        roots[i][0] = (float)sqrt(sqrt(one.r / traced->lost.r));
        roots[i][1] = (float)sqrt(sqrt(one.g / traced->lost.g));
        roots[i][2] = (float)sqrt(sqrt(one.b / traced->lost.b));
    }
    for (int turn = 0; turn <= HALF_TURN; turn++) {
        const double place = sqrt((double)turn / HALF_TURN) * (TURNS - 1);
        const int below = (int)place;
        for (int c = 0; c < 3; c++)
            all[turn][c] =
                (float)es_square(es_square(es_mix(roots[below][c], roots[below + 1][c], place - below)));
        all[turn][3] = 0;
    }
}

static double altitude_of_row(double horizon, double row) {
    return row < ES_DOME_BELOW ? es_mix(horizon, -ES_PI / 2, es_square(1 - row / ES_DOME_BELOW))
                               : es_mix(horizon, ES_PI / 2, es_square((row - ES_DOME_BELOW) / ES_DOME_ABOVE));
}

typedef struct filling {
    es_town_dome *dome;
    const es_town_rings *rings;
    const es_medium *medium;
    const es_town_eye *eye;
    int first_row;
} filling;

static void fill_row(void *context, int index) {
    const filling *f = context;
    const int row = f->first_row + index;
    ray traced;
    float half[HALF_TURN + 1][4], twice[2 * ES_TOWN_SECTORS][4], sum[4 * ES_TOWN_SECTORS] = {0};
    trace(&traced, f->medium, f->eye, altitude_of_row(f->dome->horizon, row));
    for (int ring = 0; ring < ES_TOWN_RINGS; ring++) {
        if (lumens_in(f->rings, ring) == 0) continue;
        respond_all_round(&traced, f->medium, ring, half);
        for (int turn = 0; turn < 2 * ES_TOWN_SECTORS; turn++)
            memcpy(twice[turn], half[HALF_TURN - abs(turn % ES_TOWN_SECTORS - HALF_TURN)], sizeof *twice);
        for (int sector = 0; sector < ES_TOWN_SECTORS; sector++) {
            const float lumens = f->rings->lumens[ring][sector];
            const float *turned = (const float *)twice + (size_t)4 * (ES_TOWN_SECTORS - sector);
            if (lumens == 0) continue;
            for (int i = 0; i < 4 * ES_TOWN_SECTORS; i++) sum[i] += lumens * turned[i];
        }
    }
    memcpy(f->dome->endless[row], sum, sizeof sum);
    f->dome->lost[row] = traced.lost;
}

static es_rgb radiance_at(const es_town_dome *dome, int row, int sector) {
    const float *endless = dome->endless[row][sector % ES_TOWN_SECTORS];
    return es_rgb_mul((es_rgb){endless[0], endless[1], endless[2]}, dome->lost[row]);
}

static es_rgb level_lux_of(const es_town_dome *dome) {
    es_rgb sum = {0};
    for (int row = ES_DOME_BELOW; row < ES_DOME_ROWS; row++) {
        const double low = fmax(altitude_of_row(dome->horizon, row - 0.5), 0),
                     high = es_clamp(altitude_of_row(dome->horizon, row + 0.5), 0, ES_PI / 2);
        const double weight = ES_PI * (es_square(sin(high)) - es_square(sin(low))) / ES_TOWN_SECTORS;
        for (int sector = 0; sector < ES_TOWN_SECTORS; sector++)
            sum = es_rgb_add(sum, es_rgb_scale(radiance_at(dome, row, sector), weight));
    }
    return sum;
}

/* What an eye near the ground sees below its horizon is farther off and lower down than level ground would
 * be, so that haze takes the horizon's light. */
void es_town_dome_fill(es_town_dome *dome, const es_town_rings *rings, const es_medium *medium,
                       const es_town_eye *eye) {
    const double aloft = es_smoothstep(100, 1000, eye->height_m - eye->ground_m);
    filling f = {dome, rings, medium, eye, aloft > 0 ? 0 : ES_DOME_BELOW};
    memset(dome, 0, sizeof *dome);
    dome->horizon = -acos(fmin(1, (medium->radius_m + eye->ground_m) / (medium->radius_m + eye->height_m)));
    es_parallel_for(ES_DOME_ROWS - f.first_row, fill_row, &f);
    for (int row = 0; row < ES_DOME_BELOW; row++)
        for (int sector = 0; sector < ES_TOWN_SECTORS; sector++)
            for (int c = 0; c < 3; c++)
                dome->endless[row][sector][c] = (float)es_mix(dome->endless[ES_DOME_BELOW][sector][c],
                                                              dome->endless[row][sector][c], aloft);
    dome->level_lux = level_lux_of(dome);
}

es_rgb es_town_dome_radiance(const es_town_dome *dome, es_vec3 direction) {
    const double over = fmax(asin(es_clamp(direction.z, -1, 1)) - dome->horizon, 0);
    const double row = fmin(ES_DOME_BELOW + ES_DOME_ABOVE * sqrt(over / (ES_PI / 2 - dome->horizon)),
                            ES_DOME_ROWS - 1.000001),
                 sector = (atan2(direction.x, direction.y) / ES_TAU + 1) * ES_TOWN_SECTORS;
    const int low = (int)row, left = (int)sector;
    return es_rgb_mix(
        es_rgb_mix(radiance_at(dome, low, left), radiance_at(dome, low, left + 1), sector - left),
        es_rgb_mix(radiance_at(dome, low + 1, left), radiance_at(dome, low + 1, left + 1), sector - left),
        row - low);
}
