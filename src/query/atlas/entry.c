#include "query/atlas/entry.h"

#include "astro/address.h"
#include "astro/body_names.h"
#include "astro/catalogue/id.h"
#include "astro/catalogue/names.h"
#include "astro/features/feature_names.h"
#include "astro/stars/stars.h"
#include "astro/world.h"
#include "base/number.h"

es_entry es_entry_of_body(const es_system *system, int body) {
    const es_body *record = es_system_body(system, body);
    es_entry entry = {.kind = es_body_kind_name(record->kind),
                      .projected = es_is_invented(record),
                      .discovered = record->discovery};
    es_format(entry.name, sizeof entry.name, "%s", record->name);
    es_address_format(system, body, entry.address);
    return entry;
}

es_entry es_entry_of_feature(const es_system *sol, const es_feature *feature) {
    es_entry entry = {.kind = "feature"};
    es_format(entry.name, sizeof entry.name, "%s", feature->name);
    es_feature_address(sol, feature, entry.address);
    return entry;
}

es_status es_entry_of_far(const es_world *world, es_system_id id, es_entry *entry, es_error *error) {
    *entry = (es_entry){.kind = es_is_deep_sky(id) ? "deep-sky" : "star",
                        .projected = es_id_kind_of(id) == ES_ID_PROJECTED};
    es_system_address(id, entry->address);
    return es_catalogue_name(es_world_pack(world), id, entry->name, error);
}
