/* Bodies' maps and heights. */
#include "maps/maps.h"
#include "base/parallel.h"

static void bake_part(void *context, int index) {
    void (*const *parts)(void) = context;
    parts[index]();
}

void bake_step(void) {
    void (*parts[])(void) = {bake_earth_surface, bake_colour_maps, bake_earth_clouds, bake_earth_slopes,
                             bake_moon_relief};
    es_parallel_for(ES_COUNT(parts), bake_part, parts);
    write_map_index();
}
