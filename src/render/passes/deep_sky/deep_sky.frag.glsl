// One galaxy or nebula, added to the backdrop.
#include "air.glsl"
#include "look.glsl"
#include "projection.glsl"
#include "sampling.glsl"

uniform mat3 camera_to_picture; // to homogeneous coordinates that run from -1 to 1
uniform sampler2D picture;
uniform vec4 picture_place; // its centre in the texture, half its size there, and the level to read
uniform float picture_aspect;
uniform float picture_white;

out vec4 colour;

void main() {
    vec3 ray = pixel_ray(gl_FragCoord.xy);
    vec3 homogeneous = camera_to_picture * ray;
    vec2 place = homogeneous.xy / max(homogeneous.z, 1e-3);
    float inside = step(max(abs(place.x), abs(place.y)), 1.0);
    vec2 at = picture_place.xy + clamp(place, -1.0, 1.0) * picture_place.z * vec2(1.0, -picture_aspect);
    Veil air = air_ahead(ray);
    vec3 radiance = read_map(picture, at, picture_place.w).rgb * picture_white * inside;
    colour = vec4(expose_diffuse(radiance * air.through, air.glow), 0.0);
}
