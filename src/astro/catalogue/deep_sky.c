#include "astro/catalogue/deep_sky.h"

#include "astro/catalogue/id.h"

static const char *const kind_words[] = {
#define KIND(id, words) words,
#include "astro/catalogue/deep_sky_kinds.def"
#undef KIND
};

es_status es_deep_sky_read(const es_pack *pack, es_table *objects, es_error *error) {
    return es_table_read(pack, ES_DEEP_SKY_FILE, 0, sizeof(es_deep_sky_row), objects, error);
}

es_status es_deep_sky_entry_get(const es_pack *pack, es_system_id id, es_deep_sky_entry *entry,
                                es_error *error) {
    if (es_id_is_direction(id)) {
        *entry = (es_deep_sky_entry){es_id_direction(id),
                                     NAN,
                                     NAN,
                                     NAN,
                                     NAN,
                                     NAN,
                                     ES_TYPED_DIRECTION,
                                     kind_words[ES_TYPED_DIRECTION],
                                     ""};
        return ES_OK;
    }
    es_table table;
    ES_TRY(es_deep_sky_read(pack, &table, error));
    const es_deep_sky_row *row = es_table_find(&table, sizeof *row, id);
    char designation[ES_DESIGNATION_TEXT];
    if (!row)
        return es_fail(error, ES_BAD_INPUT, "there is no deep-sky object %s",
                       es_id_designation(id, designation));
    if (row->kind >= ES_DEEP_SKY_KINDS) return es_pack_damaged(error, ES_DEEP_SKY_FILE);
    *entry = (es_deep_sky_entry){.direction = es_unit(es_vec3_of_floats(row->direction)),
                                 .vmag = row->vmag,
                                 .size = row->size,
                                 .minor = row->minor,
                                 .position_angle = row->position_angle,
                                 .distance_ly = row->distance_ly,
                                 .type = row->kind,
                                 .kind = kind_words[row->kind],
                                 .morphology = es_table_text(&table, row->morphology)};
    return ES_OK;
}
