// The star as a planet's air bends it round the planet: a ring that is usually far thinner than a pixel. Each
// of es_umbra's rings is drawn as a line, so its light is right at any size. Lengths are in the planet's
// radii.
#include "air.glsl"
#include "look.glsl"
#include "projection.glsl"

uniform mat3 camera_to_plane; // through the planet's centre, square to the line of sight
uniform vec4 bent_star;       // its place and radius in that plane, and a pixel's width
uniform vec4 outline;         // the pole's direction there, the polar radius, and the air's depth
uniform vec4 ring_light[64];  // radiance times width, and where its ray goes on to
uniform vec4 ring_heights[16];

out vec4 colour;

void main() {
    vec3 ray = pixel_ray(gl_FragCoord.xy), crossing = camera_to_plane * ray;
    vec2 place = crossing.xy / crossing.z, outward = normalize(place);
    float height = length(place) - sqrt(mix(1.0, square(outline.z), square(dot(outward, outline.xy))));
    vec3 sum = vec3(0.0);
    int count = height > -2.0 * bent_star.w && height < outline.w + bent_star.w ? 63 : 0;
    for (int ring = 0; ring < count; ring++) {
        float own = ring_heights[ring / 4][ring % 4];
        float width = max(bent_star.w, ring_heights[(ring + 1) / 4][(ring + 1) % 4] - own);
        float from_star = distance(outward * ring_light[ring].w, bent_star.xy) / bent_star.z;
        float unbent =
            distance(outward * (1.0 + own), bent_star.xy) / bent_star.z; // the star's disc has that
        sum += ring_light[ring].rgb * ease(1.1, 0.9, from_star) * smoothstep(0.9, 1.1, unbent) *
               saturate(1.0 - abs(height - own) / width) / width;
    }
    colour = vec4(expose_surface(sum * air_ahead(ray).through), 0.0);
}
