/* The Earth's meteor showers: when each is active, how strongly, and where its radiant is. */
#ifndef ES_ASTRO_METEORS_SHOWERS_H
#define ES_ASTRO_METEORS_SHOWERS_H

#include "astro/pack.h"
#include "astro/system.h"

/* Dates are the Sun's longitudes for the equinox of J2000, in degrees, as the IMO gives them. */
typedef struct es_shower {
    uint64_t id; /* as a deep-sky object */
    char name[32], parent[56];
    float start_deg, peak_deg, end_deg;
    float zhr;        /* at the peak, in a usual year */
    float rise, fall; /* how fast the rate's decimal logarithm falls, per degree before and after the peak */
    float population; /* how many times more meteors there are for each magnitude */
    float speed_m_s;  /* on entering the air */
    float ra_deg, dec_deg, ra_drift, dec_drift; /* the radiant at the peak, and its change per degree */
} es_shower;

/* One that was recorded. */
typedef struct es_outburst {
    int32_t shower, year;
    float peak_deg, width_deg; /* at half of its height */
    float zhr;
} es_outburst;

/* The file's groups are the showers, and its rows the outbursts. */
#define ES_SHOWERS_FILE "deep-sky/showers.bin"
typedef struct es_showers {
    int count, outburst_count;
    const es_shower *each;
    const es_outburst *outbursts;
} es_showers;

/* Never ES_PENDING. */
es_status es_showers_open(const es_pack *pack, es_showers *showers, es_error *error);

/* NULL if the id is no shower's. */
const es_shower *es_shower_of(const es_showers *showers, es_system_id id);

/* The date as showers keep it. */
typedef struct es_shower_date {
    double longitude_deg; /* geometric; within 0.005 degrees, or 7 minutes, from 1800 to 2200 */
    double year;          /* with its fraction */
} es_shower_date;

es_shower_date es_shower_date_at(es_instant at);

/* The instant nearest to `near` at which the Sun has that longitude. */
es_instant es_instant_of_longitude(double longitude_deg, es_instant near);

/* The zenithal hourly rate: what one watcher would count with the radiant overhead and stars of magnitude 6.5
 * in sight. It is 0 outside the shower's dates. */
double es_shower_zhr(const es_showers *showers, const es_shower *shower, es_shower_date date);

/* That year's outburst, or NULL. */
const es_outburst *es_shower_outburst(const es_showers *showers, const es_shower *shower, double year);

/* ICRS, before the Earth's pull bends it. Outside the shower's dates it is that of the peak. */
es_vec3 es_shower_radiant(const es_shower *shower, es_shower_date date);

#endif
