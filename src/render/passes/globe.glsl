// Rays against the body being drawn, in the frame of scene/globe_view.h. Lengths are in its radii.
#include "projection.glsl"
#include "shadow.glsl"

uniform mat3 camera_to_view, view_to_globe;
uniform vec3 eye_range;  // to the centre; the square of the distance to the horizon; that distance
uniform vec2 globe_size; // metres: the first radius, and how far the ground is raised
uniform int samples;     // along each side of a pixel

struct Ray {
    vec3 camera;    // unit, in camera axes
    vec3 direction; // unit, in globe space like the rest
    vec3 closest;   // to the centre
    float along;    // from the eye to there
    float chord;    // the square of half of the chord through the sphere; negative for a miss
    float coverage; // of the sample, by the sphere
    float spread;   // radians that the sample spans
    float metres;   // in a unit of length along it
};

vec2 sample_place(int index) {
    vec2 cell = vec2(index % samples, index / samples);
    return gl_FragCoord.xy + (cell + 0.5) / float(samples) - 0.5;
}

Ray trace(vec2 pixel) {
    Ray ray;
    ray.camera = pixel_ray(pixel);
    vec3 stretched = camera_to_view * ray.camera;
    float shrink = inversesqrt(dot(stretched, stretched));
    vec3 view = stretched * shrink;
    vec2 aside = view.xy * eye_range.x;
    ray.metres = globe_size.x * shrink;
    ray.direction = view_to_globe * view;
    ray.along = eye_range.x * view.z;
    ray.closest = view_to_globe * vec3(aside * view.z, -dot(aside, view.xy));
    ray.spread = max(length(dFdy(view)), 1e-12) / float(samples);

    // The same quantity two ways: each keeps its precision where the other loses it.
    bool near = eye_range.x < 2.0;
    ray.chord = near ? ray.along * ray.along - eye_range.y : 1.0 - dot(aside, aside);
    float inside = near || ray.along < 0.0 ? ray.along - eye_range.z : ray.chord / (ray.along + eye_range.z);
    float edge = max(length(vec2(dFdx(inside), dFdy(inside))) / float(samples), 1e-20);
    ray.coverage = saturate(0.5 + inside / edge);
    // On the limb, stand in the middle of the part that is covered.
    if (ray.coverage < 1.0 && ray.coverage > 0.0) ray.chord = min(ray.coverage * edge * eye_range.z, 1.0);
    return ray;
}

// From the eye to the sphere.
float range_of(Ray ray) {
    return eye_range.y / (max(ray.along, eye_range.z) + sqrt(max(ray.chord, 0.0)));
}

// Where the ray enters a sphere that is `height` above this one.
vec3 entry_point(Ray ray, float height) {
    return ray.closest - sqrt(max(ray.chord + height * (2.0 + height), 0.0)) * ray.direction;
}

// From globe space to the body's axes.
vec3 true_direction(vec3 globe_direction) {
    return normalize(globe_direction * globe_shape);
}
vec3 level_at(vec3 point) {
    return normalize(point / globe_shape);
}
