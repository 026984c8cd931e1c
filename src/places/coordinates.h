/* The numbers in a typed position, gathered into angles and a height. site.h gives them their meaning. */
#ifndef ES_PLACES_COORDINATES_H
#define ES_PLACES_COORDINATES_H

#include <stdbool.h>

#include "earthshine/status.h"

typedef enum es_coordinate_role {
    ES_ROLE_UNSAID,
    ES_ROLE_LATITUDE,
    ES_ROLE_LONGITUDE,
    ES_ROLE_ELEVATION
} es_coordinate_role;

typedef struct es_coordinate {
    es_coordinate_role role; /* as a hemisphere, a label or a unit gave it */
    double value;            /* degrees, or metres */
} es_coordinate;

typedef struct es_coordinates {
    int count;
    es_coordinate values[3];
} es_coordinates;

/* `plain` comes from es_typed_plain. With `single`, it is known to hold one value, so that a comma in it is a
 * decimal comma. The message gives the cause without quoting the text. */
es_status es_coordinates_scan(const char *plain, bool single, es_coordinates *coordinates, es_error *error);

#endif
