// Where a ray meets the body: its ellipsoid, or with TERRAIN its relief, and with SEA both.
#include "globe.glsl"
#include "relief.glsl"

struct Sighting {
    float coverage;
    vec3 point; // globe space
    float range, height_m;
    float relief_share; // of what is covered
    Relief relief;
};

#ifdef TERRAIN
uniform highp usampler2D relief_map;
#ifdef REGRIDDED
uniform mat3 to_relief; // from the target's pixels, homogeneously
#else
uniform float relief_step; // its pixels along a side of one of the target's
#endif
uniform float relief_fade; // relief that is too small to see gives way to the ellipsoid
uniform float eye_excess;  // the square of the eye's distance from the centre, less 1
#endif

Sighting sighting_of(Ray ray) {
    Sighting seen = Sighting(ray.coverage, normalize(entry_point(ray, 0.0)), range_of(ray), 0.0, 0.0,
                             unpacked_relief(uvec4(0u)));
#ifdef TERRAIN
#ifdef REGRIDDED
    vec3 place = to_relief * vec3(gl_FragCoord.xy, 1.0);
    seen.relief = unpacked_relief(texelFetch(relief_map, ivec2(place.xy / place.z), 0));
#else
    seen.relief = unpacked_relief(texelFetch(relief_map, ivec2(gl_FragCoord.xy * relief_step), 0));
#endif
    float land = seen.relief.land * relief_fade;
#ifdef FROM_AFAR
    float past_closest = seen.relief.range + dot(ray.closest, ray.closest) / (eye_range.x + ray.along);
    float range = ray.along + past_closest,
          excess = past_closest * past_closest + dot(ray.closest, ray.closest) - 1.0;
#else
    float range = seen.relief.range, past_closest = range - ray.along,
          excess = eye_excess + range * (range - 2.0 * ray.along);
#endif
#ifdef SEA
    // Land past the horizon is behind the sea.
    if (past_closest > 0.0) land = min(land, 1.0 - ray.coverage);
    seen.coverage = land + ray.coverage * (past_closest > 0.0 ? 1.0 : 1.0 - land);
#else
    seen.coverage = land + ray.coverage * (1.0 - relief_fade);
#endif
    seen.relief_share = land / max(seen.coverage, 1e-6);
    seen.point = mix(seen.point, ray.closest + past_closest * ray.direction, seen.relief_share);
    seen.range = square(mix(sqrt(seen.range), sqrt(max(range, 0.0)), seen.relief_share));
    seen.height_m = seen.relief_share * excess / (1.0 + sqrt(max(1.0 + excess, 0.0))) * globe_size.x;
#endif
    seen.height_m += globe_size.y;
    return seen;
}
