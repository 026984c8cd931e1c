/* How the measured bodies are turned. */
#ifndef ES_ASTRO_MOTION_ROTATION_H
#define ES_ASTRO_MOTION_ROTATION_H

#include "astro/body.h"

/* The uniform rotation nearest to a body's own, about J2000. False if nobody has measured it. */
bool es_mean_spin(int naif_id, es_spin *spin);

/* ICRF to the body's own axes. The Earth's is the IAU 2006/2000B model without polar motion (0.5 arcsec), and
 * the long-term precession of Vondrak et al. 2011 past a thousand years from J2000. */
es_mat3 es_rotation(const es_body *body, es_instant at);

#endif
