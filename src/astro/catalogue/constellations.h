/* The IAU's constellations. */
#ifndef ES_ASTRO_CATALOGUE_CONSTELLATIONS_H
#define ES_ASTRO_CATALOGUE_CONSTELLATIONS_H

#include "astro/pack.h"
#include "astro/system.h"

typedef struct es_constellation {
    const char *abbreviation, *name, *genitive;
} es_constellation;

enum { ES_CONSTELLATIONS = 88 };
extern const es_constellation es_constellations[ES_CONSTELLATIONS];

/* NULL if there is none. */
const es_constellation *es_constellation_abbreviated(const char *abbreviation);

/* The one that holds an ICRS direction. May be ES_PENDING. */
es_status es_constellation_at(const es_pack *pack, es_vec3 direction, const es_constellation **constellation,
                              es_error *error);

/* A line between two stars. es_position_at carries each to a date; they bend as the eye leaves the Sun. */
typedef struct es_figure_line {
    es_state from, to;
} es_figure_line;

/* A stick figure and where to write its name. Serpens has two. */
typedef struct es_figure {
    es_vec3 label;          /* an ICRS direction from the Sun */
    uint32_t constellation; /* in es_constellations */
    uint32_t rank;          /* 1 for the best known, to 3 */
    uint32_t first, count;  /* of the lines */
} es_figure;

typedef struct es_figures {
    int count;
    const es_figure *figures;
    const es_figure_line *lines;
} es_figures;

/* They last as long as the pack. May be ES_PENDING. */
es_status es_figures_read(const es_pack *pack, es_figures *figures, es_error *error);

/* A piece of a boundary, about a degree long, between ICRS directions. Each border is there once. */
typedef struct es_border {
    float from[3], to[3];
} es_border;

es_status es_borders_read(const es_pack *pack, const es_border **borders, int *count, es_error *error);

#endif
