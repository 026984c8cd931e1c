#include "astro/stars/star_tables.h"

#include "astro/catalogue/id.h"

es_status es_star_tables_read(const es_pack *pack, es_seed seed, es_star_tables *tables, es_error *error) {
    /* All are asked for before any is waited for, so that they download together. */
    const es_status statuses[] = {es_pairs_read(pack, &tables->pairs, NULL),
                                  es_variables_read(pack, &tables->variables, NULL),
                                  es_exoplanets_read(pack, &tables->hosts, NULL)};
    tables->seed = seed;
    if (statuses[0] != ES_OK) return es_pairs_read(pack, &tables->pairs, error);
    if (statuses[1] != ES_OK) return es_variables_read(pack, &tables->variables, error);
    return statuses[2] != ES_OK ? es_exoplanets_read(pack, &tables->hosts, error) : ES_OK;
}

static void take_own_light(es_star *star, const es_pair *pair) {
    const es_pair_member *member = &pair->stars[es_pair_side(pair, star->id)];
    star->state = pair->barycentre;
    star->absolute_vmag = member->absolute_vmag;
    star->b_v = member->b_v;
    star->spectrum = member->spectrum;
    star->has_colour = member->has_colour;
    star->has_parallax = true;
}

void es_star_complete(const es_star_tables *tables, es_star *star) {
    star->pair = es_pair_with(&tables->pairs, star->id);
    star->variable = es_table_find(&tables->variables, sizeof(es_variable), star->id);
    if (!es_uses_discoveries(tables->seed)) return;
    const es_planet_host *host = es_planet_host_with(&tables->hosts, star->id);
    if (host) es_star_take_planets(star, &tables->hosts, host);
    if (star->pair) take_own_light(star, star->pair);
}

es_star es_star_of_pair(const es_star_tables *tables, const es_pair *pair, int side) {
    es_star star = {.id = pair->stars[side].id};
    take_own_light(&star, pair);
    es_star_complete(tables, &star);
    return star;
}

bool es_star_of_tables(const es_star_tables *tables, es_system_id id, es_star *star) {
    if (es_id_kind_of(id) == ES_ID_COMPANION) {
        const es_pair *pair = es_pair_with(&tables->pairs, id);
        if (pair) *star = es_star_of_pair(tables, pair, 1);
        return pair;
    }
    const es_planet_host *host = es_planet_host_with(&tables->hosts, id);
    if (!host || !(host->flags & ES_HOST_ADDED)) return false;
    *star = (es_star){.id = id, .spectrum = ""};
    es_star_take_planets(star, &tables->hosts, host);
    if (!es_uses_discoveries(tables->seed)) star->planets = NULL;
    return true;
}

es_status es_object_of_star(const es_pack *pack, es_seed seed, es_object *object, es_error *error) {
    const es_id_kind kind = es_id_kind_of(object->system);
    const bool may_be_second = kind == ES_ID_HIPPARCOS || kind == ES_ID_POSITION || kind == ES_ID_COMPANION;
    if (!es_is_catalogued(*object) || !may_be_second || !es_uses_discoveries(seed)) return ES_OK;
    es_table pairs;
    ES_TRY(es_pairs_read(pack, &pairs, error));
    const es_pair *pair = es_pair_with(&pairs, object->system);
    if (pair && es_pair_side(pair, object->system)) *object = es_object_of(pair->stars[0].id, ES_COMPANION);
    return ES_OK;
}
