// Seeded detail that takes over where a map's texels run out. It keeps the map's mean.
#include "maps.glsl"
#include "noise.glsl"

#if defined(MAGNIFIED) && defined(COLOUR_MAP) && !defined(MATTE)
// The map's value at a place, with edges made ragged and marks of the kind that the surface has.
vec3 detailed_colour(vec3 level, Spot spot) {
    // A map is blurred over more than one texel.
    float cells = 0.45 * exp2(map_scales[COLOUR].x), footprint = exp2(spot.level) * cells;
    float seen = saturate(1.2 - 3.0 * footprint);
#ifdef DECK
    vec3 place = level * cells * vec3(0.4, 0.4, 1.0); // winds draw it out along the parallels
#else
    vec3 place = level * cells;
#endif
    vec2 swirl =
        vec2(fractal_noise(place, footprint, 4, 0.6), fractal_noise(place + 31.0, footprint, 4, 0.6));
    spot.place += swirl * (seen * vec2(0.06, 0.12) / cells);
    vec3 colour = srgb_to_linear(read_layer(colour_map, COLOUR, spot).rgb);
    // What the map has of its finest features is brought out.
    vec3 round_it =
        srgb_to_linear(read_layer(colour_map, COLOUR, Spot(spot.place, 1.7 - map_scales[COLOUR].x)).rgb);
    colour *= pow(clamp(colour / (round_it + 1e-4), 0.5, 2.0), vec3(0.8 * seen));
#if defined(DECK)
    return colour * exp(0.06 * seen * swirl.x);
#elif defined(ICY)
    // Cracks run far and cross, and are stained.
    float cracks = 0.0;
    for (int set = unknown_zero; set < 5; set++) {
        place = NEXT_OCTAVE * place.yzx * 0.68;
        float width = 0.012 * pow(1.36, float(set)) * footprint * 5.0 + 0.012;
        cracks += (ease(width, 0.0, abs(noise_at(place * vec3(0.2, 0.03, 0.03)))) - 2.0 * width) * 0.024 /
                  (width + 0.012);
    }
    return colour * exp(seen * (0.07 * swirl.y - cracks * ICY * vec3(0.2, 0.32, 0.42)));
#else
    return colour * exp(seen * (0.16 * swirl.x + 0.25 * ease(0.3, 0.6, swirl.y)));
#endif
}
#elif defined(COLOUR_MAP)
vec3 detailed_colour(vec3 level, Spot spot) {
    return srgb_to_linear(read_layer(colour_map, COLOUR, spot).rgb);
}
#endif
