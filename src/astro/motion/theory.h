/* ERFA's analytic theories of the Earth and the Moon, for dates outside the ephemeris. Their series are slow,
 * and a search asks for many times close together, so they are summed on a fixed grid and interpolated. */
#ifndef ES_ASTRO_MOTION_THEORY_H
#define ES_ASTRO_MOTION_THEORY_H

#include "astro/system.h"

enum { ES_THEORY_NODES = 16 };

/* The grid points of one body that were summed last. Start it zeroed. No result depends on what it holds. */
typedef struct es_theory_cache {
    struct es_theory_node {
        bool filled;
        double day; /* Julian, TT */
        es_state state;
    } nodes[ES_THEORY_NODES];
} es_theory_cache;

/* From the Sun, on ICRF axes. Within 10 km of eraEpv00, whose own error is over 40 km by 2500. */
es_state es_theory_earth(es_theory_cache *cache, es_instant at);
/* From the Earth. Within 0.15 km of eraMoon98, once that is set back by its lead on the real Moon. */
double es_theory_moon_lead_s(double day);
es_state es_theory_moon(es_theory_cache *cache, es_instant at);
/* From the Sun, by eraPlan94, which is fast as it is. Mercury is 1 and Neptune 8. */
es_state es_theory_planet(int planet, es_instant at);

#endif
