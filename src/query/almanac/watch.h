/* The sky from one place on the Earth, for a day or two about an instant. Precession, nutation and the stars'
 * own motions stand still, which is good to 0.3 arcsec and makes each look ten times cheaper. */
#ifndef ES_QUERY_ALMANAC_WATCH_H
#define ES_QUERY_ALMANAC_WATCH_H

#include "astro/sight.h"

/* A body of the Solar System, or something far that keeps the sight it had when it was looked up. */
typedef struct es_sky_target {
    es_object object;
    es_sight far;
} es_sky_target;

static inline es_sky_target es_target_of_body(int body) {
    return (es_sky_target){.object = es_solar_object(body)};
}
static inline bool es_is_body(es_object object, int body) {
    return es_same_object(object, es_solar_object(body));
}

/* `sol` is the open Solar System. May be ES_PENDING. */
es_status es_target_of(const es_system *sol, es_object object, es_instant at, es_sky_target *target,
                       es_error *error);

/* An eye at the Earth's centre. It has no horizon. */
es_observer es_geocentre(const es_system *sol, es_instant at);

es_sight es_see_target(const es_observer *observer, const es_sky_target *target);

/* The angle that a body's largest radius takes up; 0 for anything far. */
double es_angular_radius(const es_system *sol, es_object object, double distance_m);

typedef struct es_watch {
    es_observer start;
    es_place place;
    es_vec3 pole;
} es_watch;

es_watch es_watch_from(const es_system *sol, es_place place, es_instant at);

/* Seconds count from the watch's instant, and may be negative. */
es_observer es_watch_observer(const es_watch *watch, double seconds);
es_horizontal es_watch_horizontal(const es_watch *watch, const es_sky_target *target, double seconds);

/* The altitude then of a direction that stays put among the stars. */
double es_watch_altitude(const es_watch *watch, es_vec3 apparent, double seconds);

/* Westward from the meridian. */
double es_hour_angle(double latitude, es_horizontal toward);

/* When the target next has that hour angle after `from_s`: 0 gives its transit. */
double es_watch_reaches(const es_watch *watch, const es_sky_target *target, double hour_angle, double from_s);

/* Where things rise and set: the airless altitude of a point that is seen on the horizon. */
typedef struct es_horizon {
    double level;         /* all round, where there is no skyline */
    const float *skyline; /* from north through east at even steps, or NULL */
    int count;
} es_horizon;

/* The almanacs' 34 arcminutes of refraction, and the geometric dip for an eye that far above the ground. */
es_horizon es_level_horizon(double height_m);
double es_horizon_altitude(const es_horizon *horizon, double azimuth);

#endif
