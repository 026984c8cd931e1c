#include "places/city_list.h"

#include <string.h>

#include "base/number.h"
#include "places/cities.h"

es_status es_city_list_read(const es_world *world, int list, es_table *table, es_error *error) {
    char file[ES_PACK_NAME_TEXT];
    es_format(file, sizeof file, ES_CITIES_FILE, list);
    return es_table_read(es_world_pack(world), file, sizeof(es_district_row), sizeof(es_city_row), table,
                         error);
}

const es_district_row *es_district_of(const es_table *table, const es_city_row *row) {
    static const es_district_row nowhere = {0};
    return row->district < table->group_count ? (const es_district_row *)table->groups + row->district
                                              : &nowhere;
}

bool es_district_has_word(const es_table *table, const es_city_row *row, const char *word) {
    const es_district_row *district = es_district_of(table, row);
    return es_key_has_word(es_table_text(table, district->region_key), word) ||
           es_key_has_word(es_table_text(table, district->country_key), word);
}

es_status es_city_get(const es_world *world, int index, es_city *city, es_error *error) {
    es_table table;
    ES_TRY(es_city_list_read(world, index / ES_LIST_ROWS, &table, error));
    if ((uint32_t)index % ES_LIST_ROWS >= table.row_count) return es_pack_damaged(error, "list of towns");
    const es_city_row *row = (const es_city_row *)table.rows + (uint32_t)index % ES_LIST_ROWS;
    const es_district_row *district = es_district_of(&table, row);
    *city = (es_city){.name = es_table_text(&table, row->name),
                      .region = es_table_text(&table, district->region),
                      .country = es_table_text(&table, district->country),
                      .zone = es_table_text(&table, district->zone),
                      .latitude = row->latitude_deg * ES_DEGREE,
                      .longitude = row->longitude_deg * ES_DEGREE,
                      .elevation_m = row->elevation_m == ES_NO_ELEVATION ? NAN : (double)row->elevation_m,
                      .population = row->population};
    return ES_OK;
}

char *es_city_label(const es_city *city, char text[ES_CITY_TEXT]) {
    es_format(text, ES_CITY_TEXT, "%s, %s%s%s", city->name, city->region, *city->region ? ", " : "",
              city->country);
    return text;
}
