/* The names that satellites answer to. Each `key` is folded. */
#ifndef ES_ASTRO_SATELLITES_NAMES_H
#define ES_ASTRO_SATELLITES_NAMES_H

#include "astro/body_names.h"
#include "astro/satellites/fleet.h"

/* A satellite's path is this and its number. */
#define ES_SATELLITE_PATH "3.norad-"

#define ES_SATELLITES_ADVICE                                                                                 \
    "run `earthshine fetch satellites`, or give a TLE or OMM file with --satellites; in the planetarium "    \
    "both are under Plan"

/* For one that its file does not name: "ISS", or "NORAD 5". */
void es_satellite_usual_name(int number, char name[ES_NAME_TEXT]);
/* Fills `words` and `letters`. */
void es_satellite_index_names(es_satellite *satellite);

/* Its own, the parts of such as "ISS (ZARYA)", its launch, and what people call it. Not its number. */
void es_satellite_names(const es_satellite *satellite, es_body_names *names);

/* The body that has the name, or the number after "NORAD"; else -1. Of several it is the lowest number. */
int es_satellite_named(const es_fleet *fleet, const char *key);

/* ES_BAD_INPUT, with how to get its elements, if `key` plainly means a satellite that the fleet lacks. */
es_status es_satellite_check_wanted(const es_fleet *fleet, const char *key, const char *typed,
                                    es_error *error);

#endif
