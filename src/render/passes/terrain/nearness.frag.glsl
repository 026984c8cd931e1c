// The ground's coverage, and in alpha 1 / its distance.
#include "sighting.glsl"

out vec4 colour;

void main() {
    Ray ray = trace(gl_FragCoord.xy);
    Sighting seen = sighting_of(ray);
    colour = vec4(vec3(seen.coverage), seen.coverage > 0.5 ? 1.0 / (seen.range * ray.metres) : 0.0);
}
