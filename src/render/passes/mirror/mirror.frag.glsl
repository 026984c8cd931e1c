// The picture that is mirrored was taken from the eye, and not from under the water. So each reflected ray is
// followed through it until it passes behind the ground there.
#include "air.glsl"
#include "climate.glsl"
#include "sea.glsl"
#include "sighting.glsl"

uniform sampler2D mirrored_picture; // exposed light, and 1 / the ground's distance
uniform vec4 mirror_frame;          // its axis, and its scale, in texture coordinates
uniform mat3 body_to_mirror;

out vec4 colour;

vec4 seen_toward(vec3 direction) {
    vec2 place = image_place(normalize(body_to_mirror * direction));
    return textureLod(mirrored_picture, mirror_frame.xy + place * mirror_frame.zw, 0.0);
}

bool is_behind_ground(vec3 offset_m) {
    return seen_toward(offset_m).a * length(offset_m) > 1.0;
}

// From the eye to what the ray from the water meets.
vec3 followed(vec3 from_m, vec3 ray) {
    const float FARTHEST_M = 1e5;
    float before_m = 0.05 * length(from_m), after_m = before_m,
          growth = pow(FARTHEST_M / before_m, 1.0 / 14.0);
    do {
        before_m = after_m;
        after_m *= growth;
    } while (after_m < FARTHEST_M && !is_behind_ground(from_m + ray * after_m));
    if (after_m >= FARTHEST_M) return from_m + ray * (10.0 * FARTHEST_M);
    for (int halving = 0; halving < 4; halving++) {
        float middle_m = sqrt(before_m * after_m);
        bool behind = is_behind_ground(from_m + ray * middle_m);
        before_m = behind ? before_m : middle_m;
        after_m = behind ? middle_m : after_m;
    }
    return from_m + ray * after_m;
}

void main() {
    const int TAPS = 7;
    Ray ray = trace(gl_FragCoord.xy);
    Sighting seen = sighting_of(ray);
    vec3 level = level_at(seen.point), view = true_direction(ray.direction);
    float range_m = max(seen.range * ray.metres, 0.01), lake = seen.relief.land * seen.relief.lake;
    Water water = water_at(level, view * range_m, lake > 0.0, 1.0);
    vec3 reflected = reflect(view, water.normal);
    reflected += level * max(1e-4 - dot(reflected, level), 0.0);
    vec3 light = vec3(0.0), met = normalize(followed(view * range_m, reflected));
    // Ripples too small to see draw each light out toward the eye.
    for (int tap = 0; tap < TAPS; tap++)
        light +=
            seen_toward(met + level * (0.3 * sqrt(water.roughness) * float(2 * tap - TAPS + 1) / float(TAPS)))
                .rgb;
    // That picture has the air of the whole way, so only the water's own share of it is taken out.
    Veil air = air_before(ray.camera, seen.point, seen.height_m, ray.direction, range_m);
    float share = lake * (1.0 - lake_ice_share(climate_at(level), seen.height_m)) * mirror_share() *
                  fresnel(-dot(view, water.normal));
    colour = vec4(lake > 0.0 ? light * air.through * (share / float(TAPS)) : vec3(0.0), 0.0);
}
