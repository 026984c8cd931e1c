// A star's corona, chromosphere and prominences, and the inner part of its zodiacal light.
#include "air.glsl"
#include "eclipser.glsl"
#include "look.glsl"
#include "projection.glsl"
#include "zodiacal.glsl"

uniform vec3 corona_unit; // a millionth of the radiance at the disc's centre
uniform float corona_radii, corona_share, activity;
uniform vec4 streamers[7], prominences[5]; // a direction, a size and a strength
uniform int samples;

out vec4 colour;

// Smooth, from 0 to 1, with no pattern round the circle.
float fibres(float angle, float count) {
    float place = angle / (2.0 * PI) * count + count, share = smoothstep(0.0, 1.0, fract(place));
    uvec2 hash = uvec2(mod(floor(place) + vec2(0.0, 1.0), count) + count) * 2654435761u;
    hash = (hash ^ (hash >> 15)) * 2246822519u;
    vec2 ends = vec2((hash ^ (hash >> 13)) & 255u) / 255.0;
    return mix(ends.x, ends.y, share);
}

// Averages about 1 round the circle. Helmets narrow into stalks, and bend the fine rays toward themselves.
float structure(vec2 outward, float radii) {
    float helmets = 0.0, angle = atan(outward.y, outward.x);
    for (int index = 0; index < 7; index++) {
        vec4 streamer = streamers[index];
        float width = streamer.z * (0.13 + 0.42 / (radii * radii));
        float aside = (streamer.x * outward.y - streamer.y * outward.x) / width;
        float inside = streamer.w * exp((dot(outward, streamer.xy) - 1.0) * 4.0 / (width * width));
        helmets += inside;
        angle += inside * aside * width * 0.5 * (1.0 - 1.0 / radii);
    }
    float rays = 0.5 * fibres(angle, 41.0) + 0.32 * fibres(angle, 113.0) + 0.18 * fibres(angle, 290.0);
    float base = mix(1.0 - 0.7 * outward.y * outward.y, 1.0, activity) * (0.2 + 0.35 / radii);
    return (base + helmets * min(0.6 * radii * radii, 2.2)) *
           mix(1.0, 0.55 + 0.9 * rays, (0.3 + 0.6 * saturate(radii - 1.0)) / (1.0 + 1.5 * helmets));
}

// Hydrogen's red and blue lines: a rim 2,000 km deep, and loops up to 40,000 km high.
float hydrogen(vec2 outward, float radii) {
    float spread = eclipser.w / float(samples), height = radii - 1.0;
    float light = 60.0 * 0.003 / max(spread, 0.003) * step(height, max(spread, 0.003));
    for (int index = 0; index < 5; index++) {
        vec4 loop = prominences[index];
        float size = 0.04 * loop.z * loop.w * (0.6 + 0.4 * activity) + 1e-4;
        float aside = distance(outward, loop.xy) / size;
        float ragged = height / size * (0.6 + 0.9 * fibres(atan(outward.y, outward.x), 500.0));
        light += 9.0 * ease(1.0, 0.5, length(vec2(aside, ragged)));
    }
    return light;
}

// Baumbach's (1937) law for the electrons' light. His third term is the dust's.
vec3 corona_at(vec3 ray) {
    const vec3 PINK = vec3(2.9, 0.4, 1.35);
    vec2 place = disc_place(ray);
    float radii = max(length(place), 1.0), open = uneclipsed(place, samples) * step(1.0, length(place));
    vec2 outward = place / radii;
    float electrons = (1.425 * pow(radii, -7.0) + 2.565 * pow(radii, -17.0)) * structure(outward, radii) *
                      ease(corona_radii, 0.6 * corona_radii, radii);
    vec3 dust =
        zodiacal_light(ray, 0.5 * zodiacal_star.w / corona_radii) - zodiacal_light(ray, zodiacal_star.w);
    return (corona_unit * (electrons + PINK * hydrogen(outward, radii) * prominence_share()) + dust) * open;
}

void main() {
    vec3 sum = vec3(0.0);
    for (int index = 0; index < samples * samples; index++) {
        vec2 cell = vec2(index % samples, index / samples);
        sum += corona_at(pixel_ray(gl_FragCoord.xy + (cell + 0.5) / float(samples) - 0.5));
    }
    colour = vec4(expose_surface(sum * corona_share / float(samples * samples) *
                                 air_ahead(pixel_ray(gl_FragCoord.xy)).through),
                  0.0);
}
