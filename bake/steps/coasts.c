/* The Earth's shorelines, the levels of its lakes, and its heights, which must agree with both. */
#include "coasts/coasts.h"

#include <stdlib.h>

#include "base/parallel.h"

static void write_set(void *shores, int set) {
    write_shore_set(shores, set);
}

void bake_step(void) {
    gshhg *shores = gshhg_read();
    name_waters(shores);
    const plane metres = bake_heights(shores);
    estimate_levels(shores, &metres);
    free(metres.values);
    es_parallel_for(ES_SHORE_SETS, write_set, shores);
}
