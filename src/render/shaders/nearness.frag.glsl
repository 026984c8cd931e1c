// 1 / the distance to the ground.
#include "sighting.glsl"

out vec4 colour;

void main() {
    Ray ray = trace(gl_FragCoord.xy);
    Sighting seen = sighting_of(ray);
    colour = vec4(seen.coverage > 0.5 ? 1.0 / (seen.range * ray.metres) : 0.0);
}
