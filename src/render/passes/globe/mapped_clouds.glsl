// A map's clouds, as one thin shell. Points are in globe space.
#include "air.glsl"
#include "globe.glsl"
#include "maps.glsl"
#include "noise.glsl"

// Its height in radii; how much of it is left; the picture's own coverage, and the share that this has in
// place of the map's.
uniform vec4 cloud_shell;

#ifdef CLOUD_MAP
struct Cloud {
    float cover;
    float thickness; // from 0 to 1
    vec3 slope;      // of its top
};

#ifdef MAGNIFIED
// Part cover is many clouds, of every size. They are broken out of it as far as the lens can see them.
Cloud broken(float cover, vec3 level, float footprint, int octaves) {
    const float WIDEST = 90.0; // cells a radian
    mat3 turn = 0.5 * NEXT_OCTAVE;
    float lumps = 0.0, unseen = 0.118, weight = 0.7, cells = WIDEST;
    vec3 slope = vec3(0.0);
    for (int octave = unknown_zero; octave < octaves && footprint * cells < 0.7; octave++) {
        vec4 noise = sloped_noise(cell_at(turn * level * cells));
        float seen = saturate(2.0 - footprint * cells / 0.35);
        lumps += weight * seen * noise.w;
        unseen -= 0.0365 * square(weight * seen);
        slope += noise.xyz * turn * (seen * min(cells / 5000.0, 0.3));
        turn = 0.5 * NEXT_OCTAVE * turn;
        cells *= 2.0;
        weight *= octave < 2 ? 1.05 : 0.78;
    }
    // What is too fine to see stays as part cover, so that the mean is the map's from any distance.
    float share = clamp(cover, 1e-3, 0.997), over = lumps + 0.2 * log(share / (1.0 - share));
    float blur = 0.05 + 0.62 * sqrt(max(unseen - 0.008, 0.0));
    return Cloud(1.0 / (1.0 + exp(-over / (0.78 * blur))) * saturate(30.0 * cover),
                 mix(saturate(0.55 + over), 0.8, saturate(4.0 * blur - 0.3)), slope);
}
#endif

Cloud cloud_at(vec3 point, float level, int octaves) {
    // A map misses thin and broken cloud: without this the Earth falls short of its albedo.
    float mapped = read_layer(cloud_map, CLOUDS, Spot(map_place(level_at(point)), level)).r;
    Cloud cloud = Cloud(mix(mapped * (1.6 - 0.6 * mapped), cloud_shell.z, cloud_shell.w), 0.8, vec3(0.0));
#ifdef MAGNIFIED
    cloud = broken(cloud.cover, level_at(point), exp2(level), octaves);
#endif
    cloud.cover *= cloud_shell.y;
    return cloud;
}

// The cover where the ray to the star crosses the shell. Most clouds are far lower than the shell, which is
// where the air is marched to, so their shadows fall from the ground that is seen under it.
float cloud_shade(vec3 top, vec3 up, float level) {
    float rise = max(dot(up, star_direction), 0.0);
    float reach = sqrt(rise * rise + 0.7 * cloud_shell.x) - rise;
    return cloud_at(top + star_direction * reach, level, 8).cover;
}

// Thick cloud is nearly matte. `sunward` is the cover some way toward the star: where there is more of it the
// tops are in its lee, which shows at a low sun.
vec3 cloud_radiance(vec3 point, vec3 level, Cloud cloud, float sunward) {
    float height_m = cloud_shell.x * globe_size.x, rise = dot(level, star_direction);
    float relief = 0.1 * (cloud.cover - sunward) * sqrt(saturate(1.0 - rise * rise)) -
                   0.45 * dot(cloud.slope, star_direction - level * rise) * ease(-0.1, 0.15, rise);
    float facing_star =
        max(rise + relief, 0.3 * max(rise, 0.0)) + 0.035 * smoothstep(-0.06, 0.02, rise) * (1.0 - rise);
    vec3 lux = starlight_at(point, height_m) * facing_star + skylight_at(point, height_m) +
               neighbour_light_at(point, height_m) * max(dot(level, neighbour_direction), 0.0);
    return (0.5 + 0.5 * cloud.thickness) * lux / PI;
}
#endif
