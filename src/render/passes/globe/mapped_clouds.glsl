// A map's clouds, as one thin shell. Points are in globe space.
#include "air.glsl"
#include "globe.glsl"
#include "maps.glsl"

uniform vec2 cloud_shell; // its height in radii, and how much of it is left

#ifdef CLOUD_MAP
#ifdef MAGNIFIED
// From -0.5 to 0.5, smooth between whole coordinates.
float value_noise(vec2 place) {
    uvec2 cell = uvec2(ivec2(floor(place)));
    uvec4 key =
        (cell.x + uvec4(0u, 1u, 0u, 1u)) * 0x9e3779b1u ^ (cell.y + uvec4(0u, 0u, 1u, 1u)) * 0x85ebca77u;
    vec4 corners = vec4(ivec4((key ^ key >> 15) * 0x2c1b3c6du)) / 4294967296.0;
    vec2 blend = smoothstep(0.0, 1.0, fract(place)), rows = mix(corners.xz, corners.yw, blend.x);
    return mix(rows.x, rows.y, blend.y);
}

// Part cover is many small clouds. They are broken out of it as far as the lens can see them.
float broken_cover(float cover, Spot spot) {
    const mat2 TURN = mat2(1.72, 1.29, -1.29, 1.72);
    const float WIDEST = 1400.0; // cells a radian
    vec2 place = (spot.place - 0.5) * vec2(2.0 * PI * WIDEST, PI * WIDEST) * (TURN / 2.15);
    float seen = -log2(WIDEST) - spot.level - 0.5, lumps = 0.0, weight = 1.0;
    for (int octave = 0; octave < 7 && seen > 1.1 * float(octave); octave++) {
        lumps += weight * saturate(seen - 1.1 * float(octave)) * value_noise(place);
        place = TURN * place;
        weight *= 0.75;
    }
    return saturate(cover + lumps * 1.2 * cover * (1.15 - cover) / (0.25 + cover));
}
#endif

float cloud_cover(vec3 point, float level) {
    Spot spot = Spot(map_place(level_at(point)), level);
    // A map misses thin and broken cloud: without this the Earth falls short of its albedo.
    float mapped = read_layer(cloud_map, CLOUDS, spot).r, cover = mapped * (1.6 - 0.6 * mapped);
#ifdef MAGNIFIED
    cover = broken_cover(cover, spot);
#endif
    return cover * cloud_shell.y;
}

// The cover where the ray from the ground to the star crosses the shell.
float cloud_shade(vec3 point, vec3 up, float level) {
    float rise = max(dot(up, star_direction), 0.0);
    float reach = sqrt(rise * rise + 2.0 * cloud_shell.x) - rise;
    return cloud_cover(point + star_direction * reach, level);
}

// Thick cloud is nearly matte. `sunward` is the cover a little toward the star: where there is more of it the
// tops are in its lee, which shows at a low sun.
vec3 cloud_radiance(vec3 point, vec3 level, float cover, float sunward) {
    const float ALBEDO = 0.9;
    float height_m = cloud_shell.x * globe_size.x, rise = dot(level, star_direction);
    float relief = 0.22 * (cover - sunward) * sqrt(saturate(1.0 - rise * rise));
    float facing_star = max(rise + relief, 0.0) + 0.035 * smoothstep(-0.06, 0.02, rise) * (1.0 - rise);
    vec3 lux = starlight_at(point, height_m) * facing_star + skylight_at(point, height_m) +
               neighbour_light_at(point, height_m) * max(dot(level, neighbour_direction), 0.0);
    return ALBEDO * lux / PI;
}
#endif
