// Reads the patches' textures for each sample of a pixel, and writes their mean.
#include "patch_atlas.glsl"
#include "relief.glsl"

uniform highp usampler2D notes;
uniform sampler2D relief_atlas, colour_atlas;
uniform vec2 block_corner;
uniform vec2 samples;  // across a pixel and up it
uniform vec3 hole_rows; // past these two rows an empty sample is a hole at a pole, with this range

out uvec4 result;

const int TEXELS = 65;
const float SLOPE_KNEE = 0.35, PENUMBRAE_CODED = 8.0;

vec2 atlas_place(uint slot, vec2 place) {
    return (vec2(slot_corner(slot & 4095u, TEXELS)) + 0.5 + place * float(TEXELS - 1)) / vec2(textureSize(relief_atlas, 0));
}

vec4 blended(sampler2D atlas, vec2 own, vec2 parents, float morph) {
    return mix(textureLod(atlas, own, 0.0), textureLod(atlas, parents, 0.0), morph);
}

void main() {
    ivec2 counts = ivec2(samples), first = ivec2(gl_FragCoord.xy - block_corner) * counts;
    Relief sum = Relief(0.0, vec2(0.0), 0u, 0.0, vec3(0.0), 0.0, 0.0);
    float covered = 0.0;
    for (int index = 0; index < counts.x * counts.y; index++) {
        uvec4 note = texelFetch(notes, first + ivec2(index & (counts.x - 1), index / counts.x), 0);
        if (note.x == 0u) continue;
        vec2 place = unpackUnorm2x16(note.y), morph_and_range = uintBitsToFloat(note.zw);
        vec2 own = atlas_place(note.x, place);
        vec2 parents = atlas_place(note.x >> 12, 0.5 * (place + vec2((note.x >> 24) & 1u, (note.x >> 25) & 1u)));
        vec4 relief = (blended(relief_atlas, own, parents, morph_and_range.x) * 255.0 - 128.0) / 127.0;
        vec4 colour = blended(colour_atlas, own, parents, morph_and_range.x);
        float land = saturate(0.5 + 6.0 * relief.z);
        covered += 1.0;
        sum.land += land;
        sum.slope += land * SLOPE_KNEE * relief.xy / max(1.0 - abs(relief.xy), 0.05);
        sum.face = (note.x >> 26) & 7u;
        sum.lit += smoothstep(-1.0, 1.0, relief.w * PENUMBRAE_CODED);
        sum.colour += land * colour.rgb * colour.rgb;
        sum.shallow += colour.a;
#ifdef FROM_AFAR
        sum.range += land * morph_and_range.y;
#else // haze grows about as the root of the range, and a ridge's edge must blend the haze on its two sides
        sum.range += land * sqrt(max(morph_and_range.y, 0.0));
#endif
    }
    float per_land = 1.0 / max(sum.land, 1e-6), count = samples.x * samples.y;
    Relief mean = Relief(sum.land / count, sum.slope * per_land, sum.face, covered > 0.0 ? sum.lit / covered : 1.0,
                         sum.colour * (per_land * BRIGHTEST_GROUND), sum.shallow / count, sum.range * per_land);
#ifndef FROM_AFAR
    mean.range *= mean.range;
#endif
    if (gl_FragCoord.y < hole_rows.x || gl_FragCoord.y > hole_rows.y) {
        if (covered == 0.0) mean = Relief(1.0, vec2(0.0), 0u, 1.0, vec3(1.0), 0.0, hole_rows.z);
        mean.land = 1.0;
    }
    result = packed_relief(mean);
}
