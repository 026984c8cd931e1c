// For point.vert.glsl: what reaches the eye of a lamp's light, past the ground and the air.
#include "maps.glsl"

#ifdef CLOUD_MAP
uniform mat3 camera_to_body;
uniform vec3 eye_m;
uniform vec2 lamp_clouds; // as the last two of cloud_shell
#endif
uniform float lamp_eye_m;          // its height
uniform sampler2D ground_nearness; // as nearness.frag.glsl writes it

vec3 lamp_through(vec2 pixel, vec3 ray_m) {
    float range_m = length(ray_m);
    // A row of ground near the horizon spans kilometres, so the next one up decides.
    ivec2 above = min(ivec2(pixel) + ivec2(0, 1), textureSize(ground_nearness, 0) - 1);
    float seen = ease(1.3, 1.1, texelFetch(ground_nearness, above, 0).a * range_m);
#ifdef CLOUD_MAP
    vec3 point = normalize(eye_m + camera_to_body * ray_m);
    float mapped = read_layer(cloud_map, CLOUDS, Spot(map_place(point), -map_scales[CLOUDS].x)).r;
    seen *= 1.0 - 0.97 * mix(mapped * (1.6 - 0.6 * mapped), lamp_clouds.x, lamp_clouds.y);
#endif
#ifdef AIR_BELOW
    vec3 towards = normalize(camera_to_home * ray_m);
    vec3 up = normalize(vec3(0.0, 0.0, air_shell.x + lamp_eye_m) + towards * range_m);
    vec4 columns = columns_from_space(0.0, saturate(-dot(up, towards)));
    return seen * min(rgb_of(surviving(blend(air_extinction, columns))), 1.0);
#elif defined(AIR_WITHIN)
    vec3 direction = normalize(camera_to_home * ray_m);
    float height_m = height_along(air_eye_height, direction.z, range_m);
    return seen * air_before(ray_m, vec3(0.0, 0.0, 1.0), height_m, direction, range_m).through;
#else
    return vec3(seen);
#endif
}
