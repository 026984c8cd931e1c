// Enlarges the marched clouds over the frame.
#include "sampling.glsl"

uniform sampler2D marched;
uniform vec3 to_marched; // from the frame's pixels to its own: an offset and a scale

out vec4 colour;

void main() {
    vec2 place = gl_FragCoord.xy * to_marched.z + to_marched.xy;
    colour = smooth_texture(marched, place / vec2(textureSize(marched, 0)));
}
