// One galaxy, cluster or nebula, added to the backdrop: its picture, or else its PROFILE.
#include "air.glsl"
#include "look.glsl"
#include "projection.glsl"
#include "sampling.glsl"

uniform mat3 camera_to_picture; // to homogeneous coordinates that run from -1 to 1
uniform float weight;

out vec4 colour;

#ifdef PROFILE
uniform vec4 parts[2]; // es_sersic, in those coordinates: its centre, 1 / its scale each way, half its power
uniform vec4 tint;     // and the blur that a pixel gives

float part_at(vec4 part, vec2 place) {
    return part.x * exp(-pow(dot(place * part.yz, place * part.yz) + square(tint.w * part.y), part.w));
}

vec3 radiance_at(vec2 place) {
    return tint.rgb * (part_at(parts[0], place) + part_at(parts[1], place)) * ease(1.0, 0.7, length(place));
}
#else
uniform sampler2D picture;
uniform vec4 picture_place; // its centre in the texture, half its size there, and the level to read
uniform float picture_scale;

vec3 radiance_at(vec2 place) {
    vec2 at = picture_place.xy + clamp(place, -1.0, 1.0) * picture_place.z * vec2(1.0, -1.0);
    return read_map(picture, at, picture_place.w).rgb * picture_scale *
           step(max(abs(place.x), abs(place.y)), 1.0);
}
#endif

void main() {
    vec3 ray = pixel_ray(gl_FragCoord.xy);
    vec3 homogeneous = camera_to_picture * ray;
    Veil air = air_ahead(ray);
    colour =
        vec4(expose_diffuse(radiance_at(homogeneous.xy / max(homogeneous.z, 1e-3)) * air.through * weight,
                            air.glow),
             0.0);
}
