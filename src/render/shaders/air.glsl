// The air, for whoever draws something in it or behind it.
#include "shadow.glsl"

uniform vec3 star_lux, shine_lux, shine_direction;

struct Veil {
    vec3 through;
    vec3 glow;
};

Veil air_ahead(vec3 camera_ray) {
    return Veil(vec3(1.0), vec3(0.0));
}
Veil air_before(vec3 camera_ray, vec3 point, float height_m, vec3 globe_ray, float distance_m) {
    return Veil(vec3(1.0), vec3(0.0));
}
Veil air_past(vec3 closest_point, vec3 globe_ray) {
    return Veil(vec3(1.0), vec3(0.0));
}
vec3 starlight_at(vec3 point, float height_m) {
    return star_lux * unshadowed(point);
}
vec3 shine_at(vec3 point, float height_m) {
    return shine_lux;
}
vec3 skylight_at(vec3 point, float height_m) {
    return vec3(0.0);
}
vec3 sky_reflected(vec3 point, vec3 globe_direction) {
    return vec3(0.0);
}
