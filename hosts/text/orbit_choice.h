/* Puts a user's orbit file into a world, which has room for a few hundred of the million that one may hold.
 */
#ifndef ES_TEXT_ORBIT_CHOICE_H
#define ES_TEXT_ORBIT_CHOICE_H

#include "astro/world.h"

/* Where they do not all fit, it takes those that `mentions` names anywhere, then the brightest from the Earth
 * at `at`, and warns. A bad file leaves the world as it was. */
es_status orbit_choice_load(es_world *world, const char *path, const char *mentions, es_instant at,
                            es_error *error);

#endif
