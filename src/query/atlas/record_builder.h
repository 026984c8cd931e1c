/* A record as it is being written. */
#ifndef ES_QUERY_ATLAS_RECORD_BUILDER_H
#define ES_QUERY_ATLAS_RECORD_BUILDER_H

#include <stddef.h>

#include "astro/catalogue/deep_sky.h"
#include "query/atlas/record.h"
#include "query/atlas/traits.h"

#define ES_NO_PARALLAX "Hipparcos gave it no usable parallax, so its distance is uncertain"

typedef struct es_record_builder {
    es_record *record;
    const char *group;
    const char *basis;   /* of the rows that follow */
    const char *unknown; /* while set, the rows that follow have no data, for this reason */
} es_record_builder;

/* Starts a group, and clears `unknown`. */
void es_record_group(es_record_builder *builder, const char *title);

/* The unit may be "". The text that is shown takes a handier one for "km", "s" and "Pa". It has `digits`
 * significant ones, or with 0 it is a magnitude. */
void es_record_number(es_record_builder *builder, const char *key, const char *label, double value,
                      const char *unit, int digits);
void es_record_words(es_record_builder *builder, const char *key, const char *label, const char *words);
void es_record_flag(es_record_builder *builder, const char *key, const char *label, bool value);

/* Two rows, whose keys are `key` with "ra" and "dec" after it, in degrees, shown in sexagesimal. */
void es_record_direction(es_record_builder *builder, const char *key, const char *label, es_vec3 direction);

/* Sets `unknown` to `reason`, or clears it. A reason speaks of instruments and measures, not of software. */
static inline void es_record_unless(es_record_builder *builder, bool missing, const char *reason) {
    builder->unknown = missing ? reason : NULL;
}

/* The groups that are an object's own. */
es_status es_describe_deep_sky(es_record_builder *builder, const es_pack *pack, es_system_id id,
                               const es_deep_sky_entry *entry, es_instant at, es_error *error);
void es_describe_star(es_record_builder *builder, const es_system *system, int body, const es_star *star,
                      es_instant at);
void es_describe_pair(es_record_builder *builder, const es_system *system, int body,
                      const struct es_pair *pair, es_instant at);
void es_describe_variation(es_record_builder *builder, const struct es_variable *variable, es_instant at);
/* It also gives the rows that are there their basis. */
void es_describe_discovery(es_record_builder *builder, const struct es_exoplanet *planet);
void es_describe_body(es_record_builder *builder, const es_system *system, int body, const es_star *star,
                      es_instant at);

/* A feature's entry and summary too. `sight` is its own, from the Earth. */
es_status es_describe_feature(es_record_builder *builder, const es_system *sol, es_object object,
                              const es_sight *sight, es_error *error);

#endif
