/* Places as receivers and maps write them without degrees. `plain` comes from es_typed_plain, and each
 * message gives the cause without quoting the text. */
#ifndef ES_PLACES_GRID_REFERENCE_H
#define ES_PLACES_GRID_REFERENCE_H

#include "places/coordinates.h"

/* "31U 448251 5411932": a zone, its band of latitude or its hemisphere, the easting and the northing. */
bool es_is_utm(const char *plain);
es_status es_utm_scan(const char *plain, es_coordinates *found, es_error *error);

/* An Open Location Code: "8FW4V75V+8Q", or a short one such as "V75V+8Q Paris". Returns its length, or 0. */
int es_plus_code_length(const char *plain);
static inline bool es_plus_code_is_short(const char *plain) {
    return plain[4] == '+' || plain[6] == '+';
}
/* A short code is the one nearest to a place, in degrees. */
es_coordinates es_plus_code_scan(const char *plain, double near_latitude, double near_longitude);

#endif
