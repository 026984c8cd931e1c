// The ground below its patches' resolution, shaded for each pixel. It is fixed to the place, and moves
// nothing.
#include "land_cover.glsl"

// Bumps of the few sizes just over a sample's. Each is a slope on the ground's axes and a tone.
struct Bumps {
    vec4 grit;   // under a hand's breadth
    vec4 clods;  // up to a few metres
    vec4 crowns; // of the size of trees
    vec4 crags;  // of every size, with creases
};

Bumps bumps_at(Land land) {
#ifdef FINE_GROUND
    const int OCTAVES = 6;
#else
    const int OCTAVES = 2;
#endif
    Bumps bumps = Bumps(vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
    float finest = max(log2(1.3 * land.footprint_m), -9.0), past = fract(finest);
    for (int octave = unknown_zero; octave < OCTAVES; octave++) {
        float size = floor(finest) + float(octave + 1);
        vec4 noise = ground_noise(land.place, int(size), 0u);
        float weight = octave == 0 ? 1.0 - past : octave == OCTAVES - 1 ? past : 1.0;
        // The patches have the slopes of what is many samples wide.
        vec4 kept = weight * vec4(vec3(ease(float(OCTAVES), 1.0, size - finest)), 1.0);
        bumps.grit += kept * noise * ease(-1.0, -4.0, size);
        bumps.clods += kept * noise * ease(4.0, -1.0, size);
        bumps.crowns += kept * noise * ease(0.0, 2.0, size) * ease(6.0, 3.0, size);
        bumps.crags +=
            kept *
            vec4(-noise.w * inversesqrt(noise.w * noise.w + 0.003) * noise.xyz, 0.3 - 2.0 * abs(noise.w)) *
            ease(11.0, 6.0, size);
    }
    return bumps;
}

// Beds of rock lie nearly level. Returns a tone, and how hard the bed is.
vec2 strata(Land land, float sag_m) {
    vec2 sum = vec2(0.0);
    float seen_m = land.footprint_m * max(length(land.slope), 0.3);
    for (float bed_m = 90.0 + float(unknown_zero); bed_m > max(1.5 * seen_m, 0.2); bed_m *= 0.29) {
        float place = (land.height_m + sag_m) / bed_m, blend = smoothstep(0.3, 0.7, fract(place));
        uint key = uint(int(floor(place)));
        sum +=
            (mix(chances(key).xy, chances(key + 1u).xy, blend) - 0.5) * saturate(bed_m / seen_m / 1.5 - 1.0);
    }
    return sum;
}

struct Material {
    vec3 colour;
    vec3 tilt; // what it adds to the slope, on the ground's axes
};

Material blended(Material under, Material over, float share) {
    return Material(mix(under.colour, over.colour, share), mix(under.tilt, over.tilt, share));
}

#ifdef TEMPERATE
const vec3 GRASS = vec3(0.075, 0.12, 0.03), STRAW = vec3(0.2, 0.165, 0.075), LOAM = vec3(0.13, 0.09, 0.055);

// Dry country has rock of its soil's colour.
vec3 rock_albedo(Cover cover) {
    return mix(cover.mean * vec3(1.0, 0.86, 0.8), vec3(0.25, 0.235, 0.21),
               smoothstep(0.0, 0.5, cover.plants));
}

Material field_of(Cover cover, Bumps bumps) {
    float dry = saturate(0.7 * cover.rest.x + 0.15 * cover.rest.y + 0.85 * cover.parched +
                         0.3 * cover.broad.x + 0.2 * bumps.clods.w);
    vec3 crop = cover.crop.x < 0.62 ? mix(GRASS, STRAW, dry) * vec3(0.7 + 0.9 * cover.crop.z, 1.05, 1.0)
                : cover.crop.x < 0.86 - 0.2 * cover.rest.x ? mix(STRAW, GRASS, 0.7 * cover.crop.z)
                                                           : LOAM;
    vec3 colour = mix(mix(GRASS, STRAW, dry), crop * (0.7 + 0.65 * cover.crop.y), cover.farmed);
    return Material(colour * exp(0.5 * bumps.grit.w + 0.12 * bumps.clods.w + 0.08 * bumps.crags.w),
                    0.14 * bumps.grit.xyz + 0.04 * bumps.clods.xyz);
}

// The slope across ridges that the wind has built, 2^size metres apart: a long rise, and a short fall at its
// lee.
float drift_slope(Land land, int size) {
    vec3 within;
    ground_corner(land.place, size, within);
    float place = fract(within.x + within.y + 2.6 * ground_noise(land.place, size + 1, 3u).w +
                        0.5 * ground_noise(land.place, size - 1, 3u).w);
    float blur = 0.01 + land.footprint_m * exp2(float(1 - size));
    return (0.33 - 1.33 * ease(0.75 - blur, 0.75 + blur, place) * ease(1.0, 0.9, place)) *
           saturate(1.3 - 2.0 * blur);
}

Material sand_of(Land land, Cover cover, Bumps bumps) {
    return Material(cover.mean * 1.08 * exp(0.15 * cover.broad.x + 0.1 * bumps.grit.w),
                    vec3(0.7, 0.7, 0.0) *
                            (0.5 * drift_slope(land, 8) * ease(100.0, 400.0, length(land.place)) +
                             0.3 * drift_slope(land, -2)) +
                        0.03 * bumps.grit.xyz);
}

// Returns an albedo.
Material material_of(Land land, float radius_m, float stone, float tree, float kind) {
    Cover cover = cover_of(land, radius_m);
    Bumps bumps = bumps_at(land);
    vec2 beds = strata(land, 60.0 * cover.broad.x);
    float dry = 1.0 - cover.plants;
    vec3 soil = mix(LOAM, cover.mean * (1.0 + 0.6 * cover.plants), ease(0.7, 0.3, cover.plants));
    soil *= exp(vec3(0.42, 0.5, 0.6) * cover.broad.x + 0.2 * bumps.clods.w + 0.08 * bumps.crags.w);
    Material ground = Material(soil, 0.13 * bumps.clods.xyz + 0.03 * bumps.crags.xyz);
    ground =
        blended(ground, sand_of(land, cover, bumps),
                patches(ease(0.2, 0.3, cover.mean.g), cover.broad) * ease(0.3, 0.15, length(land.slope)));
    // Bushes dot all but the brightest sand.
    float bushes =
        ease(0.2, 0.3, bumps.crowns.w + 0.5 * bumps.clods.w + 0.25 * land.hollow - 0.6 * cover.mean.g);
    ground.colour = mix(ground.colour, vec3(0.06, 0.062, 0.035),
                        0.8 * bushes * ease(1.0, 0.6, dry - 3.0 * (0.2 - cover.mean.g)));
    ground = blended(ground, field_of(cover, bumps), cover.grass);
    vec3 rock = rock_albedo(cover);
    ground =
        blended(ground, Material(1.15 * rock * exp(0.7 * bumps.clods.w), 0.5 * bumps.clods.xyz), cover.scree);
    vec3 up_slope = body_to_ground * land.slope;
    Material cliff =
        Material(rock * exp(beds.x * mix(vec3(0.3), vec3(0.5, 0.9, 1.05), dry) + 0.42 * bumps.crags.w),
                 0.9 * bumps.crags.xyz + up_slope * (beds.y * (0.3 + 0.9 * dry)));
    ground = blended(ground, cliff, cover.rock);
    ground = blended(ground,
                     Material(SNOW * exp(0.1 * bumps.clods.w + 0.05 * bumps.crags.w),
                              0.1 * bumps.clods.xyz + 0.05 * bumps.crags.xyz),
                     cover.snow);
    // A canopy shades much of itself.
    float stand = 0.5 + 1.3 * bumps.crowns.w + cover.broad.x;
    Material canopy = Material(clamp(10.0 * cover.mean.g, 0.42, 0.62) * foliage(cover, saturate(stand)) *
                                   exp(1.5 * bumps.crowns.w + bumps.clods.w),
                               1.1 * bumps.crowns.xyz + 0.6 * bumps.clods.xyz);
    canopy.colour = mix(canopy.colour, SNOW, 0.2 * cover.snow * saturate(0.6 - 3.0 * bumps.crowns.w));
    ground = blended(ground, canopy, cover.forest);

    vec3 boulder = mix(rock * (0.55 + 0.7 * kind) * exp(0.4 * bumps.crags.w), SNOW, cover.snow);
    ground = blended(ground, Material(boulder, 0.4 * bumps.crags.xyz), stone);
    ground = blended(ground, Material(foliage(cover, kind) * exp(bumps.clods.w), bumps.clods.xyz), tree);
#ifdef COLOUR_MAP
    ground.colour *= mix(land.colour.r, 1.0, max(cover.snow, max(stone, tree)));
#endif
    // What a sample cannot resolve at all is the mean.
    vec3 from_afar = mean_albedo(land, radius_m);
#ifdef COLOUR_MAP
    from_afar = in_season(from_afar, climate_at(land.level), land.height_m);
#endif
    ground.colour = min(mix(ground.colour, from_afar, ease(300.0, 3000.0, land.footprint_m)), 0.95);
    return ground;
}
#else
// Regolith, dust or ice. Returns a colour over the mean.
Material material_of(Land land, float radius_m, float stone, float tree, float kind) {
    Bumps bumps = bumps_at(land);
    float rock = ease(0.55, 0.8, length(land.slope) + 0.2 * bumps.crags.w - 0.3 * land.hollow);
    Material ground =
        Material(land.colour * exp(0.13 * bumps.clods.w + 0.1 * bumps.grit.w + 0.05 * bumps.crags.w),
                 0.13 * (bumps.clods.xyz + bumps.grit.xyz) + 0.03 * bumps.crags.xyz);
#ifdef DUSTY
    // Wind sorts dark sand into the hollows, and strips the beds of steep ground.
    vec2 drifts = patchiness(land.place, land.footprint_m, 1u), beds = strata(land, 40.0 * drifts.x);
    float sand = patches(0.25, vec2(drifts.x + 0.8 * land.hollow, drifts.y + 0.05));
    ground = blended(ground, Material(land.colour * vec3(0.72, 0.68, 0.72), 0.15 * bumps.clods.xyz), sand);
    ground.colour *= 1.08 * exp(0.5 * beds.x * ease(0.15, 0.5, length(land.slope)));
#endif
    ground.tilt += 0.5 * rock * bumps.crags.xyz;
    vec3 boulder = mix(vec3(0.8, 0.95, 1.15), vec3(1.4, 1.45, 1.45), kind) * exp(0.25 * bumps.crags.w);
    return blended(ground, Material(land.colour * boulder, 0.35 * bumps.crags.xyz), stone);
}
#endif
