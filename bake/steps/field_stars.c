/* What share of the Milky Way's light each band of magnitude needs, to give real counts of stars. */
#include <stdlib.h>

#include "astro/catalogue/diffuse_sky.h"
#include "astro/world.h"
#include "raster.h"
#include "tycho_list.h"

enum { MILKY_WAY_LEVEL = 2 };

/* The logarithm of the stars in a square degree brighter than V 15, 16, 17 and 18, as a mean over longitude,
 * at each of es_share_latitudes_deg (Allen's Astrophysical Quantities, as commonly transcribed). */
static const double ALLEN[ES_SHARE_LATITUDES][4] = {{3.085, 3.460, 3.809, 4.130},
                                                    {2.985, 3.331, 3.648, 3.939},
                                                    {2.591, 2.875, 3.124, 3.349},
                                                    {2.110, 2.347, 2.553, 2.744}};
static const double RING_HALF_WIDTH_DEG[ES_SHARE_LATITUDES] = {1.5, 2, 4, 12};

/* The sky round one latitude, on both sides of the plane. */
typedef struct ring {
    double solid_angle, milky_way_lux;
    double tycho_stars, tycho_lux[ES_FIRST_FIELD_BAND]; /* all to V 12; the light of those beyond the tiers */
} ring;

static ring *ring_of(ring rings[ES_SHARE_LATITUDES], es_vec3 direction) {
    const double latitude_deg = asin(fmin(fabs(es_dot(direction, ES_GALACTIC_POLE)), 1)) / ES_DEGREE;
    for (int at = 0; at < ES_SHARE_LATITUDES; at++)
        if (fabs(latitude_deg - es_share_latitudes_deg[at]) < RING_HALF_WIDTH_DEG[at]) return &rings[at];
    return NULL;
}

static plane read_milky_way(void) {
    es_pack *pack;
    es_milky_way map;
    BAKE_TRY(es_pack_open(bake_host(), &pack, &error));
    BAKE_TRY(es_milky_way_open(pack, MILKY_WAY_LEVEL, &map, &error));
    const plane light = plane_new(map.width, map.height);
    float(*row)[4] = bake_allocate((size_t)map.width, sizeof *row);
    for (int y = 0; y < map.height; y++) {
        es_milky_way_rows(&map, y, 1, 1, row[0]);
        for (int x = 0; x < map.width; x++)
            *plane_at(&light, x, y) = (float)es_luminance((es_rgb){row[x][0], row[x][1], row[x][2]});
    }
    free(row);
    es_pack_close(pack);
    return light;
}

static void measure_rings(const plane *milky_way, const tycho_list *tycho, ring rings[ES_SHARE_LATITUDES]) {
    for (int y = 0; y < milky_way->height; y++) {
        const double latitude = row_latitude(y, milky_way->height);
        const double solid_angle = es_square(ES_PI / milky_way->height) * cos(latitude);
        for (int x = 0; x < milky_way->width; x++) {
            ring *in = ring_of(rings, es_direction(column_longitude(x, milky_way->width), latitude));
            if (in)
                in->solid_angle += solid_angle, in->milky_way_lux += solid_angle * *plane_at(milky_way, x, y);
        }
    }
    for (const tycho_star *star = tycho->stars; star < tycho->stars + tycho->count; star++) {
        ring *in = star->vmag > 0 && star->vmag < ES_TYCHO_VMAG ? ring_of(rings, star->direction) : NULL;
        if (!in) continue;
        in->tycho_stars++;
        if (!star->twin) in->tycho_lux[star->vmag > es_band_end_vmag(0)] += es_lux_of_vmag(star->vmag);
    }
}

/* In a square degree. Up to Allen's first column it is the parabola through Tycho-2's own count at V 12 and
 * Allen's at 15 and 16. */
static double stars_brighter(const ring *in, const double allen[4], double vmag) {
    if (vmag >= 15) return pow(10, allen[(int)vmag - 15]);
    const double at_12 = log10(in->tycho_stars * es_square(ES_DEGREE) / in->solid_angle);
    const double slope = (allen[0] - at_12) / 3, bend = (allen[1] - allen[0] - slope) / 4;
    return pow(10, at_12 + (vmag - 12) * (slope + bend * (vmag - 15)));
}

static double band_lux(const ring *in, const double allen[4], int band) {
    if (band < ES_FIRST_FIELD_BAND) return in->tycho_lux[band];
    const double first = es_band_end_vmag(band - 1);
    return (stars_brighter(in, allen, first + 1) - stars_brighter(in, allen, first)) * in->solid_angle /
           es_square(ES_DEGREE) * ES_BAND_MEAN * es_lux_of_vmag(first);
}

static uint8_t code_at(const plane *milky_way, es_sky_cell node) {
    const double cd_m2 = plane_toward(milky_way, es_unit(es_sky_square_of(node).corner));
    return rounded_code(log2(cd_m2 / ES_MILKY_WAY_DIMMEST_CD_M2) * ES_MILKY_WAY_CODES_PER_STOP);
}

void bake_step(void) {
    const tycho_list tycho = read_tycho();
    const plane sharp = read_milky_way(), milky_way = plane_blurred(&sharp, 0.7);
    ring rings[ES_SHARE_LATITUDES] = {0};
    measure_rings(&milky_way, &tycho, rings);
    table_writer table = {.row_size = sizeof(es_field_model)};
    es_field_model *model = growing_add(&table.rows, sizeof *model);
    for (int at = 0; at < ES_SHARE_LATITUDES; at++) {
        double sum = 0;
        for (int band = 0; band < ES_FAINT_BANDS; band++)
            sum += model->shares[band][at] =
                (float)(band_lux(&rings[at], ALLEN[at], band) / rings[at].milky_way_lux);
        if (!(sum < 1)) bake_fail("the faint stars have %g of the Milky Way's light", sum);
    }
    for (int face = 0; face < 6; face++)
        for (int y = 0; y < ES_FIELD_NODES; y++)
            for (int x = 0; x < ES_FIELD_NODES; x++)
                model->milky_way[face][y][x] = code_at(&milky_way, (es_sky_cell){face, ES_FIELD_LEVEL, x, y});
    table_write(&table, ES_FIELD_FILE, BAKE_LATER);
}
