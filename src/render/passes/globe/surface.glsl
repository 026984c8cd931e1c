// The light that leaves the ground, the sea and a deck of cloud. Directions are in the body's axes.
#include "cloud_shadow.glsl"
#include "ground.glsl"
#include "look.glsl"
#include "sea.glsl"

uniform vec4 phase_table[24]; // the level and share of scene/reflectance.h, and their steps

uniform float deck_share;

// I/F for an albedo of 1.
float scattering(vec3 normal, vec3 to_light, vec3 to_eye) {
    float light = max(dot(normal, to_light), 0.0);
#ifdef MATTE
    return light;
#else
    float phase = 2.0 * atan(length(to_light - to_eye), length(to_light + to_eye));
    float place = min(sqrt(max(phase, 0.0) / PI) * 24.0, 23.999);
    vec4 row = phase_table[int(place)];
    vec2 law = row.xy + row.zw * fract(place);
    return law.x * light * mix(1.0, 2.0 / (light + max(dot(normal, to_eye), 0.02)), law.y);
#endif
}

// A ringed planet's night is lit by its rings, most of all at middle latitudes on their sunlit side.
vec3 ringshine(vec3 level) {
#ifdef RINGS
    float side = level.z * star_direction.z > 0.0 ? 1.0 : 0.2;
    float in_view = abs(level.z) * square(saturate(1.0 - square(level.z / 0.92)));
    return star_lux *
           (0.12 * abs(star_direction.z) * side * in_view * saturate(1.0 + 0.7 * dot(level, star_direction)));
#else
    return vec3(0.0);
#endif
}

// The top of a deck of cloud, above all the air that matters.
vec3 deck_radiance(Ground deck, vec3 to_eye) {
    // A low light is spent in the haze over the deck, and a little of it gets past the terminator.
    float rise = dot(deck.level, star_direction);
    float lit = scattering(deck.level, star_direction, to_eye) * mix(0.25, 1.06, ease(-0.3, 0.6, rise)) +
                0.004 * ease(-0.1, 0.05, rise) * ease(0.4, 0.0, rise);
    vec3 lux = star_lux * unshadowed(deck.point) * lit +
               neighbour_lux * max(dot(deck.level, neighbour_direction), 0.0) + ringshine(deck.level);
    return deck.albedo * lux / PI;
}

// The light that some of the sea's facets take from the sky, and the share that they reflect.
vec4 sky_mirrored(Ground ground, Water water, vec3 to_eye, vec3 skylight, float deviations) {
    vec4 mirror = mirrored(water, ground.level, to_eye, deviations);
    vec3 clear = sky_reflected(ground.point, normalize(mirror.xyz / globe_shape));
    return vec4(cloudy_reflection(clear, ground.height_m, skylight), 1.0) * mirror.w;
}

vec3 ground_radiance(Ground ground, vec3 to_eye, vec3 offset_m) {
    vec3 star = starlight_at(ground.point, ground.height_m);
    vec3 neighbour = neighbour_light_at(ground.point, ground.height_m);
    vec3 sky = skylight_at(ground.point, ground.height_m);
    under_sheets(ground.point, star, neighbour, sky);
    sky = cloudy_skylight(ground.point, ground.height_m, sky, star, neighbour);
    float lift = land_lift(sky + star * max(dot(ground.level, star_direction), 0.0));
    float open = cloud_shadow(ground.point, ground.height_m);
    // A slope or a hollow has less sky, and is lit by the ground that it faces.
    vec3 bounce = ground.albedo * star * (open * max(dot(ground.level, star_direction), 0.0));
    star *= ground.lit.x * open;
    neighbour *= ground.lit.y * open;
    float upright = dot(ground.normal, ground.level);
    vec3 lux = star * scattering(ground.normal, star_direction, to_eye) +
               neighbour * scattering(ground.normal, neighbour_direction, to_eye) +
               mix(bounce + ground.albedo * sky, sky,
                   (0.5 + 0.5 * upright) * (1.0 - 0.75 * max(ground.hollow, 0.0))) +
               ringshine(ground.level);
#ifdef TERRAIN
    lux += bounce * (0.04 * (1.0 - ground.lit.x));
#endif
    vec3 radiance = ground.albedo * lux * (lift / PI);
#ifdef SEA
    Water water = water_at(ground.level, offset_m, ground.sea > 0.0, ground.lake);
#ifdef MAGNIFIED // gusts and slicks, some kilometres wide
    float gust = fractal_noise(ground.level * vec3(500.0, 500.0, 1300.0), 1300.0 * shadow_footprint, 6, 0.8);
    water.roughness *= exp(0.7 * gust);
    radiance *= 1.0 + 0.35 * gust * ground.sea;
#endif
    vec4 mirror = sky_mirrored(ground, water, to_eye, sky, 0.0);
#ifdef AIR_WITHIN // the sky changes quickly near the horizon
    mirror = 0.45 * mirror + 0.3 * sky_mirrored(ground, water, to_eye, sky, -1.3) +
             0.25 * sky_mirrored(ground, water, to_eye, sky, 1.5);
#endif
    vec3 surface = star * glint(water, star_direction, to_eye) +
                   neighbour * glint(water, neighbour_direction, to_eye) + mirror.rgb;
    radiance += ground.sea * (surface * (1.0 - ground.lake * mirror_share()) - mirror.a * radiance);
#endif
    return radiance;
}
