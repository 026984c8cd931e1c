/* The planets that have been discovered round other stars. A figure that was not measured is NAN. */
#ifndef ES_ASTRO_STARS_EXOPLANETS_H
#define ES_ASTRO_STARS_EXOPLANETS_H

#include "astro/catalogue/table.h"
#include "astro/stars/star.h"

/* Its rows are es_planet_host, sorted by id, and its groups es_exoplanet. */
#define ES_EXOPLANETS_FILE "stars/exoplanets.bin"

typedef enum es_detection {
    ES_BY_TRANSIT,
    ES_BY_RADIAL_VELOCITY,
    ES_BY_MICROLENSING,
    ES_BY_IMAGING,
    ES_BY_TIMING,
    ES_BY_ASTROMETRY,
    ES_BY_OTHER_MEANS,
    ES_DETECTIONS
} es_detection;

typedef struct es_exoplanet {
    double period_d;
    float axis_au, eccentricity;
    float inclination;      /* to the plane of the sky, in radians */
    float mass, least_mass; /* in Earths. The second is M sin i */
    float radius;           /* in Earths */
    uint16_t year;
    uint8_t detection;
    char letter;
    char proper_name[20];
} es_exoplanet;

enum {
    ES_HOST_PLACED = 1,    /* its distance is from this list, since the star catalogue has none */
    ES_HOST_ADDED = 2,     /* the star catalogue lacks it altogether */
    ES_HOST_RANGED = 4,    /* that distance was measured */
    ES_HOST_PHOTOMETRY = 8 /* and so was its V magnitude */
};

typedef struct es_planet_host {
    es_system_id id;
    float direction[3], distance_pc, vmag, b_v; /* for one that is placed */
    float temperature_k, radius, mass;          /* in Suns */
    uint32_t first;                             /* of its planets, which go outward */
    uint16_t count, flags;
    char name[36], spectrum[12];
} es_planet_host;

es_status es_exoplanets_read(const es_pack *pack, es_table *hosts, es_error *error);

/* NULL for a star with no known planet. */
const es_planet_host *es_planet_host_with(const es_table *hosts, es_system_id id);

/* Gives a star its planets, and its place if the list's is the one that counts. */
void es_star_take_planets(es_star *star, const es_table *hosts, const es_planet_host *host);

/* False where its brightness is worked out from its size, heat and distance. */
static inline bool es_has_photometry(const es_star *star) {
    return !star->host || star->host->flags & ES_HOST_PHOTOMETRY;
}

/* The planets that have proper names in turn: start with NULL, and it ends with NULL. */
const es_exoplanet *es_next_named_planet(const es_table *hosts, const es_exoplanet *last);

/* It looks through them all. NULL only in a damaged list. */
const es_planet_host *es_host_of_planet(const es_table *hosts, const es_exoplanet *planet);

/* "transit", "radial velocity" and so on. */
const char *es_detection_name(const es_exoplanet *planet);

#endif
