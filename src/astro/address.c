#include "astro/address.h"

#include <stdio.h>

#include "astro/catalogue/id.h"
#include "astro/catalogue/names.h"
#include "astro/features/feature_names.h"
#include "astro/stars/stars.h"
#include "astro/world.h"

char *es_system_address(es_system_id id, char text[ES_ADDRESS_TEXT]) {
    char code[ES_DESIGNATION_TEXT];
    snprintf(text, ES_ADDRESS_TEXT, "%s%s",
             es_is_deep_sky(id) ? "d:" : "g:milky-way/s:", es_id_code(id, code));
    return text;
}

char *es_address_format(const es_system *system, int body, char text[ES_ADDRESS_TEXT]) {
    char code[ES_DESIGNATION_TEXT];
    if (body == ES_PRIMARY) return es_system_address(system->id, text);
    snprintf(text, ES_ADDRESS_TEXT, "g:milky-way/s:%s/b:%s", es_id_code(system->id, code),
             es_system_body(system, body)->path);
    return text;
}

static es_status identify_feature(const es_system *sol, es_object object, char name[ES_NAME_TEXT],
                                  char address[ES_ADDRESS_TEXT], es_error *error) {
    es_feature feature;
    ES_TRY(es_feature_get(sol->world, object, &feature, error));
    if (name) snprintf(name, ES_NAME_TEXT, "%s", feature.name);
    if (address) es_feature_address(sol, &feature, address);
    return ES_OK;
}

es_status es_object_identify(const es_world *world, es_seed seed, es_object object, char name[ES_NAME_TEXT],
                             char address[ES_ADDRESS_TEXT], es_error *error) {
    if (es_is_catalogued(object)) {
        if (address) es_system_address(object.system, address);
        return name ? es_catalogue_name(es_world_pack(world), object.system, name, error) : ES_OK;
    }
    es_system system;
    ES_TRY(es_system_open_seeded(world, seed, object.system, &system, error));
    if (object.feature) return identify_feature(&system, object, name, address, error);
    if (name) snprintf(name, ES_NAME_TEXT, "%s", es_system_body(&system, object.body)->name);
    if (address) es_address_format(&system, object.body, address);
    return ES_OK;
}
