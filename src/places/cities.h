/* The Earth's towns, with their time zones. */
#ifndef ES_PLACES_CITIES_H
#define ES_PLACES_CITIES_H

#include "astro/ranking.h"

typedef struct es_city {
    const char *name, *region, *country; /* UTF-8, in the pack; the region may be empty */
    const char *zone;                    /* IANA */
    double latitude, longitude;
    double elevation_m; /* above the sea; NAN where it is not known */
    double population;
    int namesakes; /* how many smaller cities the text fitted too: if any, say which one was taken */
} es_city;

/* A town in any case, with or without accents, a region or a country: "sao paulo", "Portland, Maine",
 * "London UK". A principal city has the first say, if it has five times the people of the next of those.
 * Otherwise it takes a town with three times the people of the next, or gives ES_BAD_INPUT and lists them.
 * For an unknown name the error suggests the nearest ones. May be ES_PENDING. */
es_status es_city_lookup(const es_world *world, const char *text, es_city *city, es_error *error);

/* "Portland, Maine, United States of America", which es_city_lookup accepts. Returns `text`. */
enum { ES_CITY_TEXT = 192 };
char *es_city_label(const es_city *city, char text[ES_CITY_TEXT]);

/* Offers the towns that fit, by their names and places. May be ES_PENDING, having offered what it could. */
es_status es_rank_cities(es_ranking *ranking, const es_world *world, const es_terms *terms, es_error *error);

/* By a ranking's index. The principal cities' names count from 0, and past the last is ES_BAD_DATA. */
es_status es_city_get(const es_world *world, int index, es_city *city, es_error *error);

#endif
