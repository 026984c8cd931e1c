/* Places as people type them. */
#ifndef ES_PLACES_SITE_H
#define ES_PLACES_SITE_H

#include "astro/sight.h"
#include "time/text.h"

enum { ES_SITE_TEXT = 160 };

typedef struct es_site {
    es_place place;                     /* height_m is the ground's elevation, and 0 unless it was given */
    double latitude_deg, longitude_deg; /* the same, exactly as typed */
    bool has_elevation;
    char name[ES_SITE_TEXT]; /* a city with its region and country; empty for coordinates */
    char zone[ES_ZONE_TEXT]; /* the city's IANA zone; empty for coordinates */
    int namesakes;           /* how many smaller cities have the name too: if any, say which one was taken */
} es_site;

/* Reads LAT,LON[,ELEVATION_M] in any common notation, a city's name or a landmark's. Longitude comes back in
 * (-180, 180] degrees. With a NULL world only coordinates are read. ES_PENDING while the cities are on their
 * way. The message quotes the text but leaves naming the field to the caller. */
es_status es_site_parse(const es_world *world, const char *text, es_site *site, es_error *error);

/* Whether a town or a landmark on the Earth has the name, even one of several that it cannot choose between.
 */
es_status es_site_is_named(const es_world *world, const char *text, bool *named, es_error *error);

/* One coordinate in the same notations, in degrees. */
es_status es_latitude_parse(const char *text, double *degrees, es_error *error);
es_status es_longitude_parse(const char *text, double *degrees, es_error *error);

#endif
