// Seeded noise on a lattice of whole numbers, the same on every driver.

// Always 0. A loop that starts from it is not unrolled, which would take seconds to compile.
uniform int unknown_zero;

uint scrambled(uint key) {
    key = (key ^ key >> 15) * 0x2c1b3c6du;
    key = (key ^ key >> 12) * 0x297a2d39u;
    return key ^ key >> 15;
}

const uvec3 LATTICE_STEPS = uvec3(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);

uint cell_key(ivec3 cell) {
    uvec3 keys = uvec3(cell) * LATTICE_STEPS;
    return keys.x + keys.y + keys.z;
}

// Four numbers from 0 to 1.
vec4 chances(uint key) {
    uint bits = scrambled(key);
    return (vec4(ivec4(uvec4(bits, bits >> 8, bits >> 16, bits >> 24) & 255u)) + 0.5) / 256.0;
}

// A cell of the lattice, and a place in it from 0 to 1.
struct Cell {
    uint key;
    vec3 within;
};

Cell cell_at(vec3 place) {
    vec3 corner = floor(place);
    return Cell(cell_key(ivec3(corner)), place - corner);
}

vec4 corner_values(uvec4 keys) {
    return vec4(ivec4((keys ^ keys >> 15) * 0x2c1b3c6du)) / 4294967296.0;
}

// Its gradient and its value, which has a mean of 0 and a deviation near 0.19.
vec4 sloped_noise(Cell cell) {
    uvec4 keys = cell.key + uvec4(0u, LATTICE_STEPS.x, LATTICE_STEPS.y, LATTICE_STEPS.x + LATTICE_STEPS.y);
    vec3 t = cell.within, blend = t * t * (3.0 - 2.0 * t), rate = 6.0 * t * (1.0 - t);
    vec4 low = corner_values(keys), rise = corner_values(keys + LATTICE_STEPS.z) - low;
    vec4 corners = low + rise * blend.z;
    vec2 rows = mix(corners.xz, corners.yw, blend.x), rises = mix(rise.xz, rise.yw, blend.x);
    vec3 slope = vec3(mix(corners.y - corners.x, corners.w - corners.z, blend.y), rows.y - rows.x,
                      mix(rises.x, rises.y, blend.y));
    return vec4(slope * rate, mix(rows.x, rows.y, blend.y));
}

float noise_at(vec3 place) {
    return sloped_noise(cell_at(place)).w;
}

// Turns and doubles a place, so that the lattices of successive octaves never line up.
const mat3 NEXT_OCTAVE = mat3(0.0, 1.6, 1.2, -1.6, 0.72, -0.96, -1.2, -0.96, 1.28);

// Octaves from `place` on, each `falloff` of the one before. `footprint` is a sample's width in the first
// one's cells: those too fine for it fade out.
float fractal_noise(vec3 place, float footprint, int octaves, float falloff) {
    float sum = 0.0, weight = 1.0;
    for (int octave = unknown_zero; octave < octaves && footprint < 0.7; octave++) {
        sum += weight * saturate(2.0 - footprint / 0.35) * noise_at(place);
        place = NEXT_OCTAVE * place;
        footprint *= 2.0;
        weight *= falloff;
    }
    return sum;
}
