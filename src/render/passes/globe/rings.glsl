// Rings as a thin layer of particles that scatter back toward the star (Chandrasekhar 1960).
#include "air.glsl"
#include "globe.glsl"

#ifdef RINGS
struct Ring {
    vec3 radiance; // times the coverage
    float coverage;
    float beyond; // how far along the ray it lies past the closest point to the centre
};

// The particles' phase function: a regolith's, with the surge that comes of their hiding their own shadows.
float ring_phase(float phase) {
    return 5.1 * pow(max(1.0 - phase / PI, 1e-3), 3.0) * (1.0 + 0.25 * exp(-phase / 0.008)) + 0.03;
}

// The share of the star that the globe leaves to a point of the ring plane.
float past_globe(vec3 point) {
    vec3 to_star = normalize(star_direction / globe_shape);
    float behind = -dot(point, to_star);
    float blur = max(behind, 0.0) * star_radius + 0.004;
    return behind > 0.0 ? ease(-blur, blur, length(point + behind * to_star) - 1.0) : 1.0;
}

Ring ring_along(Ray ray, vec3 to_eye) {
    float beyond = -ray.closest.z / (ray.direction.z + (ray.direction.z < 0.0 ? -1e-9 : 1e-9));
    vec3 point = ray.closest + beyond * ray.direction;
    float radius = length(point.xy);
    // Toward the plane's own horizon a sample spans every radius, but only those past the rings.
    float width = min(length(vec2(dFdx(radius), dFdy(radius))) / float(samples), 0.3 * radius);
    vec4 ring = ring_at(radius, width);
    float depth = ray.along + beyond > 0.0 ? ring.a : 0.0;

    float eye = max(abs(to_eye.z), 1e-4), light = max(abs(star_direction.z), 1e-3);
    float through_eye = exp(-depth / eye), through_light = exp(-depth / light);
    float gap = abs(light - eye) < 1e-3 * light ? 1e-3 * light : light - eye;
    float reflected = light / (light + eye) * (1.0 - through_eye * through_light);
    float transmitted = light / gap * (exp(-depth / (eye + gap)) - through_eye);
    bool sunlit = to_eye.z * star_direction.z > 0.0;
    float once = 0.25 *
                 ring_phase(2.0 * atan(length(star_direction - to_eye), length(star_direction + to_eye))) *
                 (sunlit ? reflected : transmitted);
    // Light scattered again leaves evenly, and less of it the thicker the way through.
    float again =
        0.45 * light * (1.0 - through_light) * (1.0 - through_eye) * (sunlit ? 1.0 : exp(-0.9 * depth));
    // The planet's day side lights the rings too, which keeps them from black in its shadow.
    float planetshine = 0.04 * square(0.5 + 0.5 * dot(point, star_direction) / radius + 0.05) /
                        square(radius) * (1.0 - through_eye);
    vec3 brightness = ring.rgb * ((once + ring.rgb * again) * past_globe(point) + planetshine);
    return Ring(star_lux * brightness / PI, 1.0 - through_eye, beyond);
}
#endif
