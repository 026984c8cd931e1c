/* The names of stars and deep-sky objects. */
#ifndef ES_ASTRO_CATALOGUE_NAMES_H
#define ES_ASTRO_CATALOGUE_NAMES_H

#include "astro/catalogue/deep_sky.h"

/* Those that come with pairs and planets, such as "Castor B" and "Kepler-22". A star shows one of them only
 * if it has no other. */
#define ES_SYSTEM_NAMES_FILE "stars/system-names.bin"

/* The rows of each list are es_name_row. */
typedef enum es_name_list { ES_STAR_NAMES, ES_DEEP_SKY_NAMES, ES_SYSTEM_NAMES, ES_NAME_LISTS } es_name_list;
es_status es_names_read(const es_pack *pack, es_name_list list, es_table *names, es_error *error);

/* Every list. A browser fetches them side by side. */
es_status es_names_read_all(const es_pack *pack, es_table names[ES_NAME_LISTS], es_error *error);

/* The list that has an object's names. */
es_name_list es_name_list_of(es_system_id id);

/* An object's names in turn, the one to show first; NULL after the last. */
const char *es_name_at(const es_table *names, es_system_id id, int index);

/* The name to show, or the designation of what has none. */
es_status es_catalogue_name(const es_pack *pack, es_system_id id, char name[ES_NAME_TEXT], es_error *error);

#endif
