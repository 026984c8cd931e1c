#include "terrain/foreground/marker.h"

es_bearing es_marker_bearing(const es_marker *marker, const es_body *earth, es_place eye, bool in_air) {
    const es_vec3 apart_m =
        es_sub(es_place_position(earth, es_marker_top(marker)), es_place_position(earth, eye));
    const es_vec3 up = es_direction(eye.longitude, eye.latitude),
                  east = es_direction(eye.longitude + ES_PI / 2, 0);
    const double east_m = es_dot(apart_m, east), north_m = es_dot(apart_m, es_cross(up, east));
    const double level_m = hypot(east_m, north_m);
    const double lift = in_air ? ES_GROUND_REFRACTION * level_m / (2 * earth->radii_m.x) : 0;
    return (es_bearing){fmod(atan2(east_m, north_m) + ES_TAU, ES_TAU),
                        atan2(es_dot(apart_m, up), level_m) + lift, level_m};
}
