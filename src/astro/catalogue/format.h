/* The catalogue's files in the pack, as the baker writes them and the engine reads them in place. */
#ifndef ES_ASTRO_CATALOGUE_FORMAT_H
#define ES_ASTRO_CATALOGUE_FORMAT_H

#include <stdint.h>

#include "base/units.h"
#include "base/vector.h"

/* Each file is this, its groups, its rows, and then texts that end in NUL, the first of them empty. */
typedef struct es_table_header {
    uint32_t version, text_size;
    uint32_t group_size, group_count;
    uint32_t row_size, row_count;
} es_table_header;

enum { ES_TABLE_VERSION = 1 };

#define ES_MAS (ES_ARCSEC / 1000)

/* The stars, in tiers. The second holds all the near ones that the first does not, so that the bounds of the
 * others hold nearly as well from 100 light years away as they do from the Sun. */
typedef struct es_star_tier {
    const char *file;
    double brightest_vmag;
    double largest_parallax;
} es_star_tier;

#define ES_NEAR_PARALLAX (13 * ES_MAS)
#define ES_FASTEST_STAR_M_S 1e6

enum { ES_STAR_TIERS = 7, ES_NEAR_TIER = 1 };
static const es_star_tier es_star_tiers[ES_STAR_TIERS] = {
    {"stars/bright.bin", -2, 800 * ES_MAS},     {"stars/near.bin", 6.5, 800 * ES_MAS},
    {"stars/v7.bin", 6.5, ES_NEAR_PARALLAX},    {"stars/v8.bin", 7.5, ES_NEAR_PARALLAX},
    {"stars/v9.bin", 8.5, ES_NEAR_PARALLAX},    {"stars/v10.bin", 9.5, ES_NEAR_PARALLAX},
    {"stars/faint.bin", 10.5, ES_NEAR_PARALLAX}};

/* A tier's groups: stars close on the sky, and alike in distance and speed. They come brightest first. */
typedef struct es_star_cell {
    float axis[3], chord;             /* no star is further than `chord` from the unit `axis` at J2000 */
    float most_motion, most_parallax; /* radians a year and radians: the bounds, and the rows' full scale */
    uint32_t first, count;
} es_star_cell;

typedef struct es_star_row {
    float direction[3]; /* at J2000 */
    int16_t motion[3];  /* velocity over distance */
    uint16_t parallax;  /* never zero */
    uint32_t key_low;   /* the low bits of its id */
    uint32_t key_high : 8;
    uint32_t magnitude : 12, colour : 8;
    uint32_t hipparcos : 1, has_parallax : 1, has_radial_velocity : 1, has_colour : 1;
} es_star_row;
_Static_assert(sizeof(es_star_row) == 28, "the pack's layout");

#define ES_VMAG_OF_CODE(code) (((code)-200) / 100.0)
#define ES_B_V_OF_CODE(code) (((code)-40) / 80.0)
static inline int es_code_of_vmag(double vmag) {
    return (int)lround((vmag - ES_VMAG_OF_CODE(0)) * 100);
}
static inline int es_code_of_b_v(double b_v) {
    return (int)es_clamp((b_v - ES_B_V_OF_CODE(0)) * 80 + 0.5, 0, UINT8_MAX);
}

/* By Hipparcos number, and after those for the neighbours that have none. */
#define ES_STAR_DETAILS_FILE "stars/details.bin"
enum { ES_HIPPARCOS_NUMBERS = 120417, ES_TIER_SHIFT = 24 };
typedef struct es_star_details {
    uint32_t place;    /* 0 for no star; else (tier << ES_TIER_SHIFT) + row + 1 */
    uint32_t spectrum; /* a text */
    uint32_t hd, sao;
    uint16_t hr;
    uint16_t parallax_error; /* in 0.01 mas */
} es_star_details;

/* Every designation but the plain catalogue numbers, sorted by id. An object's first is the one to show. The
 * groups are the rows' numbers, in the order of their `word_set`, and then perhaps one that pads. */
#define ES_NAMES_FILE "stars/names.bin"
#define ES_DEEP_SKY_NAMES_FILE "deep-sky/names.bin"
typedef struct es_name_row {
    uint64_t id;
    uint64_t letters;   /* es_letters_of its key */
    uint32_t text, key; /* as shown, and folded */
    uint32_t word_set;  /* es_word_set_hash of its key */
    float rank;         /* among equal matches the lowest wins: about a magnitude */
} es_name_row;

/* The groups are es_figure and the rows es_figure_line; the borders' rows are es_border. */
#define ES_FIGURES_FILE "stars/figures.bin"
#define ES_BORDERS_FILE "stars/borders.bin"

/* A direction of B1875 is in the first row that holds it (Roman 1987). */
#define ES_SPANS_FILE "stars/spans.bin"
typedef struct es_span_row {
    double west, east, south;
    uint64_t constellation;
} es_span_row;

#endif
