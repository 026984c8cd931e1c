/* The Earth's auroral ovals. Their place follows the geomagnetic latitude, the hour and the index Kp. Their
 * curtains are projected, and are no night's own. */
#ifndef ES_ATMOSPHERE_AURORA_H
#define ES_ATMOSPHERE_AURORA_H

#include <stdbool.h>

#include "base/colour.h"
#include "base/vector.h"

/* An `aurora` that is a usual night's from space, and none from under it. */
#define ES_AURORA_AUTO (-INFINITY)

#define ES_AURORA_FOOT_M 100e3
#define ES_AURORA_TOP_M 340e3

/* The nearer one. */
typedef struct es_aurora {
    es_mat3 body_to_oval; /* toward magnetic midnight, east of that, and the magnetic pole */
    double midnight_colatitude, noon_colatitude; /* of its edge toward the equator */
    double width;                                /* in radians, at midnight */
    double cd_m2;                                /* of a curtain that is seen square on */
    double sight; /* how far it is from the eye's zenith, in radians of the Earth */
} es_aurora;

/* `up` and `sun` are unit directions in the Earth's axes. */
es_aurora es_aurora_of(double kp, es_vec3 up, es_vec3 sun);

/* Whether an eye that high can see any of it. */
bool es_aurora_in_sight(const es_aurora *aurora, double height_m);

/* On level ground under the eye. */
es_rgb es_aurora_lux(const es_aurora *aurora);

#endif
