/* Star catalogues list the cores of some globular clusters and galaxies as stars. Their light is the deep
 * sky's. */
#ifndef BAKE_CORES_H
#define BAKE_CORES_H

#include <stdbool.h>

#include "base/vector.h"

/* For steps after `deep_sky`, on one thread. */
bool is_deep_sky_core(es_vec3 direction, double vmag);

#endif
