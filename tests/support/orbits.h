/* Worlds with a user's orbits in them. */
#ifndef TESTS_SUPPORT_ORBITS_H
#define TESTS_SUPPORT_ORBITS_H

#include "earthshine/almanac.h"

/* As the file "orbits.txt", a few bytes at a time. */
es_status read_orbits(es_world *world, es_bytes file, es_error *error);

/* A new world, for the caller to close, that has read `text` unless that is NULL. */
es_world *world_with_orbits(const char *text);

/* What such worlds have told their host since the last call, a line each. */
const char *take_warnings(void);

#endif
