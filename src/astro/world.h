/* Everything that there is to look at: a seed, a simulation clock and the measured data. Looking never
 * changes it. One thread at a time may use the Solar System; other stars' systems are free to any number. */
#ifndef ES_ASTRO_WORLD_H
#define ES_ASTRO_WORLD_H

#include "astro/pack.h"
#include "astro/system.h"
#include "base/file_record.h"
#include "earthshine/files.h"

/* Every member is there, whatever the size of the host that was given. */
const es_host *es_world_host(const es_world *world);
es_pack *es_world_pack(const es_world *world);

/* Passes a printf message to the host's `warn`, if it has one. */
void es_world_warn(const es_world *world, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Tells the host's `progress`, if it has one. */
void es_world_progress(const es_world *world, const char *things, int done, int total);

es_seed es_world_seed(const es_world *world);

/* The simulation clock, which starts at the host's `now`. Pictures keep their own time. */
es_instant es_world_time(const es_world *world);

/* The record of the user's ephemerides, orbit files or satellites' files that it has read, which pictures
 * carry. */
const char *es_world_files(const es_world *world, es_file_kind kind);
void es_world_record_file(es_world *world, es_file_kind kind, const char *name, es_digest digest);

/* Changes when new data may have moved a body: an ephemeris has arrived, or an orbit has been given. */
unsigned es_world_revision(const es_world *world);

/* Positions never fail: they fall back on an analytic theory. This says whether those at `at` are final.
 * ES_PENDING while the pack's ephemeris for that time is on its way; ES_BAD_DATA if it is missing or damaged.
 * Outside the ephemeris it is ES_OK, and the host is warned once. Call it once for a frame or a question. */
es_status es_world_prepare(const es_world *world, es_instant at, es_error *error);

#endif
