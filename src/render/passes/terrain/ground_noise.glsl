// Noise that is fixed to the ground, from millimetres to kilometres. Places are metres from an origin near
// the eye, on axes that are askew to the body's.
#include "noise.glsl"

uniform vec3 ground_origin; // whole metres from the body's centre
uniform vec3 ground_eye;    // from that origin
uniform mat3 body_to_ground;

// Cells are 2^size metres wide. The origin is taken apart as integers, which keeps a float's digits for the
// rest.
ivec3 ground_corner(vec3 place, int size, out vec3 within) {
    int up = max(size, 0);
    ivec3 origin = ivec3(ground_origin), whole = origin >> up;
    vec3 cells = (vec3(origin - (whole << up)) + place) * exp2(float(-size)), corner = floor(cells);
    within = cells - corner;
    return (whole << (up - size)) + ivec3(corner);
}

vec4 ground_noise(vec3 place, int size, uint salt) {
    vec3 within;
    ivec3 corner =
        ground_corner(place + exp2(float(size)) * vec3(0.37, 0.71, 0.13) * float(size & 7), size, within);
    return sloped_noise(Cell(cell_key(corner) + (uint(size) + 64u * salt) * 0x632be5abu, within));
}

// Patches within patches, from 4 km down to what a sample shows: a value with a deviation of 0.3, and the
// deviation of the part that was too fine.
vec2 patchiness(vec3 place, float footprint_m, uint salt) {
#ifdef FINE_GROUND
    const int FINEST = 0;
#else
    const int FINEST = 6;
#endif
    vec2 sum = vec2(0.0, 0.097);
    float weight = 1.0;
    for (int size = 12 + unknown_zero; size >= FINEST && exp2(float(size)) > footprint_m; size -= 2) {
        float width_m = exp2(float(size)), seen = weight * saturate(width_m / footprint_m - 1.0);
        vec4 noise = ground_noise(place, size, salt);
        sum += vec2(seen * noise.w, -0.0365 * seen * seen);
        // Each scale bends the next, so that no outline follows the lattice.
        place += noise.yzx * (0.12 * width_m * seen);
        weight *= 0.8;
    }
    return vec2(sum.x, sqrt(max(sum.y, 0.0)));
}

// From 0 to 1, with a mean of `share`: sharp where the pattern is resolved.
float patches(float share, vec2 pattern) {
    share = clamp(share, 1e-4, 0.9999);
    float blur = 0.012 + 1.7 * pattern.y * saturate(pattern.y / 0.2);
    return ease(-blur, blur, pattern.x + 0.18 * log(share / (1.0 - share)));
}
