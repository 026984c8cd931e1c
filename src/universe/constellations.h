/* The IAU's constellations. */
#ifndef ES_UNIVERSE_CONSTELLATIONS_H
#define ES_UNIVERSE_CONSTELLATIONS_H

typedef struct es_constellation {
    const char *abbreviation, *name, *genitive;
} es_constellation;

enum { ES_CONSTELLATIONS = 88 };
extern const es_constellation es_constellations[ES_CONSTELLATIONS];

/* NULL if there is none. */
const es_constellation *es_constellation_abbreviated(const char *abbreviation);

#endif
