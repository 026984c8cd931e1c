// What the ground is like where it is seen: from its maps, and from its terrain where that is the finer.
#include "climate.glsl"
#include "map_detail.glsl"
#include "sighting.glsl"

uniform vec3 albedo_scale;

struct Ground {
    vec3 point; // globe space
    float height_m;
    vec3 level, normal;
    vec3 albedo;
    float sea, lake; // water of any kind, and the share of that which is still
    float hollow;
    vec2 lit; // the share of the star, and of the neighbour, that hills and clouds let by
};

#ifdef TERRAIN
uniform vec3 land_albedo;  // in place of albedo_scale, where no map shows the ground
uniform vec3 sea_albedo;   // of deep water, for the light that comes back out of it
uniform vec2 shadow_light; // 1 for the one whose shadows the relief has: the star or the neighbour
uniform float cell_range;  // the range of a terrain cell over its width

// 1 where a layer's texels are finer than the terrain's cells.
float finer_share(int layer, float range) {
    return smoothstep(0.3, 1.0, range / cell_range * exp2(map_scales[layer].x));
}

// `water` is the albedo that the maps give any water there, as `ground` has that of any land.
void add_relief(inout Ground ground, Sighting seen, vec3 water) {
    const vec3 SHALLOWS = vec3(0.03, 0.085, 0.06);
    float share = seen.relief_share;
#ifdef SLOPE_MAP
    share *= 1.0 - finer_share(SLOPES, seen.range);
#endif
    ground.normal = normalize(
        mix(ground.normal,
            normalize(slope_axes(seen.relief.face, ground.level) * vec3(-seen.relief.slope, 1.0)), share));
    ground.lit = mix(ground.lit, vec2(seen.relief.lit), shadow_light * relief_fade);
    ground.hollow = seen.relief.hollow * seen.relief_share;
#ifdef COLOUR_MAP
    vec3 land = ground.albedo;
#else
    vec3 land = land_albedo;
#endif
#ifdef MATTE
    vec3 near = seen.relief.colour / BRIGHTEST_GROUND;
#else
    vec3 near = land * seen.relief.colour;
#endif
#ifdef COASTS
    float sea = 1.0 - seen.relief_share * (1.0 - seen.relief.lake), detail = relief_fade;
    vec3 from_afar = ground.albedo;
#ifdef SEA_MAP
    from_afar = mix(land, water, ground.sea);
    // Dry ground under sea level can lie behind the sea's horizon.
    sea *= step(seen.relief.land * (1.0 - seen.relief.lake) - seen.relief_share, 0.5 + 100.0 * ground.sea);
    detail *= 1.0 - finer_share(SEA_LAYER, seen.range);
    water = max(water, sea_albedo + SHALLOWS * (0.45 * seen.relief.shallow));
#else
    water = sea_albedo + SHALLOWS * seen.relief.shallow * step(0.01, sea_albedo.b);
#endif
    vec3 albedo = mix(seen.relief.land > 0.0 ? near : land, water, sea);
    ground.albedo = mix(from_afar, albedo, detail);
    ground.sea = mix(ground.sea, sea, detail);
    ground.lake = saturate(seen.relief_share * seen.relief.lake / max(sea, 1e-4));
#else
    ground.albedo = mix(ground.albedo, near, seen.relief_share);
#endif
}
#endif

Ground ground_of(Sighting seen, vec3 level, Spot spot, vec3 to_neighbour) {
    Ground ground = Ground(seen.point, seen.height_m, level, level, albedo_scale, 0.0, 0.0, 0.0, vec2(1.0));
    ground.point *= 1.0 + globe_size.y / (globe_size.x - globe_size.y);
#ifdef COLOUR_MAP
    ground.albedo *= detailed_colour(level, spot);
#endif
#ifdef SEASONS
    Climate climate = climate_at(level);
    float edge = fractal_noise(level * 40.0, 40.0 * exp2(spot.level), 5, 0.7);
    climate.mean += 2.5 * edge * ease(1e-5, 1e-4, exp2(spot.level));
    ground.albedo = in_season(ground.albedo, climate, seen.height_m);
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
#ifdef SEASONS
    float frozen =
        ground.sea * max(sea_ice_share(climate), ground.lake * lake_ice_share(climate, seen.height_m));
    ground.albedo += frozen * SEA_ICE;
    ground.sea -= frozen;
#endif
    return ground;
}
