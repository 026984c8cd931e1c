#include "terrain/served/mosaic.h"

#include "base/number.h"

/* In tiles. */
static int world_columns(const es_mosaic *mosaic) {
    return (1 + mosaic->geographic) << mosaic->level;
}

double es_mosaic_row(const es_mosaic *mosaic, double latitude) {
    const double down = mosaic->geographic ? 0.5 - latitude / ES_PI
                                           : 0.5 - asinh(tan(es_clamp(latitude, -1.55, 1.55))) / ES_TAU;
    return down * (ES_MOSAIC_TILE << mosaic->level);
}

static void lay_out(es_mosaic *mosaic, es_mosaic_box box) {
    const double per_radian = world_columns(mosaic) / ES_TAU, last_row = (1 << mosaic->level) - 1,
                 inside = 1e-6;
    mosaic->column = (int)(box.west * per_radian + inside);
    mosaic->columns = (int)(box.east * per_radian - inside) - mosaic->column + 1;
    mosaic->row = (int)es_clamp(es_mosaic_row(mosaic, box.north) / ES_MOSAIC_TILE + inside, 0, last_row);
    mosaic->rows = (int)es_clamp(es_mosaic_row(mosaic, box.south) / ES_MOSAIC_TILE - inside, 0, last_row) -
                   mosaic->row + 1;
    mosaic->rows = (int)fmin(mosaic->rows, floor((double)ES_MOSAIC_TILES / mosaic->columns));
}

/* All are asked for, though the first be pending. */
static es_status fetch_all(es_mosaic *mosaic, const es_pack *pack, const es_service *service, bool *whole,
                           es_error *error) {
    es_service_key keys[ES_MOSAIC_TILES];
    const int count = mosaic->columns * mosaic->rows;
    for (int at = 0; at < count; at++) {
        es_format(keys[at], sizeof *keys, "%d/%d/%d", mosaic->level, mosaic->column + at % mosaic->columns,
                  mosaic->row + at / mosaic->columns);
        mosaic->present[at] = false;
    }
    es_pack_expect(pack, service->id, (const es_service_key *)keys, count);
    es_status result = ES_OK;
    *whole = true;
    for (int at = 0; at < count; at++) {
        es_fetch request = {service->id, keys[at], mosaic->pixels[at], sizeof *mosaic->pixels, 0};
        const es_status status = es_pack_fetch(pack, &request, error);
        if (status != ES_OK && status != ES_PENDING) return status;
        if (status == ES_PENDING) result = status;
        mosaic->present[at] = request.filled == request.room;
        *whole &= mosaic->present[at];
    }
    return result;
}

es_status es_mosaic_gather(es_mosaic *mosaic, const es_pack *pack, const es_service *service,
                           es_mosaic_box box, int level, int coarsest, es_error *error) {
    mosaic->geographic = service->geographic;
    for (bool whole = false; level >= coarsest && !whole; level--) {
        mosaic->level = level;
        lay_out(mosaic, box);
        ES_TRY(fetch_all(mosaic, pack, service, &whole, error));
    }
    return ES_OK;
}

bool es_mosaic_at(const es_mosaic *mosaic, double east, double row, const float values[256], es_rgb *colour) {
    const int width = mosaic->columns * ES_MOSAIC_TILE, height = mosaic->rows * ES_MOSAIC_TILE;
    row -= mosaic->row * ES_MOSAIC_TILE;
    if (!(row >= 0 && row < height)) return false;
    const double x = es_clamp((east / ES_TAU * world_columns(mosaic) - mosaic->column) * ES_MOSAIC_TILE - 0.5,
                              0, width - 1.001),
                 y = es_clamp(row - 0.5, 0, height - 1.001);
    *colour = es_grey(0);
    for (int corner = 0; corner < 4; corner++) {
        const int left = (int)x + corner % 2, top = (int)y + corner / 2,
                  tile = top / ES_MOSAIC_TILE * mosaic->columns + left / ES_MOSAIC_TILE;
        if (!mosaic->present[tile]) return false;
        const uint8_t *codes =
            &mosaic
                 ->pixels[tile][(size_t)4 * (top % ES_MOSAIC_TILE * ES_MOSAIC_TILE + left % ES_MOSAIC_TILE)];
        *colour =
            es_rgb_add(*colour, es_rgb_scale((es_rgb){values[codes[0]], values[codes[1]], values[codes[2]]},
                                             (1 - fabs(x - left)) * (1 - fabs(y - top))));
    }
    return true;
}
