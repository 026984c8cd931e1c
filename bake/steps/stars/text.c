/* Small readers for the star bake's sources. */
#include <string.h>

#include "stars.h"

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

es_vec3 motion_of(es_vec3 direction, double east_mas, double north_mas) {
    const es_vec3 east = es_unit(es_cross((es_vec3){0, 0, 1}, direction));
    return es_add_scaled(es_scale(east, east_mas * ES_MAS), es_cross(direction, east), north_mas * ES_MAS);
}
