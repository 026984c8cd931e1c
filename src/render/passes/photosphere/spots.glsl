// A star's granules, spots and faculae. Lengths are in its radii.
#include "noise.glsl"

#ifdef SPOTS
uniform vec4 spots[64]; // a place and a radius, from astro/solar/activity.h
uniform int spot_count;
uniform float granule_age;

// Bright cells 1,300 km across between dark lanes, and what a lens too short for them sees of their groups.
float granulation(vec3 point, float footprint) {
    vec3 place = NEXT_OCTAVE * point * 190.0 + granule_age * 0.3;
    float cells = abs(noise_at(place)) + abs(noise_at(NEXT_OCTAVE * place * 0.55));
    return 0.8 * (min(cells, 0.42) - 0.275) * saturate(0.3 / (footprint * 380.0)) +
           0.035 * fractal_noise(point * 45.0 + 0.01 * granule_age, footprint * 45.0, 3, 1.0);
}

// A factor on the smooth disc's light, at a point that is seen at that cosine.
vec3 mottling(vec3 point, float cosine, float footprint) {
    // Of the photosphere's light, for 3,900 K and 5,400 K against 5,800 K.
    const vec3 UMBRA = vec3(0.14, 0.095, 0.06), PENUMBRA = vec3(0.72, 0.66, 0.6);
    footprint /= sqrt(max(cosine, 0.05));
    float inside = -1.0, plage = 0.0;
    vec4 nearest = vec4(0.0, 0.0, 0.0, 1.0);
    for (int index = 0; index < spot_count; index++) {
        vec3 apart = point - spots[index].xyz;
        float squared = dot(apart, apart), depth = spots[index].w - sqrt(squared);
        plage += saturate(1.0 - squared / (0.0012 + 0.5 * spots[index].w));
        nearest = depth > inside ? vec4(apart, spots[index].w) : nearest;
        inside = max(inside, depth);
    }
    float ragged = fractal_noise(point * 90.0, footprint * 90.0, 4, 0.65);
    // Faculae are the hot walls of magnetic hollows, which show only at a slant.
    float faculae = ease(0.0, 0.25, ragged + 0.22 * min(plage, 1.6) - 0.3) * saturate(2.0 * plage);
    vec3 light = vec3(1.0 + granulation(point, footprint) * cosine + 0.42 * faculae * square(1.0 - cosine));
    inside += 0.6 * min(nearest.w, 0.012) * ragged;
    float fibres =
        noise_at(normalize(nearest.xyz + 1e-9) * 14.0 + point * 150.0) * saturate(0.001 / footprint);
    light =
        mix(light, PENUMBRA * (1.0 + 0.5 * fibres), ease(-0.7 * footprint, 0.7 * footprint + 4e-4, inside));
    // The smallest spots are all umbra.
    inside -= 0.58 * nearest.w * ease(0.002, 0.007, nearest.w);
    return mix(light, UMBRA, ease(-0.7 * footprint, 0.7 * footprint + 6e-4, inside + 6e-4 * fibres));
}
#endif
