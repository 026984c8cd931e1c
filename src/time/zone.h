/* Local clocks. A `zone` is an IANA name, which the host resolves, or a fixed offset such as "+05:45" or
 * "UTC-8". NULL and "" are UTC. */
#ifndef ES_TIME_ZONE_H
#define ES_TIME_ZONE_H

#include "earthshine/host.h"
#include "time/scales.h"

/* Seconds east of UTC. ES_BAD_INPUT for a zone that does not exist. */
es_status es_zone_offset(const es_host *host, const char *zone, es_instant at, int *offset_s,
                         es_error *error);

/* The instants at which the zone's clock shows `local`, earliest first. `*count` is 0 where the clocks jump
 * over it, and `at[0]` is then as long after the jump as `local` is; it is 2 where they go back. */
es_status es_zone_instants(const es_host *host, const char *zone, es_civil local, es_instant at[2],
                           int *count, es_error *error);

/* The same for a clock that is `offset_s` ahead of UTC. */
es_instant es_instant_of_local(es_civil local, int offset_s);

/* The zone's date, as a Julian day number. */
es_status es_zone_day(const es_host *host, const char *zone, es_instant at, int *day_number, es_error *error);

/* Reads an offset such as "Z", "+01:00", "-0800" or "GMT+2" and moves `*cursor` past it. */
bool es_offset_scan(const char **cursor, int *offset_s);

#endif
