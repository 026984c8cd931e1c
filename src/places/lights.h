/* The light that the Earth's towns send upward, estimated from their populations. */
#ifndef ES_PLACES_LIGHTS_H
#define ES_PLACES_LIGHTS_H

#include "astro/pack.h"
#include "base/vector.h"
#include "time/instant.h"

/* Its light thins outward as Plummer's (1 + r^2 / radius^2)^-2, so that half is within the radius. */
typedef struct es_lit_town {
    double latitude, longitude;
    double east_m, north_m; /* from the place that was asked about, along the ground */
    double radius_m;
    double lumens;
    double population;
} es_lit_town;

typedef void es_town_visitor(void *context, const es_lit_town *town);

/* Each town within `reach_m`, in an order that does not depend on the place. ES_PENDING, having visited those
 * at hand, while some are on their way. */
es_status es_lit_towns_visit(const es_pack *pack, double latitude, double longitude, double reach_m,
                             es_town_visitor *visit, void *context, es_error *error);

/* The share of today's light that towns had then: none before 1880, and all of it from 2000. */
double es_lights_of_era(es_instant at);

/* The share of the lamps that are on, by the sine of the Sun's altitude. */
double es_lights_switched_on(double sun_sine);

#endif
