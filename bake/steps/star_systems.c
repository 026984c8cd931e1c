/* Pairs, variables and discovered planets, tied to the star catalogue. See docs/worlds.md. */
#include "star_systems/star_systems.h"

#include "astro/catalogue/names.h"
#include "astro/world.h"

void bake_step(void) {
    star_catalogue stars = open_star_catalogue();
    table_writer names = {.row_size = sizeof(es_name_row)};
    const pair_list pairs = write_pairs(&stars, &names);
    write_variables(&stars, &pairs);
    write_exoplanets(&stars, &names);
    write_names(&names, ES_SYSTEM_NAMES_FILE);
    es_world_close(stars.world);
}
