/* The star catalogue, with the constellations and the names of stars. See docs/worlds.md. */
#include <stdlib.h>

#include "stars/stars.h"

void bake_step(void) {
    star_list stars = merge_catalogues();
    write_constellations(&stars);
    write_tiers(&stars);
    table_writer names = {.row_size = sizeof(es_name_row)};
    add_star_names(&names, &stars);
    write_names(&names, ES_NAMES_FILE);
    free(stars.stars);
}
