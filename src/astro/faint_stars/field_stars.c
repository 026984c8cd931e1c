/* Stars from V 12 to 18, as a pure function of the seed and their cell. Each band of magnitude holds a share
 * of the Milky Way's light, so they crowd in its star clouds and thin out in its dust lanes. */
#include "astro/catalogue/diffuse_sky.h"
#include "astro/catalogue/id.h"
#include "astro/faint_stars/sweep.h"
#include "base/random.h"

/* B-V runs from the halo's turn-off stars, which are the bluest that are common, to a thin tail of red
 * dwarfs. Dust reddens the plane. Chosen by eye against survey photographs. */
static const double BLUEST_B_V = 0.35, BODY_B_V = 0.5, TAIL_B_V = 0.75, PLANE_REDDENING = 0.3;
static const double DUST_SINE = 0.15; /* of the latitude where the reddening has halved */

typedef struct field {
    const es_field_model *model;
    es_star_batch *batch;
    double cd_m2[UINT8_MAX + 1];
    double brightest_lux[ES_FAINT_BANDS], sines[ES_SHARE_LATITUDES];
} field;

typedef struct field_cell {
    es_sky_square square;
    double corners[2][2]; /* the Milky Way, over the greatest of the four */
    double reddening;
} field_cell;

static double share_at(const field *sky, int band, double sine) {
    const float *shares = sky->model->shares[band];
    double share = shares[0];
    for (int at = 1; at < ES_SHARE_LATITUDES; at++)
        share += (shares[at] - shares[at - 1]) *
                 es_clamp((sine - sky->sines[at - 1]) / (sky->sines[at] - sky->sines[at - 1]), 0, 1);
    return share;
}

/* Takes `count` of the low bits, as a number from 0 to 1. */
static double take_bits(uint64_t *bits, int count) {
    const uint64_t span = (uint64_t)1 << count, taken = *bits & (span - 1);
    *bits >>= count;
    return ((double)taken + 0.5) / (double)span;
}

/* A Poisson process from the brightest down, so that a limit only cuts it short. It is thinned to follow the
 * light within the cell. */
static void offer_band(const field *sky, const field_cell *cell, double brightest_lux, double expected,
                       es_random random) {
    es_star_batch *batch = sky->batch;
    for (double arrived = 0;;) {
        arrived -= log(es_random_between(&random, 1, 0));
        const double lux = brightest_lux / (1 + (ES_BAND_RATIO - 1) * arrived / expected);
        if (!(arrived < expected && lux > batch->least_lux)) return;
        uint64_t bits = es_hash(random.seed, random.drawn++);
        const double x = take_bits(&bits, 21), y = take_bits(&bits, 21);
        const double light = es_mix(es_mix(cell->corners[0][0], cell->corners[0][1], x),
                                    es_mix(cell->corners[1][0], cell->corners[1][1], x), y);
        if (take_bits(&bits, 10) > light) continue;
        const double redness = take_bits(&bits, 12);
        const double b_v =
            BLUEST_B_V + cell->reddening + BODY_B_V * redness + TAIL_B_V * es_square(es_square(redness));
        es_star_batch_offer(batch, es_unit(es_sky_square_point(&cell->square, x, y)), lux,
                            &batch->colours[es_code_of_b_v(b_v)], es_id_of(ES_ID_FIELD_STAR, 0));
    }
}

static void offer_cell(void *user, es_sky_cell place) {
    const field *sky = user;
    field_cell cell = {.square = es_sky_square_of(place)};
    double most_cd_m2 = 0;
    for (int y = 0; y < 2; y++)
        for (int x = 0; x < 2; x++) {
            cell.corners[y][x] = sky->cd_m2[sky->model->milky_way[place.face][place.y + y][place.x + x]];
            most_cd_m2 = fmax(most_cd_m2, cell.corners[y][x]);
        }
    for (int corner = 0; corner < 4; corner++) cell.corners[corner / 2][corner % 2] /= most_cd_m2;

    const es_vec3 middle = es_sky_square_point(&cell.square, 0.5, 0.5);
    const double nearness = 1 / es_length(middle), sine = fabs(es_dot(middle, ES_GALACTIC_POLE)) * nearness;
    const double solid_angle =
        es_dot(cell.square.side_x, cell.square.side_x) * nearness * nearness * nearness;
    cell.reddening = PLANE_REDDENING / (1 + es_square(sine / DUST_SINE));
    const uint64_t seed = es_hash(es_hash(sky->batch->query->eye.system->seed.number, ES_ID_FIELD_STAR),
                                  (uint64_t)es_sky_cell_index(place));
    for (int band = ES_FIRST_FIELD_BAND; band < ES_FAINT_BANDS; band++) {
        const double brightest_lux = sky->brightest_lux[band];
        if (brightest_lux <= sky->batch->least_lux) return;
        const double lux = most_cd_m2 * solid_angle * es_clamp(share_at(sky, band, sine), 0, 1);
        offer_band(sky, &cell, brightest_lux, lux / (ES_BAND_MEAN * brightest_lux),
                   (es_random){.seed = es_hash(seed, (uint64_t)band)});
    }
}

void es_field_stars_offer(const es_field_model *model, es_star_batch *batch) {
    field sky = {.model = model, .batch = batch};
    for (int code = 0; code <= UINT8_MAX; code++)
        sky.cd_m2[code] = ES_MILKY_WAY_DIMMEST_CD_M2 * exp2(code / ES_MILKY_WAY_CODES_PER_STOP);
    for (int band = 0; band < ES_FAINT_BANDS; band++)
        sky.brightest_lux[band] = es_lux_of_vmag(es_band_end_vmag(band - 1));
    for (int at = 0; at < ES_SHARE_LATITUDES; at++)
        sky.sines[at] = sin(es_share_latitudes_deg[at] * ES_DEGREE);
    es_sky_cells_in_cone(batch->query->axis, batch->query->half_angle, ES_FIELD_LEVEL, offer_cell, &sky);
}
