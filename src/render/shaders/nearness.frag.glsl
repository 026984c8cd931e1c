// 1 / the distance to the ground, for defocus.
#include "globe.glsl"

out vec4 colour;

void main() {
    Ray ray = trace(gl_FragCoord.xy);
    colour = vec4(ray.along > eye_range.z ? 1.0 / (range_of(ray) * ray.metres) : 0.0);
}
