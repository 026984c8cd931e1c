/* SDP4: what SGP4 adds for periods of 225 minutes or more. That is the pull of the Sun and the Moon, and
 * resonance with the Earth's field at 12 and 24 hours. sgp4.h has the sources and the units. */
#ifndef ES_ASTRO_SATELLITES_DEEP_SPACE_H
#define ES_ASTRO_SATELLITES_DEEP_SPACE_H

#include "astro/motion/motion.h"
#include "earthshine/status.h"

/* Radians, and radians a minute. `perigee` is its argument. */
typedef struct es_mean_orbit {
    double motion, eccentricity, inclination, node, perigee, anomaly;
} es_mean_orbit;

/* The Sun or the Moon. Each vector holds the amplitudes of three functions of its true anomaly. */
typedef struct es_perturber {
    double anomaly, motion, eccentricity; /* its own */
    es_vec3 of_eccentricity, of_inclination, of_anomaly, of_perigee, of_node;
} es_perturber;

enum { ES_MOST_RESONANT_TERMS = 10 };

/* Adds amplitude * sin(perigees * perigee + longitudes * longitude - phase) to the mean motion's rate. */
typedef struct es_resonant_term {
    double amplitude, phase;
    int perigees, longitudes;
} es_resonant_term;

typedef struct es_resonant_state {
    double minutes, longitude, motion;
} es_resonant_state;

typedef struct es_deep_space {
    es_perturber perturbers[2];
    es_mean_orbit rate; /* the steady part of their pull */

    int turns_a_day; /* 1 or 2 in resonance, else 0 */
    int term_count;
    es_resonant_term terms[ES_MOST_RESONANT_TERMS];
    double sidereal_angle, longitude_drift, perigee, perigee_rate;
    es_resonant_state start, reached;
} es_deep_space;

/* `rate` is from the Earth's flattening. */
void es_deep_space_begin(es_deep_space *deep, double epoch_days, double axis, const es_mean_orbit *epoch,
                         const es_mean_orbit *rate);

void es_deep_space_drift(es_deep_space *deep, double minutes, es_mean_orbit *orbit);
void es_deep_space_swing(const es_deep_space *deep, double minutes, es_mean_orbit *orbit);

#endif
