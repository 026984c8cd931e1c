/* Small readers for lines of text and GeoJSON. */
#ifndef BAKE_READERS_H
#define BAKE_READERS_H

#include "bake.h"
#include "base/vector.h"

#define CELESTIAL "d3-celestial/data/"

/* Ends each line of a text in turn, and returns it; NULL after the last. */
char *next_line(char **cursor);

/* A GeoJSON feature's coordinates, one pair of those as a direction, and the place of a feature, if any. */
const cJSON *feature_coordinates(const cJSON *feature);
es_vec3 pair_direction(const cJSON *pair);
es_vec3 feature_direction(const cJSON *feature);

#endif
