// Shafts of light and shadow in the air. The air's tables have it all lit, or under clouds evenly shaded, so
// this is what the real shadows along one ray add to that or take from it.
#include "noise.glsl"
#include "sightline.glsl"

#ifdef HILL_SHAFTS
uniform sampler2D shade_table; // render/passes/clouds/hill_shade.h
uniform mat3 camera_to_shade;
uniform vec3
    shade_layout; // 1 / the azimuths that it spans; its first range; 1 / the logarithm of its last over that
#endif

vec3 shafts_along(Sightline line, float span_m) {
    const int STEPS = 28;
    // Some of the glow is skylight, which no shadow takes.
    const float BEAM_SHARE = 0.72;
    Veil air =
        air_before(line.camera, point_on(line, span_m), height_on(line, span_m), line.ray, max(span_m, 1.0));
    float lost = clamp(1.0 - luminance(air.through), 1e-4, 0.98), open = 0.0, even = 1.0;
#ifdef HILL_SHAFTS
    vec3 level = camera_to_shade * line.camera;
    float column = 0.5 + atan(level.x, level.y) * shade_layout.x;
#endif
    for (int index = unknown_zero; index < STEPS && span_m > 0.0; index++) {
        // Each stands for an equal share of the glow.
        float along_m =
            span_m * log(1.0 - lost * (float(index) + line.dither) / float(STEPS)) / log(1.0 - lost);
        float height_m = height_on(line, along_m), lit = 1.0;
#ifdef CLOUD_SHAFTS
        lit = mix(1.0, beam_past_heaps(point_on(line, along_m), height_m, 0.0), under_clouds(height_m));
#endif
#ifdef HILL_SHAFTS
        float row = log(max(along_m * length(level.xy), 1.0) / shade_layout.y) * shade_layout.z;
        float over_m = height_m - textureLod(shade_table, vec2(column, row), 0.0).r;
        lit *= 1.0 - BEAM_SHARE * ease(1.0, -1.0, over_m / (5.0 + 0.004 * along_m));
#endif
        open += lit / float(STEPS);
    }
#ifdef CLOUD_SHAFTS
    even = mix(1.0, cloud_shares.x, under_share(height_on(line, span_m)));
#elif defined(CLOUD_VOLUME)
    open = mix(1.0, open, cloud_shares.x);
#endif
    return expose_surface(air.glow) * (span_m > 0.0 ? BEAM_SHARE * (open - even) : 0.0);
}
