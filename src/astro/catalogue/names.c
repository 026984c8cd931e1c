#include "astro/catalogue/names.h"

#include <stdio.h>

#include "astro/catalogue/sky_place.h"
#include "astro/catalogue/tiers.h"

es_status es_names_read(const es_pack *pack, es_name_list list, es_table *names, es_error *error) {
    static const char *const files[] = {ES_NAMES_FILE, ES_DEEP_SKY_NAMES_FILE, ES_SYSTEM_NAMES_FILE};
    return es_table_read(pack, files[list], sizeof(uint32_t), sizeof(es_name_row), names, error);
}

es_status es_names_read_all(const es_pack *pack, es_table names[ES_NAME_LISTS], es_error *error) {
    es_status worst = ES_OK;
    for (es_name_list list = 0; list < ES_NAME_LISTS; list++) {
        const es_status status = es_names_read(pack, list, &names[list], error);
        if (status != ES_OK && status != ES_PENDING) return status;
        if (status == ES_PENDING) worst = status;
    }
    return worst;
}

es_name_list es_name_list_of(es_system_id id) {
    return es_id_kind_of(id) == ES_ID_DEEP_SKY ? ES_DEEP_SKY_NAMES : ES_STAR_NAMES;
}

const char *es_name_at(const es_table *names, es_system_id id, int index) {
    const es_name_row *first = es_table_find(names, sizeof *first, id);
    if (!first || index >= (const es_name_row *)names->rows + names->row_count - first) return NULL;
    return first[index].id == id ? es_table_text(names, first[index].text) : NULL;
}

es_status es_catalogue_name(const es_pack *pack, es_system_id id, char name[ES_NAME_TEXT], es_error *error) {
    if (es_id_is_direction(id)) {
        es_sky_place_format(es_id_direction(id), name, ES_NAME_TEXT);
        return ES_OK;
    }
    const char *listed = id == ES_SOL ? "Sun" : NULL;
    if (!listed && es_id_kind_of(id) != ES_ID_PROJECTED) {
        es_table names;
        ES_TRY(es_names_read(pack, es_name_list_of(id), &names, error));
        if (!es_name_at(&names, id, 0) && es_name_list_of(id) == ES_STAR_NAMES)
            ES_TRY(es_names_read(pack, ES_SYSTEM_NAMES, &names, error));
        listed = es_name_at(&names, id, 0);
    }
    char designation[ES_DESIGNATION_TEXT];
    snprintf(name, ES_NAME_TEXT, "%s", listed ? listed : es_id_designation(id, designation));
    return ES_OK;
}
