/* Patches that another engine makes, so that a page's own thread need not. Orders and what is made from them
 * are plain memory, which only the same build can read. */
#ifndef ES_TERRAIN_PATCHES_ORDERS_H
#define ES_TERRAIN_PATCHES_ORDERS_H

#include "terrain/patches/selection.h"

/* The last view that lacked patches. Large. Zero is none. */
typedef struct es_patch_orders {
    es_patch_cache *cache;
    uint64_t tree_key;
    es_ground_view view;
    es_selection selection;
} es_patch_orders;

/* Writes orders for the next patches that it lacks, as many as there is room to make. `*size` is 0 once it
 * has them all. */
es_status es_patches_order(es_patch_orders *orders, void *data, size_t room, size_t *size, es_error *error);

/* Replaces the orders with their patches. Discard those if any of the pack or the heights was pending. */
es_status es_patches_make(const es_pack *pack, es_dem *dem, void *data, size_t room, size_t *size,
                          es_error *error);

/* Keeps those that the cache still has a place for. */
es_status es_patches_take(es_patch_cache *cache, const void *data, size_t size, es_error *error);

#endif
