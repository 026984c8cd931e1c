/* Small readers for the star bake's sources. */
#include "stars.h"

es_vec3 motion_of(es_vec3 direction, double east_mas, double north_mas) {
    const es_vec3 east = es_unit(es_cross((es_vec3){0, 0, 1}, direction));
    return es_add_scaled(es_scale(east, east_mas * ES_MAS), es_cross(direction, east), north_mas * ES_MAS);
}
