/* Where each kind of id gets its star and its system. */
#include "astro/catalogue/id.h"
#include "astro/catalogue/names.h"
#include "astro/catalogue/tiers.h"
#include "astro/faint_stars/tycho.h"
#include "astro/solar/solar.h"
#include "astro/stars/projected_stars.h"
#include "astro/stars/star_system.h"
#include "astro/world.h"

typedef struct provider {
    es_status (*star)(const es_world *world, es_seed seed, es_system_id id, es_star *star, es_error *error);
    es_status (*system)(const es_world *world, es_seed seed, const es_star *star, es_system *system,
                        es_error *error);
} provider;

static es_status no_star(const es_world *world, es_seed seed, es_system_id id, es_star *star,
                         es_error *error) {
    (void)seed, (void)star;
    char name[ES_NAME_TEXT];
    ES_TRY(es_catalogue_name(es_world_pack(world), id, name, error));
    if (es_id_kind_of(id) != ES_ID_DEEP_SKY)
        return es_fail(error, ES_BAD_INPUT, "there is no star %s under this seed", name);
    return es_fail(error, ES_BAD_INPUT,
                   "%s is a deep-sky object, which can be aimed at but not visited; go to a star or a body",
                   name);
}

static es_status sun(const es_world *world, es_seed seed, es_system_id id, es_star *star, es_error *error) {
    if (id != ES_SOL) return no_star(world, seed, id, star, error);
    *star = es_star_of_sun();
    return ES_OK;
}

/* From the tiers or Tycho-2, or else from the tables of pairs and planets alone. */
static es_status catalogue_star(const es_world *world, es_seed seed, es_system_id id, es_star *star,
                                es_error *error) {
    const es_pack *pack = es_world_pack(world);
    es_star_tables tables;
    ES_TRY(es_star_tables_read(pack, seed, &tables, error));
    if (es_star_of_tables(&tables, id, star)) return ES_OK;
    if (es_id_kind_of(id) == ES_ID_COMPANION) return no_star(world, seed, id, star, error);
    ES_TRY((es_id_kind_of(id) == ES_ID_TYCHO ? es_tycho_star : es_measured_star)(pack, id, star, error));
    es_star_complete(&tables, star);
    return ES_OK;
}

static es_status projected_star(const es_world *world, es_seed seed, es_system_id id, es_star *star,
                                es_error *error) {
    return es_projected_star(seed, id, star) ? ES_OK : no_star(world, seed, id, star, error);
}

static es_status solar_system(const es_world *world, es_seed seed, const es_star *star, es_system *system,
                              es_error *error) {
    (void)star, (void)error;
    es_solar_system(es_world_solar(world), seed, system);
    return ES_OK;
}

static es_status generated_system(const es_world *world, es_seed seed, const es_star *star, es_system *system,
                                  es_error *error) {
    es_star_tables tables = {.seed = seed};
    if (star->pair) ES_TRY(es_star_tables_read(es_world_pack(world), seed, &tables, error));
    return es_star_system_open(world, &tables, star, true, system, error);
}

static const provider *provider_of(es_system_id id) {
    static const provider solar = {sun, solar_system}, catalogue = {catalogue_star, generated_system},
                          generated = {projected_star, generated_system}, none = {no_star, NULL};
    switch (es_id_kind_of(id)) {
    case ES_ID_SUN: return &solar;
    case ES_ID_HIPPARCOS:
    case ES_ID_POSITION:
    case ES_ID_TYCHO:
    case ES_ID_COMPANION: return &catalogue;
    case ES_ID_PROJECTED: return &generated;
    default: return &none;
    }
}

es_status es_star_get(const es_world *world, es_seed seed, es_system_id id, es_star *star, es_error *error) {
    return provider_of(id)->star(world, seed, id, star, error);
}

es_status es_system_open_seeded(const es_world *world, es_seed seed, es_system_id id, es_system *system,
                                es_error *error) {
    es_star star;
    ES_TRY(es_star_get(world, seed, id, &star, error));
    return provider_of(id)->system(world, seed, &star, system, error);
}

es_status es_system_open(const es_world *world, es_system_id id, es_system *system, es_error *error) {
    return es_system_open_seeded(world, es_world_seed(world), id, system, error);
}
