// The sea's surface: facets with a Gaussian spread of slopes (Cox and Munk 1954), which mirror the sky and
// glint.

// Their mean square slope under a wind of 5 m/s.
const float SEA_ROUGHNESS = 0.0286;

uniform vec2 stillness; // of lakes; 1 if the mirror's pass adds what they reflect

// The slopes of a lake's waves, over the sea's.
float lake_waves() {
    return mix(0.55, 0.028, stillness.x);
}

// The share of a lake's reflection that is left to that pass.
float mirror_share() {
    return stillness.y * ease(0.7, 0.95, stillness.x);
}

struct Water {
    vec3 normal;
    float roughness; // the mean square slope of the waves that are too small to see
};

#ifdef WAVES
const int WAVE_COUNT = 64;
uniform vec4 waves[WAVE_COUNT]; // wave vector in the body's axes, and phase under the eye

// `offset` is from the eye, in metres. Each wave passes into the roughness as it shrinks toward a pixel.
Water water_at(vec3 level, vec3 offset, bool wet, float lake) {
    const float EACH = 0.98 * SEA_ROUGHNESS / float(WAVE_COUNT);
    vec3 across = dFdx(offset), away = dFdy(offset), slope = vec3(0.0);
    float roughness = SEA_ROUGHNESS;
    // The waves run from long to short, so the first that is far too small to see is the last.
    float widest = wet ? 0.12 * length(away) + length(across) : 1e9;
    for (int index = 0; index < WAVE_COUNT; index++) {
        vec3 wave = waves[index].xyz;
        if (length(wave) * widest > 6.0) break;
        // Swell is long, but low.
        float seen = saturate(1.3 - 0.3 * (abs(dot(wave, across)) + abs(dot(wave, away)))) *
                     min(0.15 + 0.05 * float(index), 1.0);
        // Longer waves carry the shorter ones about, so that no pattern repeats.
        vec3 heading = wave * inversesqrt(dot(wave, wave));
        float phase = dot(wave, offset) + waves[index].w + 30.0 * dot(slope, heading.yzx);
        slope += heading * (sqrt(2.0 * EACH) * seen * sin(phase));
        roughness -= EACH * seen * seen;
    }
    float steepness = mix(1.0, lake_waves(), lake);
    return Water(normalize(level - slope * steepness), roughness * steepness * steepness);
}
#else
Water water_at(vec3 level, vec3 offset, bool wet, float lake) {
    return Water(level, SEA_ROUGHNESS * square(mix(1.0, lake_waves(), lake)));
}
#endif

// Schlick's form, for an index of 1.33.
float fresnel(float cosine) {
    float rest = 1.0 - saturate(cosine);
    return 0.02 + 0.98 * square(square(rest)) * rest;
}

// A cosine as facets have it: those that face a grazing ray hide the rest (Smith's function, fitted).
float facing(float cosine, float roughness) {
    return 0.5 * (cosine + sqrt(cosine * cosine + 0.32 * roughness));
}

// Radiance for each lux of a source.
float glint(Water water, vec3 to_light, vec3 to_eye) {
    vec3 halfway = normalize(to_light + to_eye + 1e-9);
    float cosine = max(dot(halfway, water.normal), 1e-3), tangent_squared = 1.0 / square(cosine) - 1.0;
    water.roughness += 1e-5; // for the light's own disc
    float facets = exp(-tangent_squared / water.roughness) / (PI * water.roughness * square(square(cosine)));
    float light = max(dot(to_light, water.normal), 0.0);
    float unshaded = light / facing(light, water.roughness);
    return fresnel(dot(halfway, to_eye)) * facets * unshaded /
           (4.0 * facing(max(dot(to_eye, water.normal), 0.0), water.roughness));
}

// A direction that a rough sea mirrors, and how much of it, for facets `deviations` from the mean of those in
// view. Seen at a slant they lean toward the eye, which is why the sea is darker than the sky at the horizon.
vec4 mirrored(Water water, vec3 level, vec3 to_eye, float deviations) {
    float cosine = max(dot(to_eye, water.normal), 0.0), spread = sqrt(water.roughness);
    float lean = water.roughness / (cosine + 1.1 * spread) + 0.55 * spread * deviations;
    vec3 facet = normalize(water.normal + to_eye * lean), direction = reflect(-to_eye, facet);
    direction += level * max(0.01 - dot(direction, level), 0.0) * 2.0;
    return vec4(normalize(direction), fresnel(dot(to_eye, facet)));
}
