#include "atmosphere/towns/rings.h"

#include <string.h>

#include "base/units.h"

#define SECTOR (ES_TAU / ES_TOWN_SECTORS)
#define OUTSKIRTS 4.0 /* radii, within which 94% of a town's light lies */

double es_ring_distance_m(double ring) {
    return ES_FIRST_RING_M * pow(ES_RING_RATIO, ring);
}

double es_ring_cell_m2(int ring) {
    const double inner_m = ring ? es_ring_distance_m(ring - 0.5) : 0;
    return (es_square(es_ring_distance_m(ring + 0.5)) - es_square(inner_m)) * SECTOR / 2;
}

typedef struct gathering {
    es_town_rings *rings;
    double blur_m;
    double distance_m[ES_TOWN_RINGS], cell_m2[ES_TOWN_RINGS];
    double east[ES_TOWN_SECTORS], north[ES_TOWN_SECTORS];
} gathering;

static double ring_of(double distance_m) {
    return log(fmax(distance_m, 1) / ES_FIRST_RING_M) / log(ES_RING_RATIO);
}

/* A town that is small beside the cells is shared among the four round it. */
static void add_point(es_town_rings *rings, double ring, double sector, double lumens) {
    const int inner = (int)ring, left = (int)floor(sector);
    for (int corner = 0; corner < 4; corner++) {
        const int out = corner / 2, on = corner % 2;
        if (inner + out >= ES_TOWN_RINGS) break;
        rings->lumens[inner + out][(left + on) % ES_TOWN_SECTORS] +=
            (float)(lumens * (1 - fabs(ring - inner - out)) * (1 - fabs(sector - left - on)));
    }
}

/* Rings are five times as deep as sectors are wide, so a far town is sampled as if it were that much deeper.
 */
static void add_spread(const gathering *g, const es_lit_town *town, double radius_m, double sector) {
    const double distance_m = hypot(town->east_m, town->north_m), reach_m = OUTSKIRTS * radius_m;
    const double depth_m = fmax(radius_m, (ES_RING_RATIO - 1) * distance_m / 2);
    const int first = (int)fmax(0, floor(ring_of(distance_m - reach_m))),
              last = (int)fmin(ES_TOWN_RINGS - 1, ceil(ring_of(distance_m + reach_m)));
    const int half =
        distance_m > reach_m ? (int)ceil(asin(reach_m / distance_m) / SECTOR) : ES_TOWN_SECTORS / 2;
    const int left = (int)sector - half + 1 + ES_TOWN_SECTORS;
    float shares[ES_TOWN_RINGS][ES_TOWN_SECTORS];
    double sum = 0;
    for (int ring = first; ring <= last; ring++) {
        const double out = 1 + es_square((g->distance_m[ring] - distance_m) / depth_m);
        const double across = 2 * g->distance_m[ring] / es_square(radius_m);
        for (int i = 0; i < 2 * half; i++) {
            const int at = (left + i) % ES_TOWN_SECTORS;
            const double toward_m = g->east[at] * town->east_m + g->north[at] * town->north_m;
            shares[ring][i] = (float)(g->cell_m2[ring] / es_square(out + across * (distance_m - toward_m)));
            sum += shares[ring][i];
        }
    }
    for (int ring = first; ring <= last; ring++)
        for (int i = 0; i < 2 * half; i++)
            g->rings->lumens[ring][(left + i) % ES_TOWN_SECTORS] +=
                (float)(shares[ring][i] * town->lumens / sum);
}

static void add_town(void *context, const es_lit_town *town) {
    const gathering *g = context;
    const double distance_m = hypot(town->east_m, town->north_m), radius_m = hypot(town->radius_m, g->blur_m);
    const double sector = atan2(town->east_m, town->north_m) / SECTOR + ES_TOWN_SECTORS;
    if (radius_m < 0.5 * SECTOR * distance_m)
        add_point(g->rings, ring_of(distance_m), sector, town->lumens);
    else
        add_spread(g, town, radius_m, sector);
}

es_status es_town_rings_gather(es_town_rings *rings, const es_pack *pack, double latitude, double longitude,
                               double blur_m, es_error *error) {
    gathering g = {.rings = rings, .blur_m = blur_m};
    memset(rings, 0, sizeof *rings);
    for (int ring = 0; ring < ES_TOWN_RINGS; ring++) {
        g.distance_m[ring] = es_ring_distance_m(ring);
        g.cell_m2[ring] = es_ring_cell_m2(ring);
    }
    for (int sector = 0; sector < ES_TOWN_SECTORS; sector++) {
        g.east[sector] = sin(sector * SECTOR);
        g.north[sector] = cos(sector * SECTOR);
    }
    return es_lit_towns_visit(pack, latitude, longitude, g.distance_m[ES_TOWN_RINGS - 1], add_town, &g,
                              error);
}
