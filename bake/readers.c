#include "readers.h"

#include <string.h>

#include "base/units.h"

char *next_line(char **cursor) {
    char *line = *cursor;
    if (!*line) return NULL;
    char *end = line + strcspn(line, "\n");
    *cursor = *end ? end + 1 : end;
    if (end > line && end[-1] == '\r') end--;
    *end = '\0';
    return line;
}

const cJSON *feature_coordinates(const cJSON *feature) {
    return cJSON_GetObjectItem(cJSON_GetObjectItem(feature, "geometry"), "coordinates");
}

es_vec3 pair_direction(const cJSON *pair) {
    return es_direction(cJSON_GetNumberValue(cJSON_GetArrayItem(pair, 0)) * ES_DEGREE,
                        cJSON_GetNumberValue(cJSON_GetArrayItem(pair, 1)) * ES_DEGREE);
}

es_vec3 feature_direction(const cJSON *feature) {
    return pair_direction(feature_coordinates(feature));
}
