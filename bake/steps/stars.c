/* The star catalogue, with the constellations and the names of stars. See docs/worlds.md. */
#include <stdlib.h>

#include "cores.h"
#include "stars/stars.h"

void bake_step(void) {
    star_list stars = merge_catalogues();
    for (star *one = stars.stars; one < stars.stars + stars.count; one++)
        if (one->id && !one->hip && is_deep_sky_core(one->direction, one->vmag)) one->id = 0;
    write_constellations(&stars);
    write_tiers(&stars);
    table_writer names = {.row_size = sizeof(es_name_row)};
    add_star_names(&names, &stars);
    write_names(&names, ES_NAMES_FILE);
    free(stars.stars);
}
