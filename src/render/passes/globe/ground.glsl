// What the ground is like where it is seen: from its maps, and from its terrain where that is the finer.
#include "maps.glsl"
#include "sighting.glsl"

uniform vec3 albedo_scale;

struct Ground {
    vec3 point; // globe space
    float height_m;
    vec3 level, normal;
    vec3 albedo;
    float sea;
    vec2 lit; // the share of the star, and of the neighbour, that hills and clouds let by
};

#ifdef TERRAIN
uniform vec3 land_albedo;  // in place of albedo_scale, where no map shows the ground
uniform vec3 sea_albedo;   // of deep water, for the light that comes back out of it
uniform vec2 shadow_light; // 1 for the one whose shadows the relief has: the star or the neighbour
uniform float cell_range;  // the range of a terrain cell over its width

vec3 relief_normal(Relief relief, vec3 level) {
    uint axis = (relief.face + 1u) % 3u;
    vec3 face_x = vec3(equal(uvec3(axis), uvec3(0u, 1u, 2u))) * (relief.face < 3u ? 1.0 : -1.0);
    vec3 along = normalize(cross(level, face_x) + 1e-9);
    return normalize(level - relief.slope.x * cross(along, level) - relief.slope.y * along);
}

// 1 where a layer's texels are finer than the terrain's cells.
float finer_share(int layer, float range) {
    return smoothstep(0.3, 1.0, range / cell_range * exp2(map_scales[layer].x));
}

// A map's texel is a mean of snow, rock and what grows. Close up, rock shows on the steeps and snow lies
// between.
vec3 parted_snow(vec3 mean, Relief relief) {
    const vec3 ROCK = vec3(0.125, 0.115, 0.105), SNOW = vec3(0.8, 0.82, 0.85);
    float steep = length(relief.slope),
          snowy = saturate((mean.b - 0.1) / 0.6) * smoothstep(0.6, 0.8, mean.b / (mean.r + 1e-3));
    float snow = smoothstep(-0.09, 0.09, snowy - 0.4 + 0.9 * (relief.colour.g - 1.0) - 0.9 * (steep - 0.3)) *
                 smoothstep(0.0, 0.08, snowy);
    vec3 bare = mix(mean, ROCK, max(smoothstep(0.0, 0.2, snowy), smoothstep(0.5, 0.85, steep)));
    return mix(bare, SNOW / max(relief.colour, 0.3), snow);
}

// `water` is the albedo that the maps give any water there, as `ground` has that of any land.
void add_relief(inout Ground ground, Sighting seen, vec3 water) {
    const vec3 SHALLOWS = vec3(0.03, 0.085, 0.06);
    float share = seen.relief_share;
#ifdef SLOPE_MAP
    share *= 1.0 - finer_share(SLOPES, seen.range);
#endif
    ground.normal = normalize(mix(ground.normal, relief_normal(seen.relief, ground.level), share));
    ground.lit = mix(ground.lit, vec2(seen.relief.lit), shadow_light * relief_fade);
#ifdef COLOUR_MAP
    vec3 land = ground.albedo;
#else
    vec3 land = land_albedo;
#endif
#ifdef COASTS
    float sea = 1.0 - seen.relief_share * (1.0 - seen.relief.lake), detail = relief_fade;
    vec3 from_afar = ground.albedo;
#ifdef SEA_MAP
    from_afar = mix(land, water, ground.sea);
    // Dry ground under sea level can lie behind the sea's horizon.
    sea *= step(seen.relief.land * (1.0 - seen.relief.lake) - seen.relief_share, 0.5 + 100.0 * ground.sea);
    land = mix(land, parted_snow(land, seen.relief), 1.0 - finer_share(SEA_LAYER, 2.0 * seen.range));
    detail *= 1.0 - finer_share(SEA_LAYER, seen.range);
    water = max(water, sea_albedo + SHALLOWS * (0.45 * seen.relief.shallow));
#else
    water = sea_albedo + SHALLOWS * seen.relief.shallow * step(0.01, sea_albedo.b);
#endif
    vec3 albedo = mix(land * (seen.relief.land > 0.0 ? seen.relief.colour : vec3(1.0)), water, sea);
    ground.albedo = mix(from_afar, albedo, detail);
    ground.sea = mix(ground.sea, sea, detail);
#else
    ground.albedo = mix(ground.albedo, land * seen.relief.colour, seen.relief_share);
#endif
}
#endif

Ground ground_of(Sighting seen, vec3 level, Spot spot, vec3 to_neighbour) {
    Ground ground = Ground(seen.point, seen.height_m, level, level, albedo_scale, 0.0, vec2(1.0));
    ground.point *= 1.0 + globe_size.y / (globe_size.x - globe_size.y);
#ifdef COLOUR_MAP
    ground.albedo *= srgb_to_linear(read_layer(colour_map, COLOUR, spot).rgb);
#endif
    vec3 water = vec3(0.0015, 0.0065, 0.021); // what leaves it where it is clear and deep
#ifdef SEA_MAP
    const float BRIGHTEST_WATER = 0.25;
    vec3 wet = read_layer(sea_map, SEA_LAYER, spot).rgb;
    vec2 tint =
        BRIGHTEST_WATER * wet.bg * wet.bg; // red and green: sand under water is blue too, and silt is not
    water += vec3(tint, max(tint.y - 0.7 * tint.x, 0.0));
    ground.sea = wet.r;
#endif
#ifdef SLOPE_MAP
    vec2 slope = (read_layer(slope_map, SLOPES, spot).rg * 255.0 - 128.0) / 127.0 * map_scales[SLOPES].y;
    vec3 east = normalize(vec3(-level.y, level.x + 1e-12, 0.0));
    ground.normal = normalize(level - slope.x * east - slope.y * cross(level, east));
#endif
#if defined(SLOPE_MAP) || defined(TERRAIN)
    // Slopes that face a light under the horizon are in the shadow of the ground before them.
    ground.lit = smoothstep(-0.035, 0.02, vec2(dot(level, star_direction), dot(level, to_neighbour)));
#endif
#ifdef TERRAIN
    add_relief(ground, seen, water);
#else
    ground.albedo = mix(ground.albedo, water, ground.sea);
#endif
    return ground;
}
