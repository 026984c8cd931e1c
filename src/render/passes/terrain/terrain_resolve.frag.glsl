// Reads the patches' textures for each sample of a pixel, and writes their mean with its material.
#include "globe.glsl"
#include "materials.glsl"
#include "patch_atlas.glsl"
#include "prop_hit.glsl"
#include "relief.glsl"

uniform highp usampler2D hits;
uniform sampler2D relief_atlas, colour_atlas, hollow_atlas;
uniform vec2 block_corner;
uniform vec2 hits_a_pixel; // across and up
uniform float eye_excess;  // as in sighting.glsl
uniform int first_clear_row;

out uvec4 result;

const int TEXELS = 65;
const float PENUMBRAE_CODED = 8.0;

// On the filter's own grid of 256ths, so that rounding cannot make a picture depend on which slot a patch
// has.
vec2 atlas_place(uint slot, vec2 place) {
    vec2 within = round(place * float(256 * (TEXELS - 1))) / 256.0;
    return (vec2(slot_corner(slot & 4095u, TEXELS)) + 0.5 + within) / vec2(textureSize(relief_atlas, 0));
}

vec4 morphed(sampler2D atlas, vec2 own, vec2 parents, float morph) {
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

// The weights of stones and of trees, and the sum of their own chances.
vec3 props = vec3(0.0);
float sloped_weight = 0.0;

#ifdef COLOUR_MAP
const vec3 PROP_COLOUR = vec3(1.0, 0.0, 1.0); // es_ground_colour's neutral
#else
const vec3 PROP_COLOUR = vec3(1.0);
#endif

void add_prop(inout Relief sum, uvec4 hit, float range, float weight) {
    vec3 look = look_of(hit);
    vec2 kinds = vec2(equal(uvec2(hit.x & 3u), uvec2(STONE, TREE))) * weight;
    props += vec3(kinds, (kinds.x + kinds.y) * look.x);
    sum.land += weight;
    sum.slope += weight * unpackHalf2x16(weight > 0.0 ? hit.y : 0u);
    sum.lit += weight * look.y;
    sum.hollow += weight * (2.0 * look.z - 1.0);
    sum.colour += weight * PROP_COLOUR / BRIGHTEST_GROUND;
    sum.range += weight * range;
}

void add_sample(inout Relief sum, uvec4 hit, float range, float weight) {
    // Two faces have their slopes on different axes, so at the edge between them the last one's stand for
    // all.
    uint face = weight > 0.0 ? (hit.x >> 26) & 7u : sum.face;
    sloped_weight = face == sum.face ? sloped_weight + weight : weight;
    sum.slope *= float(face == sum.face);
    sum.face = face;
#ifdef PROPS
    bool is_prop = (hit.x & PROP_BIT) != 0u;
    add_prop(sum, hit, range, is_prop ? weight : 0.0);
    weight = is_prop ? 0.0 : weight;
    hit = is_prop ? uvec4(0u) : hit;
#endif
    vec2 place = unpackUnorm2x16(hit.y), own = atlas_place(hit.x, place);
    vec2 parents =
        atlas_place(hit.x >> 12, 0.5 * (place + vec2(ivec2(uvec2(hit.x >> 24, hit.x >> 25) & 1u))));
    float morph = uintBitsToFloat(hit.z);
    vec4 relief = (morphed(relief_atlas, own, parents, morph) * 255.0 - 128.0) / 127.0;
    vec4 colour = morphed(colour_atlas, own, parents, morph);
    // The sea is left to the ellipsoid, whose horizon is exact. Other water has only the mesh to lie on.
    float dry = weight * saturate(0.5 + 6.0 * relief.z), lake = (weight - dry) * step(colour.a, 0.45);
    float land = dry + lake;
    sum.land += land;
    sum.lake += lake;
    sum.slope += dry * SLOPE_KNEE * relief.xy / max(1.0 - abs(relief.xy), 0.05);
    sum.hollow += dry * (morphed(hollow_atlas, own, parents, morph).r * 255.0 - 128.0) / 127.0;
    sum.lit += weight * smoothstep(-1.0, 1.0, relief.w * PENUMBRAE_CODED);
    sum.colour += land * colour.rgb * colour.rgb;
    sum.shallow += weight * saturate((colour.a * 255.0 - 128.0) / 127.0);
    sum.range += land * range;
}

Relief with_material(Relief relief, Ray ray) {
    vec3 radii_m = globe_shape * globe_size.x;
#ifdef FROM_AFAR
    float past_closest = relief.range + dot(ray.closest, ray.closest) / (eye_range.x + ray.along);
    float range = ray.along + past_closest,
          excess = square(past_closest) + dot(ray.closest, ray.closest) - 1.0;
    vec3 point = ray.closest + past_closest * ray.direction, offset_m = point * radii_m;
#else
    float range = relief.range, excess = eye_excess + range * (range - 2.0 * ray.along);
    vec3 point = ray.closest + (range - ray.along) * ray.direction,
         offset_m = ray.direction * range * radii_m;
#endif
    mat3 axes = slope_axes(relief.face, level_at(point));
    float slant = abs(dot(normalize(axes * vec3(-relief.slope, 1.0)), true_direction(ray.direction)));
    // Nearer a sample's width than its length, so that the ground stays sharp at a grazing angle.
    float footprint_m = max(range * ray.spread * ray.metres * pow(max(slant, 0.01), -0.33), 1e-4);
    Land land =
        Land(body_to_ground * offset_m + ground_eye, axes[2], axes * vec3(relief.slope, 0.0), relief.colour,
             excess / (1.0 + sqrt(max(1.0 + excess, 0.0))) * globe_size.x, relief.hollow, footprint_m);
    Material material = material_of(land, globe_size.x, props.x, props.y, props.z);
    // A bump tilts a cliff as much as it does a plain.
    vec3 tilt = material.tilt * body_to_ground * axes * INVENTED;
    relief.slope += (tilt.xy + tilt.z * relief.slope) * min(1.0 + 0.3 * dot(relief.slope, relief.slope), 3.0);
#ifdef TEMPERATE
    relief.colour = BRIGHTEST_GROUND * material.colour;
#else
    relief.colour = mix(relief.colour, material.colour, INVENTED);
#endif
    return relief;
}

void main() {
    ivec2 counts = ivec2(hits_a_pixel),
          first = max(ivec2(gl_FragCoord.xy - block_corner), ivec2(0, first_clear_row)) * counts;
    Relief sum = Relief(0.0, 0.0, vec2(0.0), 0u, 0.0, 0.0, vec3(0.0), 0.0, 0.0);
    float covered = 0.0, count = hits_a_pixel.x * hits_a_pixel.y;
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
    Relief mean = Relief(
        sum.land / count, sum.lake * per_land, sum.slope * (per_land * covered / max(sloped_weight, 1e-6)),
        sum.face, covered > 0.0 ? saturate(sum.lit / covered) : 1.0, sum.hollow * per_land,
        sum.colour * (per_land * BRIGHTEST_GROUND), sum.shallow / count, sum.range * per_land);
#ifndef FROM_AFAR
    mean.range *= mean.range;
#endif
    props = vec3(props.xy * per_land, props.z / max(props.x + props.y, 1e-6));
    Relief dressed = with_material(mean, trace(gl_FragCoord.xy));
    if (sum.land > 0.0) mean = dressed;
    result = packed_relief(mean);
}
