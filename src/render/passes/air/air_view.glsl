// How the tables of one eye's view are laid out. Their frame is in globe space: z is toward the eye, and x
// toward the light. Columns go round z, closest near the light. Rows go away from the horizon, closest
// there; a table of haze stacks slices at growing distances, each with rows below the horizon and then above.
// Values are fourth roots, which keeps noon and starlight within half floats and follows a steep fall.

const float AIR_AZIMUTH_FOCUS = 0.6;
const float AIR_SLICE_M = 1e5;

vec3 air_encoded(vec3 value) {
    return sqrt(sqrt(value));
}

vec3 air_decoded(vec3 root) {
    return (root * root) * (root * root);
}

// From -1 to 1 round the circle, and back.
float azimuth_place(vec2 level, float level_length) {
    float side = abs(level.y) + 1e-7;
    return (level.y < 0.0 ? -side : side) / (side + AIR_AZIMUTH_FOCUS * max(level_length + level.x, 0.0));
}

vec2 azimuth_at(float place) {
    vec2 half_way = normalize(vec2(1.0 - abs(place), AIR_AZIMUTH_FOCUS * place));
    return vec2(half_way.x * half_way.x - half_way.y * half_way.y, 2.0 * half_way.x * half_way.y);
}

// From 0 at the eye to 1 at infinity, and back.
float slice_place(float span) {
    return sqrt(span / (span + AIR_SLICE_M));
}

float slice_span(float place) {
    return AIR_SLICE_M * place * place / max(1.0 - place * place, 1e-9);
}
