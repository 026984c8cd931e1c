#include "terrain/patches/orders.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { ORDERS_MARK = 0x0DE25, MADE_MARK = 0x3ADE5 };

typedef struct header {
    int mark, count, stride;
    uint64_t tree_key;
    double dem_spacing;
    es_shadow_light light;
    es_terrain terrain;
} header;

typedef struct order {
    es_patch parent, shelf;
    bool wanted[4];
} order;

typedef struct made_patch {
    es_patch patch;
    es_patch_payload payload;
} made_patch;

static int orders_that_fit(size_t room) {
    return room < sizeof(header) ? 0
                                 : (int)((room - sizeof(header)) / (sizeof(order) + 4 * sizeof(made_patch)));
}

static es_status refuse(es_error *error) {
    return es_fail(error, ES_BAD_INPUT, "data: it is too short, or no such engine wrote it");
}

es_status es_patches_order(es_patch_orders *orders, void *data, size_t room, size_t *size, es_error *error) {
    *size = 0;
    if (!orders_that_fit(room)) return refuse(error);
    es_patch_tree *tree = orders->cache ? es_patch_tree_keyed(orders->cache, orders->tree_key) : NULL;
    if (!tree) return ES_OK;
    es_selection *selection = &orders->selection;
    orders->view.allowance = INT_MAX, orders->view.most_reshaded = 0, orders->view.ordering = true;
    if (!es_select_patches(selection, orders->cache, tree, &orders->view)) return es_out_of_memory(error);
    if (!selection->lacking_count) {
        orders->cache = NULL;
        return ES_OK;
    }
    header *head = data;
    order *list = (order *)(head + 1);
    *head = (header){ORDERS_MARK,
                     0,
                     orders->cache->stride,
                     tree->key,
                     es_dem_spacing(tree->terrain.settings.dem),
                     tree->casting,
                     tree->terrain};
    for (int index = 0; index < selection->lacking_count; index++) {
        const es_chosen_quarter *lacking = &selection->lacking[index];
        if (index == 0 || lacking->patch != lacking[-1].patch) {
            if (head->count == orders_that_fit(room)) break;
            order *next = &list[head->count++];
            next->parent = *lacking->patch;
            memset(next->parent.children, 0, sizeof next->parent.children);
            next->shelf = *es_patch_shelf(lacking->patch);
            memset(next->wanted, 0, sizeof next->wanted);
        }
        list[head->count - 1].wanted[lacking->quarter] = true;
    }
    *size = sizeof *head + head->count * sizeof *list;
    return ES_OK;
}

static bool make_child(const header *head, es_patch *parent, int quarter, made_patch *made) {
    es_patch *child = &made->patch;
    es_patch_place_child(child, parent, quarter);
    child->payload = &made->payload;
    if (!es_patch_build(child, &head->terrain, head->stride)) return false;
    es_patch_shade(child, &head->terrain, &head->light);
    if (parent->light_key != head->light.key) child->light_key = ES_NO_LIGHTS_KEY;
    return true;
}

/* Asks for all of it at once. */
static bool has_data(const es_terrain *terrain, const order *list, int count) {
    bool ready = true;
    for (int at = 0; at < 4 * count; at++)
        if (list[at / 4].wanted[at % 4]) ready &= es_child_has_data(terrain, &list[at / 4].parent, at % 4);
    return ready;
}

es_status es_patches_make(const es_pack *pack, es_dem *dem, void *data, size_t room, size_t *size,
                          es_error *error) {
    header *head = data;
    if (!orders_that_fit(room) || head->mark != ORDERS_MARK || head->count < 0 ||
        head->count > orders_that_fit(room))
        return refuse(error);
    const int measured_width = head->terrain.measured.width;
    ES_TRY(es_terrain_move(&head->terrain, pack, dem, error));
    if (head->terrain.measured.width != measured_width ||
        es_dem_spacing(head->terrain.settings.dem) != head->dem_spacing)
        return es_fail(error, ES_BAD_INPUT, "data: this engine has other heights");
    order *list = (order *)(head + 1);
    made_patch *made = (made_patch *)(list + head->count);
    if (!has_data(&head->terrain, list, head->count))
        return es_fail(error, ES_PENDING, "the ground's data is on its way");
    int count = 0;
    for (order *one = list; one < list + head->count; one++) {
        one->parent.grid.samples = one->parent.samples, one->shelf.grid.samples = one->shelf.samples;
        one->parent.parent = &one->shelf;
        for (int quarter = 0; quarter < 4; quarter++)
            if (one->wanted[quarter] && !make_child(head, &one->parent, quarter, &made[count++]))
                return es_out_of_memory(error);
    }
    memmove(head + 1, made, count * sizeof *made);
    head->mark = MADE_MARK, head->count = count;
    *size = sizeof *head + count * sizeof *made;
    return ES_OK;
}

static int quarter_toward(const es_patch *patch, int levels_above) {
    return (patch->row >> levels_above & 1) * 2 + (patch->column >> levels_above & 1);
}

/* NULL if it has been let go meanwhile. */
static es_patch *parent_for(const es_patch_tree *tree, const es_patch *patch) {
    es_patch *parent = tree->roots[patch->grid.face];
    for (int above = patch->grid.level - 1; above > 0 && parent; above--)
        parent = parent->children[quarter_toward(patch, above)];
    return parent && parent->built ? parent : NULL;
}

static bool adopt(es_patch_cache *cache, es_patch *parent, const made_patch *made) {
    parent->last_used = cache->clock;
    es_patch *child = es_patch_child(cache, parent, quarter_toward(&made->patch, 0));
    if (!child || child->built) return child;
    es_patch_payload *payload = child->payload ? child->payload : malloc(sizeof *payload);
    if (!payload) return false;
    const int slot = child->slot;
    *payload = made->payload;
    *child = made->patch;
    memset(child->children, 0, sizeof child->children);
    child->parent = parent, child->slot = slot, child->last_used = cache->clock;
    child->payload = payload, child->grid.samples = child->samples;
    return true;
}

es_status es_patches_take(es_patch_cache *cache, const void *data, size_t size, es_error *error) {
    const header *head = data;
    if (size < sizeof *head || head->mark != MADE_MARK ||
        (size - sizeof *head) / sizeof(made_patch) != (size_t)head->count)
        return refuse(error);
    const es_patch_tree *tree = es_patch_tree_keyed(cache, head->tree_key);
    if (!tree || cache->stride != head->stride) return ES_OK;
    const made_patch *made = (const made_patch *)(head + 1);
    for (int index = 0; index < head->count; index++) {
        es_patch *parent = parent_for(tree, &made[index].patch);
        if (parent && !adopt(cache, parent, &made[index])) return es_out_of_memory(error);
    }
    return ES_OK;
}
