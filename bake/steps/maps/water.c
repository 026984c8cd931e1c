/* What the Earth's maps need to agree with its shores. */
#include <stdlib.h>

#include "maps.h"
#include "water_raster.h"

static void add_run(void *strip, const es_shore_run *run) {
    for (int point = 0; point + 1 < run->count; point++)
        water_raster_add(strip, &run->longitudes[point], &run->latitudes[point], run->water);
}

image earth_water_shares(int width) {
    enum { SAMPLES = 3, STRIPS = 32 }; /* along a texel's side, and round the Earth */
    const image shares = image_new(width, width / 2, 1);
    const int columns = width / STRIPS;
    es_pack *pack = NULL;
    BAKE_TRY(es_pack_open(bake_host(), &pack, &error));
    for (int index = 0; index < STRIPS; index++) {
        water_raster strip = water_raster_new(SAMPLES * width, SAMPLES * columns * index, SAMPLES * columns);
        const es_shore_box box = {360.0 * index / STRIPS - 180, 360.0 * (index + 1) / STRIPS - 180, -90, 90};
        BAKE_TRY(es_shores_visit(pack, ES_SHORES_FINE, box, add_run, &strip, &error));
        water_raster_fill(&strip);
        for (int y = 0; y < shares.height; y++)
            for (int x = 0; x < columns; x++) {
                const es_water *first = &strip.waters[(size_t)SAMPLES * (y * strip.width + x)];
                int wet = 0;
                for (int sample = 0; sample < SAMPLES * SAMPLES; sample++)
                    wet += first[sample / SAMPLES * strip.width + sample % SAMPLES] & ES_WATER_WET;
                *image_at(&shares, index * columns + x, y) = 255 * wet / (SAMPLES * SAMPLES);
            }
        free(strip.waters);
    }
    es_pack_close(pack);
    return shares;
}

/* Half the size. A texel's weight is the sum of its four, so a little that is known fills its neighbourhood.
 */
static void gather(const image *picture, const image *weights, const image *half, const image *half_weights) {
    for (int y = 0; y < half->height; y++)
        for (int x = 0; x < half->width; x++) {
            int sums[3] = {0}, total = 0;
            for (int corner = 0; corner < 4; corner++) {
                const int weight = *image_at(weights, 2 * x + corner % 2, 2 * y + corner / 2);
                const uint8_t *codes = image_at(picture, 2 * x + corner % 2, 2 * y + corner / 2);
                for (int channel = 0; channel < 3; channel++) sums[channel] += weight * codes[channel];
                total += weight;
            }
            for (int channel = 0; channel < 3 && total; channel++)
                image_at(half, x, y)[channel] = (sums[channel] + total / 2) / total;
            *image_at(half_weights, x, y) = 2 * total < 255 ? 2 * total : 255;
        }
}

/* The pull-push method of Gortler and others (1996). */
void spread_known(const image *picture, const image *weights, const uint8_t fallback[3]) {
    enum { COARSEST = 256 };
    const image half = image_new(picture->width / 2, picture->height / 2, 3);
    if (picture->width > COARSEST) {
        const image half_weights = image_new(half.width, half.height, 1);
        gather(picture, weights, &half, &half_weights);
        spread_known(&half, &half_weights, fallback);
        free(half_weights.codes);
    } else {
        for (int at = 0; at < 3 * half.width * half.height; at++) half.codes[at] = fallback[at % 3];
    }
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++) {
            const int weight = *image_at(weights, x, y);
            if (weight == 255) continue;
            const int other_x = (x / 2 + (x % 2 ? 1 : half.width - 1)) % half.width;
            const int other_y = y == 0 || y == picture->height - 1 ? y / 2 : y / 2 + (y % 2 ? 1 : -1);
            const uint8_t *own = image_at(&half, x / 2, y / 2), *beside = image_at(&half, other_x, y / 2),
                          *over = image_at(&half, x / 2, other_y),
                          *corner = image_at(&half, other_x, other_y);
            uint8_t *codes = image_at(picture, x, y);
            for (int channel = 0; channel < 3; channel++) {
                const int round_about =
                    9 * own[channel] + 3 * (beside[channel] + over[channel]) + corner[channel];
                codes[channel] =
                    (16 * weight * codes[channel] + (255 - weight) * round_about + 8 * 255) / (16 * 255);
            }
        }
    free(half.codes);
}
