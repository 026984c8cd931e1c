/* One of the pack's lists of towns' names, as places/format.h has them. */
#ifndef ES_PLACES_CITY_LIST_H
#define ES_PLACES_CITY_LIST_H

#include "astro/catalogue/table.h"
#include "astro/world.h"
#include "places/format.h"

es_status es_city_list_read(const es_world *world, int list, es_table *table, es_error *error);

const es_district_row *es_district_of(const es_table *table, const es_city_row *row);

/* Whether the word at `word` is one of its region's or its country's. */
bool es_district_has_word(const es_table *table, const es_city_row *row, const char *word);

#endif
