/* The faint stars' files in the pack, which are tables as in astro/catalogue/format.h. */
#ifndef ES_ASTRO_FAINT_STARS_FORMAT_H
#define ES_ASTRO_FAINT_STARS_FORMAT_H

#include "astro/catalogue/format.h"
#include "astro/faint_stars/faint_stars.h"
#include "astro/faint_stars/sky_grid.h"

/* A file for each region of the sky grid. Its groups are the uint32_t ends of its cells' rows, which come
 * brightest first. */
#define ES_TYCHO_FILE "faint-stars/tycho-%02d.bin"
enum { ES_TYCHO_REGION_LEVEL = 2, ES_TYCHO_CELL_LEVEL = 6 };
enum { ES_TYCHO_REGION_CELLS = 1 << 2 * (ES_TYCHO_CELL_LEVEL - ES_TYCHO_REGION_LEVEL) };

typedef struct es_tycho_row {
    uint16_t place[2]; /* at J2000, in 65,535ths of its cell's sides: 0.1 arcsec */
    int16_t motion[2]; /* along those sides, in ES_TYCHO_MOTION_STEP of them a year */
    uint32_t number;   /* the key of its id */
    uint16_t magnitude;
    uint8_t colour, has_colour;
} es_tycho_row;
_Static_assert(sizeof(es_tycho_row) == 16, "the pack's layout");

#define ES_TYCHO_MOTION_STEP 2e-8 /* 0.13 mas in the middle of a face */
#define ES_TYCHO_FASTEST (2 * ES_ARCSEC)

/* Where to look for a number. A file serves ES_TYCHO_ZONES_A_FILE values of its first part, which is a zone
 * of the sky. Its groups are es_tycho_zone, and its rows, sorted, are the stars that the tiers have. */
#define ES_TYCHO_NUMBERS_FILE "faint-stars/numbers-%02d.bin"
enum { ES_TYCHO_ZONES = 9538, ES_TYCHO_ZONES_A_FILE = 1024 };

typedef struct es_tycho_zone {
    uint8_t count, regions[7];
} es_tycho_zone;

typedef struct es_tycho_alias {
    uint32_t number, id_low, id_high;
} es_tycho_alias;

/* One row, an es_field_model. */
#define ES_FIELD_FILE "faint-stars/field.bin"
enum { ES_FIELD_LEVEL = 8, ES_FIELD_NODES = (1 << ES_FIELD_LEVEL) + 1 };

/* Band `i` ends at V = 11 + i, and the first begins at ES_TIERS_VMAG. */
enum { ES_FAINT_BANDS = 8, ES_FIRST_FIELD_BAND = 2 };
static inline double es_band_end_vmag(int band) {
    return band < 0 ? ES_TIERS_VMAG : ES_FIELD_VMAG + band + 1 - ES_FAINT_BANDS;
}

/* A band's field stars are spread evenly in 1 / lux, which is nearly how counts grow. These are the last
 * over the first, and the mean lux over the brightest. */
#define ES_BAND_RATIO 2.51188643
#define ES_BAND_MEAN 0.60919525

typedef struct es_field_model {
    float shares[ES_FAINT_BANDS][ES_SHARE_LATITUDES]; /* of the Milky Way's light */
    /* That light at the corners of the cells, coded as its map is. By face, y and x. */
    uint8_t milky_way[6][ES_FIELD_NODES][ES_FIELD_NODES];
} es_field_model;

#endif
