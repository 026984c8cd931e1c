/* Positions from the Swiss Ephemeris, through its `swetest` program: its library is AGPL, so not linked. */
#ifndef BAKE_STEPS_EPHEMERIS_SWETEST_H
#define BAKE_STEPS_EPHEMERIS_SWETEST_H

#include "astro/system.h"

typedef struct swetest_sweep {
    const char *folders;        /* of its data files, split by colons */
    double first_jd, step_days; /* TDB */
    int count;
} swetest_sweep;

/* Geometric states on ICRF axes. `body` is swetest's letter for it, or its number for
 * a moon. They are from the Solar System's barycentre, or else from the Earth. */
es_status swetest_states(swetest_sweep sweep, const char *body, bool barycentric, es_state *states,
                         es_error *error);

#endif
