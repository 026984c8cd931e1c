/* Where things are and when: positions, almanacs and events. None of it needs GL. See docs/planning.md. */
#ifndef EARTHSHINE_ALMANAC_H
#define EARTHSHINE_ALMANAC_H

#include "earthshine/earthshine.h"

#ifdef __cplusplus
extern "C" {
#endif

/* On the Earth: geodetic, east positive, and above the WGS84 ellipsoid. It will not grow. */
typedef struct es_location {
    double latitude_deg, longitude_deg, height_m;
} es_location;

/* Members are only ever appended. A figure that an object does not have is NAN. */
typedef struct es_position {
    size_t size;                      /* set it to sizeof(es_position); it comes back as the size filled */
    double ra_icrs_deg, dec_icrs_deg; /* topocentric astrometric */
    double az_deg, alt_deg;           /* apparent and airless; azimuth from north through east */
    double refracted_alt_deg;
    double distance_km;
    double vmag; /* above the air and outside any eclipse; but a satellite in the Earth's shadow has none */
    double diameter_arcsec;
    double phase_angle_deg;
    double illuminated;    /* the lit share of the disc */
    double elongation_deg; /* from the Sun */
    /* Angles on the sky, counterclockwise as seen and within 180 degrees. North is the pole of the date. */
    double parallactic_angle_deg; /* from north to straight up */
    double bright_limb_deg;       /* from north to the middle of the lit limb */
    double tilt_deg;              /* from straight up to the same: 180 is a crescent lying like a boat */
    double pole_angle_deg;        /* from north to its own north pole */
    /* The planetocentric east longitude and latitude in the middle of its disc. */
    double libration_lon_deg, libration_lat_deg;
} es_position;

/* `name` is a name or an address: "Mars", "HIP 32349", "M31". */
ES_API es_status es_where(const es_world *world, const char *name, es_location site, double unix_s,
                          es_position *position, es_error *error);

/* The same for arrays. Sites and times pair off in order, and a single one of either serves for all.
 * `positions` has one for each pair; set the first one's `size`. A bad site or time is refused by its index
 * before any position is written. After another failure, some may have been. */
ES_API es_status es_where_many(const es_world *world, const char *name, const es_location *sites,
                               size_t site_count, const double *unix_s, size_t time_count,
                               es_position *positions, es_error *error);

/* The commands `where`, `site`, `almanac`, `events`, `stand` and `tonight`. A question is a JSON object of
 * their flags, such as {"site": "Graz", "date": "2021-03-28"}, and the answer is what they print with --json.
 * Free it with es_answer_free; it is NULL after a failure. */
ES_API es_status es_ask_where(const es_world *world, const char *question, char **answer, es_error *error);
ES_API es_status es_ask_site(const es_world *world, const char *question, char **answer, es_error *error);
ES_API es_status es_ask_almanac(const es_world *world, const char *question, char **answer, es_error *error);
ES_API es_status es_ask_events(const es_world *world, const char *question, char **answer, es_error *error);
ES_API es_status es_ask_stand(const es_world *world, const char *question, char **answer, es_error *error);
ES_API es_status es_ask_tonight(const es_world *world, const char *question, char **answer, es_error *error);
ES_API void es_answer_free(char *answer);

/* One of those by its name, with a view's site, time, zone, lens, heights and horizon for what the question
 * leaves out. This call is not in libearthshine-core. */
ES_API es_status es_view_ask(const es_view *view, const char *command, const char *question, char **answer,
                             es_error *error);

/* An orbit about the Sun, on the ecliptic of J2000. Members are only ever appended. */
typedef struct es_minor_body {
    size_t size; /* sizeof(es_minor_body) */
    /* "Apophis", "2024 YR4", or for a comet "C/2023 A3 (Tsuchinshan-ATLAS)" or "12P/Pons-Brooks" */
    const char *name;
    int number; /* an asteroid's, or 0 */
    bool is_comet;
    double perihelion_jd; /* TT */
    double perihelion_au, eccentricity;
    double inclination_deg, node_deg, perihelion_argument_deg;
    /* An asteroid's H and G. A comet's V: magnitude + 5 log(distance) + slope log(distance from the Sun). */
    double magnitude, slope;    /* NAN takes a usual value */
    double diameter_km, albedo; /* or 0 */
    double epoch_jd;            /* TT: when these elements held; 0 takes the time of perihelion */
} es_minor_body;

/* Adds it to the Solar System, or gives its orbit to the body that has its designation. Call it before
 * opening a view. ES_BAD_INPUT for impossible elements. */
ES_API es_status es_world_add_minor_body(es_world *world, const es_minor_body *body, es_error *error);

/* Does the same for every orbit in a file: the Minor Planet Center's comets or asteroids, JPL's small-body
 * CSV, or replies from JPL Horizons. `name` is for messages. A bad row is skipped, the host is warned of it
 * by line, and asking for its body is an error. ES_BAD_INPUT for a file that has no good row. */
ES_API es_status es_world_read_orbits(es_world *world, const char *name, es_stream file, es_error *error);

#ifdef __cplusplus
}
#endif

#endif
