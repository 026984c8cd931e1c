// One skybox's share of the light.
#include "look.glsl"
#include "projection.glsl"
#include "sampling.glsl"

uniform mat3 camera_to_map;
uniform sampler2D skybox;
uniform float skybox_level;
uniform vec3 skybox_scale; // to cd/m2

out vec4 colour;

void main() {
    vec2 place = map_place(camera_to_map * pixel_ray(gl_FragCoord.xy));
    colour = vec4(expose_surface(read_map(skybox, place, skybox_level).rgb * skybox_scale), 0.0);
}
