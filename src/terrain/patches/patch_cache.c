#include "terrain/patches/patch_cache.h"

#include <stdlib.h>

#include "base/random.h"

enum { ALL_ROUND_PATCHES = 775 }; /* the whole sphere from the ground, at the coarsest detail */

void es_patch_cache_release(es_patch_cache *cache) {
    for (int slot = 0; slot < cache->count; slot++) {
        free(cache->patches[slot]->payload);
        free(cache->patches[slot]);
    }
    memset(cache, 0, sizeof *cache);
}

void es_patch_cache_shape(es_patch_cache *cache, int usual, int most, int stride) {
    if (usual > most) usual = most;
    if (cache->usual == usual && cache->stride == stride) return;
    es_patch_cache_release(cache);
    cache->usual = usual;
    cache->capacity = (int)es_clamp(ALL_ROUND_PATCHES, usual, most);
    cache->stride = stride;
}

/* Leaves it and all below it to be the first that are used again. */
static void abandon(es_patch *patch) {
    if (!patch) return;
    for (int quarter = 0; quarter < 4; quarter++) {
        abandon(patch->children[quarter]);
        patch->children[quarter] = NULL;
    }
    patch->parent = NULL;
    patch->last_used = 0;
}

static uint64_t key_of(const es_terrain *terrain) {
    const es_terrain_settings *settings = &terrain->settings;
    const es_body *body = &terrain->body;
    const double shape[] = {body->naif_id,        body->radii_m.x,     settings->kind,
                            terrain->sea_level_m, terrain->pin.x,      terrain->pin.y,
                            terrain->pin.z,       terrain->pin_lift_m, terrain->measured.width};
    uint64_t key = es_hash_bytes(body->seed, shape, sizeof shape);
    if (terrain->shores && settings->pinned)
        key = es_hash_bytes(key, &settings->pin_height_m, sizeof(double));
    if (terrain->dem_level >= 0) key = es_hash(key, es_dem_key(settings->dem));
    return key | 1;
}

es_patch_tree *es_patch_tree_of(es_patch_cache *cache, const es_terrain *terrain) {
    const uint64_t key = key_of(terrain);
    es_patch_tree *tree = cache->trees;
    for (es_patch_tree *other = tree + 1; other < cache->trees + ES_PATCH_TREES && tree->key != key; other++)
        if (other->key == key || other->last_used < tree->last_used) tree = other;
    if (tree->key != key) {
        for (int face = 0; face < 6; face++) abandon(tree->roots[face]);
        *tree = (es_patch_tree){.key = key};
    }
    tree->terrain = *terrain;
    tree->last_used = ++cache->clock;
    return tree;
}

es_patch_tree *es_patch_tree_keyed(es_patch_cache *cache, uint64_t key) {
    for (es_patch_tree *tree = cache->trees; tree < cache->trees + ES_PATCH_TREES; tree++)
        if (tree->key == key) return tree;
    return NULL;
}

static bool is_leaf(const es_patch *patch) {
    return !patch->children[0] && !patch->children[1] && !patch->children[2] && !patch->children[3];
}

static es_patch *evict(es_patch_cache *cache) {
    es_patch *oldest = NULL;
    for (int slot = 0; slot < cache->count; slot++) {
        es_patch *patch = cache->patches[slot];
        const bool spare =
            patch->last_used == 0 || (patch->parent && patch->last_used != cache->clock && is_leaf(patch));
        if (spare && (!oldest || patch->last_used < oldest->last_used)) oldest = patch;
    }
    if (oldest && oldest->parent)
        oldest->parent->children[(oldest->row & 1) * 2 + (oldest->column & 1)] = NULL;
    return oldest;
}

/* An abandoned patch goes before the cache grows. */
static es_patch *vacant_patch(es_patch_cache *cache) {
    for (int slot = 0; slot < cache->count; slot++)
        if (cache->patches[slot]->last_used == 0) return cache->patches[slot];
    es_patch *patch = cache->count >= cache->usual ? evict(cache) : NULL;
    if (patch || cache->count == cache->capacity) return patch;
    patch = calloc(1, sizeof *patch);
    if (!patch) return NULL;
    patch->slot = cache->count;
    return cache->patches[cache->count++] = patch;
}

es_patch *es_patch_root(es_patch_cache *cache, es_patch_tree *tree, int face) {
    es_patch **root = &tree->roots[face];
    if (!*root) {
        *root = vacant_patch(cache);
        if (*root) es_patch_place(*root, NULL, face, 0, 0);
    }
    if (*root) (*root)->last_used = cache->clock;
    return *root;
}

es_patch *es_patch_child(es_patch_cache *cache, es_patch *parent, int quarter) {
    es_patch **child = &parent->children[quarter];
    if (!*child) {
        *child = vacant_patch(cache);
        if (*child) es_patch_place_child(*child, parent, quarter);
    }
    if (*child) (*child)->last_used = cache->clock;
    return *child;
}
