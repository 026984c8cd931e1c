#include "terrain/dem/tile_store.h"

#include <limits.h>
#include <stdlib.h>

#include "base/terrarium.h"
#include "terrain/dem/tile_grid.h"

enum {
    MOST_BYTES = 64 << 20,
    /* A question that waits for tiles is asked again and again, and must find those that have come. */
    SPARED_SWEEPS = 4,
    MOST_PIXEL_BYTES = 4 * ES_LARGEST_TILE_PX * ES_LARGEST_TILE_PX,
};

static _Atomic(es_height_tile *) *bucket_of(es_tile_store *store, es_tile_id id) {
    return &store->buckets[(id.x * 31U + id.y * 1009U + id.level * 577U) % ES_TILE_BUCKETS];
}

static size_t size_of(int side) {
    return sizeof(es_height_tile) + (size_t)side * side * sizeof(uint16_t);
}

const es_height_tile *es_tile_find(es_tile_store *store, es_tile_id id) {
    for (es_height_tile *tile = *bucket_of(store, id); tile; tile = tile->next) {
        if (tile->id.x != id.x || tile->id.y != id.y || tile->id.level != id.level) continue;
        if (tile->last_used != store->clock) tile->last_used = store->clock;
        return tile;
    }
    return NULL;
}

static float height_of(const uint8_t *rgba) {
    const float height_m = es_terrarium_m(rgba);
    return rgba[3] == UINT8_MAX && es_is_earthly(height_m) ? height_m : NAN;
}

/* The step is a power of two, so whole metres stay exact. It is 6 cm in a tile that spans 4 km of height. */
static void pack_heights(es_height_tile *tile, const uint8_t *rgba) {
    const size_t count = (size_t)tile->side * tile->side;
    float lowest_m = INFINITY, highest_m = -INFINITY;
    for (size_t at = 0; at < count; at++) {
        const float height_m = height_of(rgba + 4 * at);
        if (height_m < lowest_m) lowest_m = height_m;
        if (height_m > highest_m) highest_m = height_m;
    }
    tile->lowest_m = floorf(lowest_m);
    tile->step_m = 1.0F / 256;
    while (highest_m - tile->lowest_m > tile->step_m * (ES_VOID_STEPS - 1)) tile->step_m *= 2;
    for (size_t at = 0; at < count; at++) {
        const float height_m = height_of(rgba + 4 * at);
        tile->steps[at] =
            isnan(height_m) ? ES_VOID_STEPS : (uint16_t)lrintf((height_m - tile->lowest_m) / tile->step_m);
    }
}

/* NULL when out of memory. */
static es_height_tile *fetch(const es_pack *pack, const es_service *service, es_tile_id id) {
    es_service_key key;
    es_tile_key(id.level, id.x, id.y, key);
    es_fetch request = {service->id, key, malloc(MOST_PIXEL_BYTES), .room = MOST_PIXEL_BYTES};
    if (!request.into) return NULL;
    const es_status status = es_pack_fetch(pack, &request, NULL);
    const int side = status == ES_OK ? (int)sqrt((double)request.filled / 4) : 0;
    es_height_tile *tile = malloc(size_of(side));
    if (tile) *tile = (es_height_tile){.id = id, .status = status, .side = side};
    if (tile && side) pack_heights(tile, request.into);
    free(request.into);
    return tile;
}

/* Two threads may fetch one tile. Both copies are the same, and the host asks its service once. */
const es_height_tile *es_tile_get(es_tile_store *store, const es_service *service, es_tile_id id) {
    static const es_height_tile NO_MEMORY = {.status = ES_NO_MEMORY};
    const es_height_tile *known = es_tile_find(store, id);
    if (known) return known;
    es_height_tile *tile = fetch(store->pack, service, id);
    if (!tile) es_pack_fail(store->pack, &(es_error){ES_NO_MEMORY, "out of memory"});
    if (!tile || tile->status != ES_OK) store->has_unsound = true;
    if (!tile || (tile->status != ES_OK && tile->status != ES_PENDING)) store->has_failed = true;
    if (!tile) return &NO_MEMORY;
    tile->last_used = store->clock;
    store->bytes += size_of(tile->side);
    _Atomic(es_height_tile *) *bucket = bucket_of(store, id);
    tile->next = *bucket;
    while (!atomic_compare_exchange_weak(bucket, &tile->next, tile)) continue;
    return tile;
}

/* Frees those that are unsound or were last used before a time. Returns when the oldest of the rest was. */
static unsigned drop(es_tile_store *store, unsigned before) {
    unsigned oldest = UINT_MAX;
    for (int index = 0; index < ES_TILE_BUCKETS; index++) {
        es_height_tile *kept = NULL;
        for (es_height_tile *tile = store->buckets[index], *next = NULL; tile; tile = next) {
            next = tile->next;
            if (tile->status == ES_OK && tile->last_used >= before) {
                if (tile->last_used < oldest) oldest = tile->last_used;
                tile->next = kept;
                kept = tile;
            } else {
                store->bytes -= size_of(tile->side);
                free(tile);
            }
        }
        store->buckets[index] = kept;
    }
    store->has_unsound = store->has_failed = false;
    return oldest;
}

void es_tile_store_sweep(es_tile_store *store) {
    store->clock++;
    if (!store->has_unsound && store->bytes <= MOST_BYTES) return;
    unsigned oldest = drop(store, 0);
    while (store->bytes > MOST_BYTES && oldest + SPARED_SWEEPS < store->clock)
        oldest = drop(store, oldest + 1);
}

void es_tile_store_empty(es_tile_store *store) {
    if (store->bytes) drop(store, UINT_MAX);
}
