/* Right ascension and declination as people write them. */
#ifndef ES_ASTRO_CATALOGUE_SKY_PLACE_H
#define ES_ASTRO_CATALOGUE_SKY_PLACE_H

#include <stdbool.h>
#include <stddef.h>

#include "base/vector.h"
#include "earthshine/status.h"

/* An ICRS direction from "05h35m17s -05d23m28s", "5:35:17 -5:23:28", "05 35 17.3 -05 23 28", "RA 5h35m Dec
 * -5°23'", "83.82, -5.39" or "J053517.3-052328". A right ascension in one unmarked number is in degrees, and
 * in several it is in hours. `*found` is false for text of another form, and such text is no error; a value
 * out of range is. */
es_status es_sky_place_parse(const char *text, es_vec3 *direction, bool *found, es_error *error);

/* "05h35m17.3s -05d23m28s", with more digits where those are not zero. */
void es_sky_place_format(es_vec3 direction, char *text, size_t size);

#endif
