/* The Earth's Sun, Moon and clear sky for a host's own scene. It needs no GL and no data pack, and reads no
 * clock: the same inputs always give the same light. See docs/air.md.
 *
 * Directions are on the host's axes, which are right-handed: +Y is up, +Z is north and +X is west until
 * `north_deg` turns them. A call that fails changes nothing. One thread at a time may use a sky. */
#ifndef EARTHSHINE_SKY_H
#define EARTHSHINE_SKY_H

#include "earthshine/transport.h"
#include "earthshine/types.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct es_sky es_sky;

/* Opens at noon on day 172 of 2025, at 45 N on the prime meridian, on a clear day. */
ES_API es_status es_sky_open(es_sky **sky, es_error *error);
/* Accepts NULL. */
ES_API void es_sky_close(es_sky *sky);

/* Members are only ever appended. Set `size` to sizeof(es_sky_clock), and start from es_sky_get_clock. */
typedef struct es_sky_clock {
    size_t size;
    double hour;     /* local civil time, 0 to 24 */
    int day_of_year; /* 1 to 366 */
    int year;        /* decides the Moon's place and phase */
    double latitude_deg, longitude_deg, utc_offset_h;
    double elevation_m;
    double north_deg; /* the turn from +Z to north, anticlockwise about +Y: at 90, +X is north.
                       * It is the field `north` too */
} es_sky_clock;

/* The clock as it was set. The transport's preview never shows here. */
ES_API void es_sky_get_clock(const es_sky *sky, es_sky_clock *clock);
ES_API es_status es_sky_set_clock(es_sky *sky, const es_sky_clock *clock, es_error *error);
ES_API es_status es_sky_set_hour(es_sky *sky, double hour, es_error *error);

/* The environment's fields, as text: "air.aerosol", "0.3". A change to the air or the fog costs about a tenth
 * of a second at the next question. */
ES_API es_status es_sky_set(es_sky *sky, const char *key, const char *value, es_error *error);
/* NULL for a key that is not the environment's. The text lasts until the next call. */
ES_API const char *es_sky_get(es_sky *sky, const char *key);

ES_API es_transport *es_sky_transport(es_sky *sky);

/* A directional light. It is complete as it stands and will not grow. */
typedef struct es_sky_light {
    es_vec3 direction;                /* unit, toward it as it is seen */
    double azimuth_deg, altitude_deg; /* from north through east; with refraction */
    double airless_altitude_deg, angular_radius_deg;
    es_rgb colour; /* what reaches the ground, over the luminance above the air: black once it has set */
    double lux_above_air; /* the intensity to go with `colour`, which holds all of the day's dimming */
    double lux;           /* at the ground, on a surface that faces it */
} es_sky_light;

/* Members are only ever appended. Set `size` to sizeof(es_daylight). */
typedef struct es_daylight {
    size_t size;
    es_sky_light sun, moon;
    double moon_lit;       /* the lit share of its disc */
    es_rgb skylight_lx;    /* on level ground, without the two discs */
    double illuminance_lx; /* with them */
    double zenith_cd_m2;
    es_day_phase phase;

    /* Smooth and overlapping, from 0 to 1 as the Sun's altitude goes: */
    double daylight;   /* from -6 degrees up to 10 */
    double night;      /* from 2 down to -6: when lamps come on */
    double deep_night; /* from -10 down to -18 */
    double horizon;    /* from 12 degrees on either side to the horizon */
    double morning;    /* on its way up: from -8 to 0, and back to 0 between 8 and 30 */
} es_daylight;

/* These three fail only for want of memory, or for a direction that is zero or not finite. */
ES_API es_status es_sky_daylight(es_sky *sky, es_daylight *daylight, es_error *error);
/* The share of light from space that arrives from a direction: zero below the horizon. */
ES_API es_status es_sky_transmittance(es_sky *sky, es_vec3 direction, es_rgb *share, es_error *error);
/* In cd/m2, without the discs. Below the horizon it is that of plain ground, through the haze. */
ES_API es_status es_sky_radiance(es_sky *sky, es_vec3 direction, es_rgb *cd_m2, es_error *error);

#ifdef __cplusplus
}
#endif

#endif
