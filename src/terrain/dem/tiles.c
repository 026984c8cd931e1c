#include "terrain/dem/tiles.h"

#include <stdlib.h>
#include <string.h>

#include "base/parallel.h"
#include "base/units.h"
#include "terrain/dem/tile_grid.h"
#include "terrain/dem/tile_store.h"

enum { MOST_WANTED = 256 };
/* Where no tile lies beyond one, its heights fade over this share of its width; chosen by eye. */
static const double FEATHER = 1.0 / 16;
static const double COARSEST_M = 4000; /* the pack's own heights serve a coarser resolution */

struct es_height_tiles {
    es_tile_store store;
    const es_service *last_offered; /* or NULL */
    _Atomic(const es_service *) service;
    unsigned revision;
    atomic_uint waits;
};

es_height_tiles *es_height_tiles_open(const es_pack *pack) {
    es_height_tiles *tiles = calloc(1, sizeof *tiles);
    if (tiles) tiles->store.pack = pack;
    return tiles;
}

void es_height_tiles_close(es_height_tiles *tiles) {
    if (tiles) es_tile_store_empty(&tiles->store);
    free(tiles);
}

static bool is_offered(const es_height_tiles *tiles, const es_service *service) {
    return service->format == ES_SERVICE_TERRARIUM && es_pack_offers(tiles->store.pack, service->id);
}

/* From the last, since a host may try an earlier one over the network before it offers it. */
static const es_service *last_offered(const es_height_tiles *tiles) {
    int count = 0;
    while (es_service_at(count)) count++;
    while (count-- > 0)
        if (is_offered(tiles, es_service_at(count))) return es_service_at(count);
    return NULL;
}

/* The first that is offered, chosen when a height is first needed. */
static const es_service *service_of(es_height_tiles *tiles) {
    for (int index = 0; !tiles->service; index++) {
        const es_service *service = es_service_at(index);
        if (service == tiles->last_offered || is_offered(tiles, service)) tiles->service = service;
    }
    return tiles->service;
}

bool es_height_tiles_refresh(es_height_tiles *tiles) {
    const es_service *offered = last_offered(tiles);
    const bool changed =
        offered != tiles->last_offered || (tiles->service && !is_offered(tiles, tiles->service));
    tiles->revision += changed || tiles->store.has_failed;
    if (changed) {
        es_tile_store_empty(&tiles->store);
        tiles->service = NULL;
    }
    tiles->last_offered = offered;
    es_tile_store_sweep(&tiles->store);
    return offered;
}

unsigned es_height_tiles_revision(const es_height_tiles *tiles) {
    return tiles->revision;
}

unsigned es_height_tiles_waits(const es_height_tiles *tiles) {
    return tiles->waits;
}

double es_height_tiles_spacing(void) {
    return ldexp(ES_TAU / 256, -es_service_named(ES_OWN_TILES)->last_level);
}

typedef struct reading {
    es_tile_store *store;
    const es_service *service;
    int first_level;
    bool pending;
} reading;

/* A tile with heights, and where a point of the map lies in it, as shares of its sides. */
typedef struct spot {
    const es_height_tile *tile;
    double x, y;
} spot;

/* In the finest tile that there is, from `level` up. Those above a pending one are not asked for: it may
 * serve. */
static spot spot_at(reading *from, int level, double x, double y) {
    bool waiting = false;
    for (; level >= from->first_level && y >= 0 && y < 1; level--) {
        const double side = 1 << level, across = (x - floor(x)) * side, down = y * side;
        const es_tile_id id = {level, (int)fmin(across, side - 1), (int)down};
        const es_height_tile *tile =
            waiting ? es_tile_find(from->store, id) : es_tile_get(from->store, from->service, id);
        if (tile && tile->side) return (spot){tile, across - id.x, down - id.y};
        waiting |= tile && tile->status == ES_PENDING;
        from->pending |= waiting;
    }
    return (spot){0};
}

/* Bilinear within one tile, which is exact at the centre of a pixel. */
static float height_in(spot at) {
    const int last = at.tile->side - 1;
    const double x = es_clamp(at.x * at.tile->side - 0.5, 0, last),
                 y = es_clamp(at.y * at.tile->side - 0.5, 0, last);
    const int left = (int)floor(x), right = (int)ceil(x), top = (int)floor(y), bottom = (int)ceil(y);
    return (float)es_mix(
        es_mix(es_tile_height(at.tile, left, top), es_tile_height(at.tile, right, top), x - left),
        es_mix(es_tile_height(at.tile, left, bottom), es_tile_height(at.tile, right, bottom), x - left),
        y - top);
}

/* A pixel that may lie past the tile's edge: the neighbour's, a coarser tile's, or else the nearest of its
 * own. */
static float pixel_near(reading *from, const es_height_tile *tile, int column, int row) {
    const int last = tile->side - 1;
    if (column >= 0 && column <= last && row >= 0 && row <= last) return es_tile_height(tile, column, row);
    const es_tile_id id = tile->id;
    const spot beyond = spot_at(from, id.level, ldexp(id.x + (column + 0.5) / tile->side, -id.level),
                                ldexp(id.y + (row + 0.5) / tile->side, -id.level));
    return beyond.tile ? height_in(beyond)
                       : es_tile_height(tile, (int)es_clamp(column, 0, last), (int)es_clamp(row, 0, last));
}

/* 0 on an edge that no tile of any level continues. */
static double edge_weight(reading *from, spot at) {
    const es_tile_id id = at.tile->id;
    const double across = fmin(at.x, 1 - at.x), down = fmin(at.y, 1 - at.y);
    const double x = id.x + 0.5, y = id.y + 0.5, beside = x + (at.x < 0.5 ? -1 : 1),
                 over = y + (at.y < 0.5 ? -1 : 1);
    double weight = 1;
    if (across < FEATHER && !spot_at(from, id.level, ldexp(beside, -id.level), ldexp(y, -id.level)).tile)
        weight *= es_smoothstep(0, FEATHER, across);
    if (down < FEATHER && !spot_at(from, id.level, ldexp(x, -id.level), ldexp(over, -id.level)).tile)
        weight *= es_smoothstep(0, FEATHER, down);
    return weight;
}

static es_dem_sample sample_from(reading *from, int level, es_mercator place) {
    const spot at = spot_at(from, level, place.x, place.y);
    if (!at.tile) return (es_dem_sample){0};
    const double x = at.x * at.tile->side - 0.5, y = at.y * at.tile->side - 0.5;
    const int column = (int)floor(x), row = (int)floor(y);
    float heights[16];
    for (int tap = 0; tap < 16; tap++)
        heights[tap] = pixel_near(from, at.tile, column + tap % 4 - 1, row + tap / 4 - 1);
    es_dem_sample sample = es_dem_between(heights, x - column, y - row);
    sample.spacing_m = place.round_m / at.tile->side / (1 << at.tile->id.level);
    if (sample.weight < 1) sample = es_dem_over(sample, sample_from(from, at.tile->id.level - 1, place));
    sample.weight *= edge_weight(from, at);
    return sample;
}

static int level_for(const reading *from, es_mercator place, double resolution_m) {
    const int level = es_tile_level(from->service, place, resolution_m);
    return level > from->first_level ? level : from->first_level;
}

static reading begin_reading(es_height_tiles *tiles) {
    const es_service *service = service_of(tiles);
    return (reading){&tiles->store, service, es_tile_first_level(service), false};
}

es_dem_sample es_height_tiles_at(es_height_tiles *tiles, double latitude, double longitude,
                                 double resolution_m) {
    if (!(resolution_m < COARSEST_M) || !isfinite(latitude + longitude)) return (es_dem_sample){0};
    reading from = begin_reading(tiles);
    const es_mercator place = es_mercator_of(latitude, longitude);
    es_dem_sample sample = sample_from(&from, level_for(&from, place, resolution_m), place);
    sample.pending = from.pending;
    if (from.pending) tiles->waits++;
    return sample;
}

/* Tiles that are not in memory, gathered to be asked for together. */
typedef struct wishing {
    reading from;
    int count;
    es_tile_id ids[MOST_WANTED];
    es_service_key keys[MOST_WANTED];
} wishing;

/* Or the coarser one that stands in for it. */
static void touch(reading *from, es_tile_id id) {
    spot_at(from, id.level, ldexp(id.x + 0.5, -id.level), ldexp(id.y + 0.5, -id.level));
}

static void fetch_wish(void *user, int index) {
    const wishing *work = user;
    es_tile_get(work->from.store, work->from.service, work->ids[index]);
}

static void fetch_wishes(wishing *work) {
    if (!work->count) return;
    es_pack_expect(work->from.store->pack, work->from.service->id, (const es_service_key *)work->keys,
                   work->count);
    es_parallel_for(work->count, fetch_wish, work);
    while (work->count > 0) touch(&work->from, work->ids[--work->count]);
}

static void wish(void *user, int level, int x, int y) {
    wishing *work = user;
    const es_tile_id id = {level, x, y};
    if (es_tile_find(work->from.store, id)) {
        touch(&work->from, id);
        return;
    }
    for (int index = 0; index < work->count; index++)
        if (memcmp(&work->ids[index], &id, sizeof id) == 0) return;
    work->ids[work->count] = id;
    es_tile_key(level, x, y, work->keys[work->count]);
    if (++work->count == MOST_WANTED) fetch_wishes(work);
}

/* The level changes with the latitude, so an area may lie in two. */
static void wish_area(wishing *work, const es_dem_area *area) {
    const es_mercator place = es_mercator_of(area->latitude, area->longitude);
    const double span = area->reach_m / ES_DEM_RADIAN_M, polar = fmin(fabs(area->latitude) + span, ES_PI / 2);
    const int coarsest = level_for(&work->from, es_mercator_of(polar, 0), area->resolution_m),
              finest = level_for(&work->from, es_mercator_of(fmax(fabs(area->latitude) - span, 0), 0),
                                 area->resolution_m);
    for (int level = coarsest; level <= finest; level++)
        es_tiles_within(place, level, area->reach_m + 1.5 * FEATHER * ldexp(place.round_m, -level), wish,
                        work);
}

bool es_height_tiles_ready(es_height_tiles *tiles, const es_dem_area *areas, int count) {
    wishing work;
    work.from.service = NULL;
    work.count = 0;
    for (const es_dem_area *area = areas; area < areas + count; area++) {
        if (!(area->resolution_m < COARSEST_M)) continue;
        if (!work.from.service) work.from = begin_reading(tiles);
        wish_area(&work, area);
    }
    if (!work.from.service) return true;
    fetch_wishes(&work);
    if (work.from.pending) tiles->waits++;
    return !work.from.pending;
}
