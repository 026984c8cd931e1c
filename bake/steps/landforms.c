/* The relief of other worlds, from their named features and published figures. */
#include "astro/body_class.h"
#include "astro/features/features.h"
#include "astro/world.h"
#include "landforms/model.h"

/* Of the broad relief that would be invented for a world like it. Mars and Venus have all of theirs drawn,
 * and a small body keeps its lumps. By eye. */
static float broad_share_of(const model *world) {
    const int naif_id = world->body->naif_id;
    return naif_id == NAIF_MARS ? 0.08F : naif_id == 299 ? 0.15F : world->radius_m > 150e3 ? 0.5F : 1;
}

static void bake_body(const es_system *sol, gazetteer named) {
    const int naif_id = named.entries[0].naif_id, body = es_body_with_naif_id(sol, naif_id);
    if (body < 0) bake_fail("the Solar System has no body %d", naif_id);
    model world = {.body = es_system_body(sol, body),
                   .pack = es_world_pack(sol->world),
                   .named = named,
                   .drawn = bake_allocate(named.count, sizeof(bool))};
    world.radius_m = es_mean_radius(world.body);
    BAKE_TRY(es_heights_open(world.pack, naif_id, &world.measured, &error));
    world.header.fitted_width = (uint32_t)world.measured.width;
    world.header.broad_share = broad_share_of(&world);
    lay_out_regions(&world);
    add_published_landforms(&world);
    add_named_craters(&world);
    pin_published_heights(&world);
    add_named_mountains_and_valleys(&world);
    model_write(&world);
}

void bake_step(void) {
    es_world *world = NULL;
    static es_system sol;
    BAKE_TRY(es_world_open(bake_host(), &world, &error));
    BAKE_TRY(es_system_open(world, ES_SOL, &sol, &error));
    const gazetteer list = gazetteer_read();
    for (int first = 0, end = 0; first < list.count; first = end) {
        while (end < list.count && list.entries[end].naif_id == list.entries[first].naif_id) end++;
        bake_body(&sol, (gazetteer){end - first, list.entries + first});
    }
    es_world_close(world);
}
