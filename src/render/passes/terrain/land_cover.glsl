// What covers the land of a world like the Earth. A map's texel, or a patch's, is a mean of forest, grass,
// soil, rock and snow, and this parts them again by slope, height and climate. Where each lies is projected.
#include "climate.glsl"
#include "ground_noise.glsl"
#include "maps.glsl"

uniform vec3 land_albedo; // where no map shows the ground

struct Land {
    vec3 place, level;
    vec3 slope;  // rise over run, on the body's axes
    vec3 colour; // the patch's, over the mean
    float height_m, hollow, footprint_m;
};

struct Cover {
    vec3 mean;                 // the summer albedo from afar
    float plants, trees;       // the shares of that
    float grass, forest, rock; // here, each over those before it and the soil
    float scree, snow;
    float farmed, hedge;
    float parched; // the share of the grass that is straw
    vec4 crop;     // chances, by the field
    vec2 rest;     // plant_rest
    float conifer; // the share of the trees
    vec2 broad;    // patchiness
};

vec3 mean_albedo(Land land, float radius_m) {
#ifdef COLOUR_MAP
    Spot spot = Spot(map_place(land.level), log2(land.footprint_m / radius_m));
    return srgb_to_linear(read_layer(colour_map, COLOUR, spot).rgb);
#else
    return land_albedo * land.colour;
#endif
}

#ifdef COLOUR_MAP
// Each district of some 1,000 m lays its fields in rows of its own heading. Returns the way to the middle of
// the field, and the distance to its edge.
vec4 field_at(Land land, out uint key) {
    vec3 lean = abs(body_to_ground * land.level), within;
    vec3 across = lean.x > max(lean.y, lean.z) ? vec3(0, 1, 0) : vec3(1, 0, 0);
    vec3 along = lean.z > max(lean.x, lean.y) ? vec3(0, 1, 0) : vec3(0, 0, 1);
    // Slid down to sea level, so that a slope does not shear them.
    ivec3 corner = ground_corner(land.place - body_to_ground * land.level * land.height_m, 10, within);
    vec2 here = vec2(dot(within, across), dot(within, along)), from = vec2(9.0);
    float second = 9.0;
    for (int index = 0; index < 4; index++) {
        vec2 node = vec2(index & 1, index >> 1);
        uint own = cell_key(corner * ivec3(across + along) + ivec3(across * node.x + along * node.y));
        vec2 apart = here - node - 0.6 * (chances(own).xy - 0.5);
        second = min(second, max(length(apart), length(from)));
        key = length(apart) < length(from) ? own : key;
        from = length(apart) < length(from) ? apart : from;
    }
    vec4 district = chances(key + 1u);
    vec2 heading = normalize(district.xy - 0.5), size_m = vec2(70.0, 170.0) * (1.0 + 1.2 * district.zw);
    mat2 turn = mat2(heading.x, heading.y, -heading.y, heading.x);
    vec2 grid = turn * from * 1024.0 / size_m;
    float row = floor(grid.y);
    grid.x += 0.3 * sin(1.7 * grid.x + 5.0 * row) + 0.37 * row;
    key += cell_key(ivec3(floor(grid.x), row, 2));
    vec2 to_middle_m = (0.5 - fract(grid)) * size_m, edges_m = 0.5 * size_m - abs(to_middle_m),
         way = to_middle_m * turn;
    return vec4(across * way.x + along * way.y,
                min(min(edges_m.x, edges_m.y), 512.0 * (second - length(from))));
}
#endif

Cover cover_of(Land land, float radius_m) {
    Cover cover;
    cover.mean = mean_albedo(land, radius_m);
    float steep = length(land.slope), summer = 20.0, lying = 0.0;
    // White in a summer's map is ice, which has hidden what else is there.
    float ice = saturate((cover.mean.b - 0.1) / 0.55) * smoothstep(0.7, 0.88, cover.mean.b / cover.mean.r);
    cover.mean = mix(cover.mean, vec3(0.085, 0.095, 0.06), smoothstep(0.0, 0.12, ice));
    vec2 shares = plant_shares(cover.mean);
    cover.plants = shares.x, cover.trees = shares.y;
    cover.rest = vec2(0.0), cover.conifer = 0.5, cover.farmed = cover.hedge = 0.0, cover.crop = vec4(0.5);
    cover.broad = patchiness(land.place, land.footprint_m, 1u);
    cover.parched = ease(1.25, 0.7, cover.mean.g / cover.mean.r);
    vec3 wood_place = land.place;
#ifdef COLOUR_MAP
    Climate climate = climate_at(land.level);
    // A slope that faces the equator is as warm as one some hundreds of metres lower.
    float felt_m =
        land.height_m - 500.0 * clamp(land.slope.z * land.level.z * 1.4, -0.7, 0.7) + 300.0 * cover.broad.x;
    float cut_m = min(0.55 * land.height_m, 700.0) * land.colour.g;
    summer = climate.mean + abs(climate.swing) - LAPSE * (felt_m + cut_m);
    lying = snow_share(climate, felt_m + 0.3 * cut_m, cover.mean);
    ice = saturate(ice * exp2(clamp(0.35 * (5.0 - summer), -8.0, 1.5)) + ease(0.93, 1.0, ice));
    cover.rest = plant_rest(climate, land.height_m);
    // The map is of the north's late summer, and what is parched then was green in the spring.
    cover.parched *=
        1.0 - 0.85 * cover.plants * ease(-0.45, 0.45, season.y + 0.5 * season.x) * dot(season, season);
    cover.conifer = ease(9.0, 4.0, climate.mean - LAPSE * land.height_m);
    // Trees need a summer of 10 degrees, and take the slopes that farmers leave.
    shares.y = max(shares.y, 0.62 * shares.x * ease(0.12, 0.45, steep)) * ease(9.5, 12.5, summer);
    shares.x *= ease(3.0, 8.0, summer);
    cover.farmed = ease(0.2, 0.12, steep) * ease(14.0, 16.0, summer) * ease(0.15, 0.3, shares.x) *
                   step(cover.trees, climate.mean > 24.0 ? 0.5 : 0.9) * ease(400.0, 100.0, land.footprint_m);
    uint key = 0u;
    vec4 field = field_at(land, key);
    cover.crop = chances(key);
    cover.hedge = cover.farmed * step(0.55, cover.crop.w) *
                  saturate((5.0 - field.w) / land.footprint_m + 0.5) * saturate(8.0 / land.footprint_m);
    wood_place += field.xyz * (0.85 * cover.farmed);
#endif
    vec2 woods = patchiness(wood_place, land.footprint_m, 2u);
    vec2 fine = vec2(woods.x - cover.broad.x, woods.y) * 0.7;
    cover.grass = patches(
        shares.x, vec2(0.6 * cover.broad.x + 0.4 * woods.x + 0.25 * land.hollow, cover.broad.y + 0.06));
    cover.grass = max(cover.grass, cover.farmed);
    cover.forest =
        patches(shares.y * mix(1.0, 0.6, cover.farmed), vec2(woods.x + 0.2 * land.hollow, woods.y));
    float bare = steep + 0.45 * fine.x - 0.3 * land.hollow + 0.25 * ease(12.0, 5.0, summer) +
                 0.3 * (1.0 - cover.plants);
    cover.rock = ease(0.92, 1.02 + fine.y, bare);
    cover.scree = ease(0.6, 0.72, bare + 0.5 * land.hollow) * (1.0 - shares.y) * ease(0.3, 0.45, steep);
    // The eye stands in a clearing, since no tree may hide its sky.
    cover.forest = max(cover.forest, cover.hedge) * (1.0 - cover.rock) *
                   ease(90.0, 130.0, length(land.place - ground_eye) * (1.0 + fine.x));
    // Snow slides off cliffs, and lasts in hollows.
    cover.snow = patches(max(ice, lying), vec2(0.7 * fine.x + 0.5 * land.hollow, fine.y + 0.02)) *
                 ease(1.2, 1.0, steep + 0.6 * fine.x - 0.6 * land.hollow);
    return cover;
}

// The albedo of the trees' crowns. `kind` is a chance, by the tree or by the stand.
vec3 foliage(Cover cover, float kind) {
    vec3 broadleaf = mix(vec3(0.04, 0.07, 0.018), mix(vec3(0.16, 0.05, 0.012), vec3(0.17, 0.12, 0.02), kind),
                         cover.rest.y * saturate(0.4 + kind));
    broadleaf = mix(broadleaf, vec3(0.07, 0.055, 0.04), cover.rest.x);
    vec3 green = mix(broadleaf, vec3(0.018, 0.038, 0.017), ease(-0.15, 0.15, cover.conifer - kind));
    return mix(green, SNOW, 0.07 * cover.snow);
}
