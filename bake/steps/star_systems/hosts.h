/* The stars of the list of exoplanets. */
#ifndef BAKE_STAR_SYSTEMS_HOSTS_H
#define BAKE_STAR_SYSTEMS_HOSTS_H

#include "astro/stars/exoplanets.h"
#include "star_systems.h"

/* NAN unless the member is a number above zero. */
double positive_member(const cJSON *object, const char *key);

/* All of a host's row but its planets. False for one that is no star, or of which too little is known. */
bool host_of(const star_catalogue *stars, const cJSON *entry, es_planet_host *host);

/* The same as a star of its own, for one whose match in the catalogue is taken. */
bool host_apart(const cJSON *entry, es_planet_host *host);

void add_host_names(table_writer *names, const cJSON *entry, const es_planet_host *host);

#endif
