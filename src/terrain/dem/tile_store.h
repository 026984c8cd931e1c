/* The decoded tiles in memory. Threads add and read without locks, so none is freed but by a sweep. */
#ifndef ES_TERRAIN_DEM_TILE_STORE_H
#define ES_TERRAIN_DEM_TILE_STORE_H

#include <math.h>
#include <stdatomic.h>

#include "astro/pack.h"

enum { ES_TILE_BUCKETS = 2048, ES_VOID_STEPS = UINT16_MAX };

typedef struct es_tile_id {
    int level, x, y;
} es_tile_id;

typedef struct es_height_tile {
    struct es_height_tile *next;
    es_tile_id id;
    es_status status; /* of its fetching */
    int side;         /* 0 unless it has heights */
    atomic_uint last_used;
    float lowest_m, step_m;
    uint16_t steps[];
} es_height_tile;

/* Zero, with a pack, is an empty one. */
typedef struct es_tile_store {
    const es_pack *pack;
    unsigned clock; /* counts sweeps */
    atomic_size_t bytes;
    atomic_bool has_unsound; /* some tile is pending or has failed */
    atomic_bool has_failed;
    _Atomic(es_height_tile *) buckets[ES_TILE_BUCKETS];
} es_tile_store;

/* NULL if it has not been asked for. */
const es_height_tile *es_tile_find(es_tile_store *store, es_tile_id id);
/* Fetches it if need be. Never NULL. */
const es_height_tile *es_tile_get(es_tile_store *store, const es_service *service, es_tile_id id);

/* NAN in a void. */
static inline float es_tile_height(const es_height_tile *tile, int column, int row) {
    const uint16_t steps = tile->steps[row * tile->side + column];
    return steps == ES_VOID_STEPS ? NAN : tile->lowest_m + tile->step_m * (float)steps;
}

/* Forgets those that are pending or have failed, and the least recently used past the limit. */
void es_tile_store_sweep(es_tile_store *store);
void es_tile_store_empty(es_tile_store *store);

#endif
