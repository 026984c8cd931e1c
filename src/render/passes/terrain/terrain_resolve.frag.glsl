// Reads the patches' textures for each sample of a pixel, and writes their mean.
#include "patch_atlas.glsl"
#include "relief.glsl"

uniform highp usampler2D hits;
uniform sampler2D relief_atlas, colour_atlas;
uniform vec2 block_corner;
uniform vec2 samples; // across a pixel and up it
uniform int first_clear_row;

out uvec4 result;

const int TEXELS = 65;
const float SLOPE_KNEE = 0.35, PENUMBRAE_CODED = 8.0;

// On the filter's own grid of 256ths, so that rounding cannot make a picture depend on which slot a patch
// has.
vec2 atlas_place(uint slot, vec2 place) {
    vec2 within = round(place * float(256 * (TEXELS - 1))) / 256.0;
    return (vec2(slot_corner(slot & 4095u, TEXELS)) + 0.5 + within) / vec2(textureSize(relief_atlas, 0));
}

vec4 blended(sampler2D atlas, vec2 own, vec2 parents, float morph) {
    return mix(textureLod(atlas, own, 0.0), textureLod(atlas, parents, 0.0), morph);
}

// Haze grows about as the root of the range, and a ridge's edge must blend the haze on its two sides.
float averaged_range(uvec4 hit) {
#ifdef FROM_AFAR
    return uintBitsToFloat(hit.w);
#else
    return sqrt(max(uintBitsToFloat(hit.w), 0.0));
#endif
}

void add_sample(inout Relief sum, uvec4 hit, float range, float weight) {
    vec2 place = unpackUnorm2x16(hit.y), own = atlas_place(hit.x, place);
    vec2 parents =
        atlas_place(hit.x >> 12, 0.5 * (place + vec2(ivec2(uvec2(hit.x >> 24, hit.x >> 25) & 1u))));
    float morph = uintBitsToFloat(hit.z);
    vec4 relief = (blended(relief_atlas, own, parents, morph) * 255.0 - 128.0) / 127.0;
    vec4 colour = blended(colour_atlas, own, parents, morph);
    // The sea is left to the ellipsoid, whose horizon is exact. Other water has only the mesh to lie on.
    float dry = weight * saturate(0.5 + 6.0 * relief.z), lake = (weight - dry) * step(colour.a, 0.45);
    float land = dry + lake;
    sum.land += land;
    sum.lake += lake;
    sum.slope += dry * SLOPE_KNEE * relief.xy / max(1.0 - abs(relief.xy), 0.05);
    sum.face = weight > 0.0 ? (hit.x >> 26) & 7u : sum.face;
    sum.lit += weight * smoothstep(-1.0, 1.0, relief.w * PENUMBRAE_CODED);
    sum.colour += land * colour.rgb * colour.rgb;
    sum.shallow += weight * saturate((colour.a * 255.0 - 128.0) / 127.0);
    sum.range += land * range;
}

void main() {
    ivec2 counts = ivec2(samples),
          first = max(ivec2(gl_FragCoord.xy - block_corner), ivec2(0, first_clear_row)) * counts;
    Relief sum = Relief(0.0, 0.0, vec2(0.0), 0u, 0.0, vec3(0.0), 0.0, 0.0);
    float covered = 0.0, count = samples.x * samples.y;
#ifdef ONE_READ // of one sample or two, the lower serves for both
    uvec4 lower = texelFetch(hits, first, 0), upper = texelFetch(hits, first + counts - 1, 0);
    covered = 0.5 * count * (float(lower.x != 0u) + float(upper.x != 0u));
    lower = lower.x != 0u ? lower : upper;
    add_sample(sum, lower, 0.5 * (averaged_range(lower) + averaged_range(upper.x != 0u ? upper : lower)),
               covered);
#else
    for (int up = 0; up < counts.y; up++)
        for (int across = 0; across < counts.x; across++) {
            uvec4 hit = texelFetch(hits, first + ivec2(across, up), 0);
            covered += float(hit.x != 0u);
            add_sample(sum, hit, averaged_range(hit), float(hit.x != 0u));
        }
#endif
    float per_land = 1.0 / max(sum.land, 1e-6);
    Relief mean =
        Relief(sum.land / count, sum.lake * per_land, sum.slope * per_land, sum.face,
               covered > 0.0 ? saturate(sum.lit / covered) : 1.0, sum.colour * (per_land * BRIGHTEST_GROUND),
               sum.shallow / count, sum.range * per_land);
#ifndef FROM_AFAR
    mean.range *= mean.range;
#endif
    result = packed_relief(mean);
}
