#include "query/atlas/neighbourhood.h"

#include "astro/catalogue/names.h"
#include "astro/catalogue/tiers.h"
#include "astro/stars/projected_stars.h"
#include "astro/stars/star_system.h"
#include "astro/world.h"
#include "base/grow.h"

typedef struct gathering {
    es_neighbourhood *into;
    es_vec3 centre_m;
    int room, measured_count, measured_room;
    bool out_of_memory;
} gathering;

static void gather(void *user, const es_star *star) {
    gathering *g = user;
    es_neighbourhood *into = g->into;
    es_neighbour *neighbours = es_grow(into->neighbours, &g->room, into->count + 1, sizeof *neighbours);
    es_star *measured = es_grow(into->measured, &g->measured_room, g->measured_count + 1, sizeof *measured);
    if (neighbours) into->neighbours = neighbours;
    if (measured) into->measured = measured;
    if (!neighbours || !measured) {
        g->out_of_memory = true;
        return;
    }
    const double distance_ly = es_length(es_sub(star->state.position_m, g->centre_m)) / ES_LIGHT_YEAR_M;
    neighbours[into->count++] = (es_neighbour){star->id, (float)(round(1000 * distance_ly) / 1000),
                                               star->projected ? -1 : g->measured_count};
    if (!star->projected) measured[g->measured_count++] = *star;
}

/* A pair is listed once, and a host where its planets' list puts it. */
static void gather_measured(void *user, const es_star *listed) {
    const gathering *g = user;
    es_star star = *listed;
    es_star_complete(&g->into->tables, &star);
    const bool is_second =
        star.pair && es_pair_side(star.pair, star.id) && es_uses_discoveries(g->into->seed);
    if (!is_second && !(star.host && star.host->flags & ES_HOST_PLACED)) gather(user, &star);
}

static void gather_placed_hosts(gathering *g, double radius_m) {
    const es_table *table = &g->into->tables.hosts;
    const es_planet_host *hosts = table->rows;
    for (const es_planet_host *host = hosts; host < hosts + table->row_count; host++) {
        if (!(host->flags & ES_HOST_PLACED) || !es_planet_host_with(table, host->id)) continue;
        es_star star = {.id = host->id, .spectrum = ""};
        es_star_complete(&g->into->tables, &star);
        if (es_length(es_sub(star.state.position_m, g->centre_m)) <= radius_m) gather(g, &star);
    }
}

static int compare_neighbours(const void *first, const void *second) {
    const es_neighbour *a = first, *b = second;
    if (a->distance_ly != b->distance_ly) return a->distance_ly < b->distance_ly ? -1 : 1;
    if (a->measured != b->measured) return a->measured - b->measured; /* of a pair, the brighter */
    return (a->id > b->id) - (a->id < b->id);
}

static es_status fill(es_neighbourhood *into, es_system_id centre, double radius_m, es_error *error) {
    const es_pack *pack = es_world_pack(into->world);
    const es_star sun = es_star_of_sun();
    es_star middle;
    es_table names[ES_NAME_LISTS];
    const es_status named =
        es_names_read_all(pack, names, error); /* asked for first, to download with the rest */
    ES_TRY(es_star_tables_read(pack, into->seed, &into->tables, error));
    ES_TRY(es_star_get(into->world, into->seed, centre, &middle, error));
    gathering g = {.into = into, .centre_m = middle.state.position_m};
    ES_TRY(es_measured_stars_near(pack, g.centre_m, radius_m, gather_measured, &g, error));
    ES_TRY(named);
    if (es_uses_discoveries(into->seed)) gather_placed_hosts(&g, radius_m);
    if (es_length(g.centre_m) <= radius_m) gather(&g, &sun);
    es_projected_stars_near(into->seed, g.centre_m, radius_m, gather, &g);
    if (g.out_of_memory) return es_out_of_memory(error);
    if (into->count)
        qsort(into->neighbours, (size_t)into->count, sizeof *into->neighbours, compare_neighbours);
    return ES_OK;
}

es_status es_neighbourhood_open(es_neighbourhood *neighbourhood, const es_world *world, es_seed seed,
                                es_system_id centre, double radius_ly, es_error *error) {
    *neighbourhood = (es_neighbourhood){.world = world, .seed = seed};
    if (!(radius_ly > 0 && radius_ly <= ES_WIDEST_NEIGHBOURHOOD_LY))
        return es_fail(error, ES_BAD_INPUT, "radius: give more than 0 and at most %d light years, not %g",
                       ES_WIDEST_NEIGHBOURHOOD_LY, radius_ly);
    const es_status status = fill(neighbourhood, centre, radius_ly * ES_LIGHT_YEAR_M, error);
    if (status != ES_OK) es_neighbourhood_close(neighbourhood);
    return status;
}

void es_neighbourhood_close(es_neighbourhood *neighbourhood) {
    free(neighbourhood->neighbours);
    free(neighbourhood->measured);
    *neighbourhood = (es_neighbourhood){0};
}

es_star es_neighbour_star(const es_neighbourhood *neighbourhood, int index) {
    const es_neighbour *neighbour = &neighbourhood->neighbours[index];
    if (neighbour->measured >= 0) return neighbourhood->measured[neighbour->measured];
    es_star star = {0};
    es_projected_star(neighbourhood->seed, neighbour->id, &star);
    return star;
}

void es_neighbour_system(const es_neighbourhood *neighbourhood, const es_star *star, bool named,
                         es_system *system) {
    if (es_star_is_sun(star)) {
        es_system_open_seeded(neighbourhood->world, neighbourhood->seed, star->id, system, NULL);
        return;
    }
    es_star_system_open(neighbourhood->world, &neighbourhood->tables, star, named, system, NULL);
}
