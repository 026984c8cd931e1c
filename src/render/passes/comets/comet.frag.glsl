// A comet's summed puffs, added to the sky as a nebula is.
#include "air.glsl"
#include "look.glsl"
#include "projection.glsl"

uniform sampler2D puffs;
uniform float puff_unit;

out vec4 colour;

void main() {
    vec3 sum = texelFetch(puffs, ivec2(gl_FragCoord.xy), 0).rgb;
    // A half float overflows in the head of a great comet.
    sum = mix(sum, vec3(65504.0), isinf(sum));
    Veil air = air_ahead(pixel_ray(gl_FragCoord.xy));
    vec3 radiance = sum * puff_unit * air.through;
    colour = vec4(max(expose_diffuse(radiance, air.glow), expose_surface(radiance)), 0.0);
}
