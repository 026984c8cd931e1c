#include "cores.h"

#include <stdlib.h>

#include "astro/catalogue/deep_sky.h"
#include "bake.h"

static const double CLUSTER_REACH = 30 * ES_ARCSEC, GALAXY_REACH = 8 * ES_ARCSEC, FAINTEST_VMAG = 13;

static int compare_heights(const void *first, const void *second) {
    const es_deep_sky_row *a = first, *b = second;
    return (a->direction[2] > b->direction[2]) - (a->direction[2] < b->direction[2]);
}

/* From south to north. */
static es_deep_sky_row *read_cores(size_t *count) {
    es_pack *pack = NULL;
    es_table table;
    BAKE_TRY(es_pack_open(bake_host(), &pack, &error));
    BAKE_TRY(es_deep_sky_read(pack, &table, &error));
    es_deep_sky_row *cores = bake_allocate(table.row_count, sizeof *cores);
    const es_deep_sky_row *rows = table.rows;
    for (const es_deep_sky_row *row = rows; row < rows + table.row_count; row++)
        if ((es_is_galaxy(row->kind) || row->kind == ES_GLOBULAR_CLUSTER) && row->vmag < FAINTEST_VMAG)
            cores[(*count)++] = *row;
    qsort(cores, *count, sizeof *cores, compare_heights);
    es_pack_close(pack);
    return cores;
}

bool is_deep_sky_core(es_vec3 direction, double vmag) {
    static es_deep_sky_row *cores;
    static size_t count;
    if (!cores) cores = read_cores(&count);
    size_t low = 0;
    for (size_t high = count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (cores[middle].direction[2] < direction.z - CLUSTER_REACH)
            low = middle + 1;
        else
            high = middle;
    }
    for (const es_deep_sky_row *core = cores + low;
         core < cores + count && core->direction[2] < direction.z + CLUSTER_REACH; core++) {
        const es_vec3 centre = es_unit((es_vec3){core->direction[0], core->direction[1], core->direction[2]});
        if (vmag > core->vmag &&
            es_angle(centre, direction) < (es_is_galaxy(core->kind) ? GALAXY_REACH : CLUSTER_REACH))
            return true;
    }
    return false;
}
