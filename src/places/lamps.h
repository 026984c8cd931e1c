/* Street lamps for the towns round a place. They are projected: only each town's total follows from data. */
#ifndef ES_PLACES_LAMPS_H
#define ES_PLACES_LAMPS_H

#include "places/lights.h"

/* A far one stands for many. */
typedef struct es_lamp {
    es_vec3 up;      /* the geodetic vertical at it, in the Earth's axes */
    float lumens;    /* that it sends upward */
    float whiteness; /* from 0 for sodium to 1 for a white diode */
    float cover;     /* from 0 to 1: how hemmed in it is by houses and trees */
} es_lamp;

/* Zero is an empty list. */
typedef struct es_lamps {
    es_lamp *items;
    int count, capacity;
} es_lamps;

/* The share of a lamp's light that reaches an eye at an altitude of that sine over it. */
double es_lamp_unscreened(const es_lamp *lamp, double altitude_sine);

/* For an eye that high over the ground. A lamp's place does not depend on the eye's. May be ES_PENDING, with
 * the towns at hand. */
es_status es_lamps_gather(es_lamps *lamps, const es_pack *pack, double latitude, double longitude,
                          double above_m, es_error *error);

#endif
