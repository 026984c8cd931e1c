// How much of its star a point near the body being drawn sees, past other bodies and its own rings.
// Points are in globe space: the body's axes, divided by its radii.
#include "ring_profile.glsl"

uniform vec3 globe_shape;    // the body's radii over the first of them
uniform vec3 star_direction; // unit, in the body's axes
uniform float star_radius;   // angular

float shadow_footprint = 0.001; // the width of what is being shaded, in radii

#ifdef ECLIPSE
// Each occluder's centre across the star's direction, then its radius and its distance along it.
uniform vec4 occluder_across[4]; // xyz, and the radius
uniform vec4 occluder_along;
uniform int occluder_count;

// The share of a unit disc that a disc of `radius` covers at `separation`.
float disc_overlap(float radius, float separation) {
    float apart = clamp(separation, abs(1.0 - radius) + 1e-6, 1.0 + radius);
    float chord_at = clamp((1.0 + (apart - radius) * (apart + radius)) / (2.0 * apart), -1.0, 1.0);
    float half_chord = sqrt(1.0 - chord_at * chord_at);
    float other_at = apart - chord_at;
    // A shallow segment's exact area is a difference of two near-equal terms, so take the parabola's.
    float other = other_at > 10.0 * half_chord
                      ? 4.0 / 3.0 * half_chord * half_chord * half_chord / (radius + other_at)
                      : radius * radius * atan(half_chord, other_at) - other_at * half_chord;
    return saturate((atan(half_chord, chord_at) - chord_at * half_chord + other) / PI);
}

// The limb-darkened disc as three nested even ones, which step a linear law with u = 0.6.
float star_covered(float radius, float separation) {
    if (separation < radius - 1.0) return 1.0; // exactly: a rounding error of sunlight outshines totality
    return 0.755 * disc_overlap(radius, separation) + 0.181 * disc_overlap(radius / 0.86, separation / 0.86) +
           0.064 * disc_overlap(radius / 0.6, separation / 0.6);
}
#endif

#ifdef UMBRA
// One occluder's air bends red light into its shadow. src/render/passes/air/shadow.c has the layout.
uniform vec4 umbra_light[36]; // 48 rows of three channels; each vector is one channel of four rows
uniform vec4 umbra_scale;     // the umbra's edge, the knee, the first place and 1 / the step
uniform int umbra_occluder;

vec3 umbra_row(int row) {
    int first = 3 * (row >> 2), lane = row & 3;
    return vec3(umbra_light[first][lane], umbra_light[first + 1][lane], umbra_light[first + 2][lane]);
}

// The parabola through three rows, blended into the next, leaves no visible ring.
vec3 past_air(float apart) {
    float x = apart - umbra_scale.x;
    float place = clamp((x / (abs(x) + umbra_scale.y) - umbra_scale.z) * umbra_scale.w, 0.0, 46.999);
    int row = int(place);
    float t = fract(place);
    vec3 before = umbra_row(abs(row - 1)), from = umbra_row(row), to = umbra_row(row + 1);
    vec3 after = umbra_row(min(row + 2, 47));
    vec3 bow = mix(before - 2.0 * from + to, from - 2.0 * to + after, t);
    return exp(min(mix(from, to, t) - 0.5 * t * (1.0 - t) * bow, 0.0));
}
#endif

vec3 unshadowed(vec3 point) {
    vec3 place = point * globe_shape;
    vec3 seen = vec3(1.0);
#ifdef ECLIPSE
    float along = dot(place, star_direction);
    vec3 across = place - along * star_direction;
    for (int index = 0; index < occluder_count; index++) {
        float star_size = max(occluder_along[index] - along, 1e-6) * star_radius;
        float apart = distance(across, occluder_across[index].xyz);
        vec3 past = vec3(1.0 - star_covered(occluder_across[index].w / star_size, apart / star_size));
#ifdef UMBRA
        if (index == umbra_occluder) past = past_air(apart);
#endif
        seen *= max(past, 0.0);
    }
#endif
#ifdef RINGS
    float rise = abs(star_direction.z) + 1e-6;
    float reach = -place.z * sign(star_direction.z) / rise;
    if (reach > 1e-5) {
        float radius = length(place.xy + reach * star_direction.xy);
        seen *=
            exp(-ring_at(radius, max(2.0 * star_radius * reach / rise, shadow_footprint / rise)).a / rise);
    }
#endif
    return seen;
}
