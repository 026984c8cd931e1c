// A star's disc, darkened toward its limb by a linear law that keeps its mean.
#include "air.glsl"
#include "eclipser.glsl"
#include "globe.glsl"
#include "look.glsl"
#include "spots.glsl"

uniform vec3 mean_radiance;
uniform vec3 limb_darkening;
uniform float disc_share;

out vec4 colour;

void main() {
    vec4 sum = vec4(0.0);
    for (int index = 0; index < samples * samples; index++) {
        Ray ray = trace(sample_place(index));
        vec3 brightness = 1.0 - limb_darkening * (1.0 - sqrt(max(ray.chord, 0.0)));
#ifdef SPOTS
        brightness *=
            mottling(normalize(entry_point(ray, 0.0)), sqrt(max(ray.chord, 0.0)), range_of(ray) * ray.spread);
#endif
        // Where the two edges share a sample they run side by side, so the cover is subtracted.
        sum += vec4(brightness, 1.0) *
               saturate(ray.coverage - 1.0 + uneclipsed(disc_place(ray.camera), samples));
    }
    sum /= float(samples * samples);
    Veil air = air_ahead(pixel_ray(gl_FragCoord.xy));
    vec3 radiance = mean_radiance * sum.rgb / (1.0 - limb_darkening / 3.0) * disc_share;
    colour = vec4(expose_photosphere(radiance * air.through, luminance(mean_radiance)) +
                      expose_surface(air.glow * sum.a),
                  sum.a);
}
