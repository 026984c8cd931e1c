// Enlarges the marched clouds over the frame. Over RELIEF they were marched twice, to the nearest ground and
// to the farthest, and each pixel takes its own place between the two: so a ridge stays sharp against them.
#include "sampling.glsl"

uniform sampler2D marched, marched_far, ground_range, nearness;
uniform vec3 to_marched; // from the frame's pixels to its own: an offset and a scale

out vec4 colour;

void main() {
    vec2 pixel = gl_FragCoord.xy * to_marched.z + to_marched.xy,
         place = pixel / vec2(textureSize(marched, 0));
    colour = smooth_texture(marched, place);
#ifdef RELIEF
    vec2 range = texelFetch(ground_range, ivec2(pixel), 0).xz;
    vec4 ground = texelFetch(nearness, ivec2(gl_FragCoord.xy), 0);
    float near =
        range.y > 0.0 ? log((ground.a + 1e-9) / range.y) / (log(range.x / range.y) + 1e-6) : ground.r;
    colour = mix(smooth_texture(marched_far, place), colour, saturate(near));
#endif
}
