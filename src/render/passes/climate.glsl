// The Earth's climate in outline: enough to say where snow lies, seas freeze and leaves turn. It is
// projected, and no date's weather. The figures were fitted by eye to the January and July means of some
// twenty towns.
#include "noise.glsl"

uniform vec2 season; // the cosine and sine of the year's turn since 25 January; zero without seasons

struct Climate {
    float mean, swing; // degrees C over the year at sea level, and half the range; negative in the south
};

float region(vec3 level, vec3 centre, float radius) {
    return exp(2.0 * (dot(level, centre) - 1.0) / (radius * radius));
}

Climate climate_at(vec3 level) {
    float sine = abs(level.z), squared = sine * sine;
    vec2 zone = vec2(27.0 - 45.0 * squared * (0.35 + 0.65 * squared),
                     level.z > 0.0 ? 19.0 * sine * sqrt(sine) : -8.0 * sine);
    zone += vec2(13.0, -10.0) * region(level, vec3(0.3746, 0.0, 0.9272), 0.35);    // the Gulf Stream
    zone += vec2(2.0, -10.0) * region(level, vec3(-0.5043, -0.3531, 0.788), 0.35); // the Gulf of Alaska
    zone += vec2(-5.0, 13.0) * region(level, vec3(-0.25, 0.433, 0.866), 0.44);     // Siberia
    zone += vec2(-4.0, 6.0) * region(level, vec3(0.0487, -0.5571, 0.829), 0.35);   // Hudson Bay
    zone += vec2(0.0, 5.0) * region(level, vec3(0.2289, 0.6288, 0.7431), 0.35);    // the steppe
    zone += vec2(11.0, -2.0) * region(level, vec3(0.0293, 0.8382, 0.5446), 0.2); // Tibet, which heats its air
    zone += vec2(6.0, 0.0) * region(level, vec3(0.3563, -0.8818, -0.309), 0.16); // the Altiplano, likewise
    zone += vec2(6.0, 1.0) * region(level, vec3(-0.2402, -0.7391, 0.6293), 0.2); // the Rockies, likewise
    return Climate(zone.x, zone.y);
}

const float LAPSE = 0.0062; // degrees a metre

// `lag` is in radians of the year: snow and ice trail the air.
float warmth(Climate climate, float height_m, float lag) {
    return climate.mean - LAPSE * height_m - climate.swing * dot(season, vec2(cos(lag), sin(lag)));
}

// How much of a summer albedo is plants, and how much of it is forest.
vec2 plant_shares(vec3 albedo) {
    float plants = smoothstep(0.72, 0.93, albedo.g / albedo.r) * ease(0.22, 0.11, albedo.g);
    return vec2(plants, plants * mix(0.08, 0.96, ease(0.064, 0.032, albedo.g)));
}

// A desert has little to fall, however cold it is, and a high sun takes what does.
float snow_share(Climate climate, float height_m, vec3 albedo) {
    float dry = ease(0.82, 0.7, albedo.g / albedo.r);
    return ease(1.0, -3.5,
                warmth(climate, height_m, 0.3) + 6.0 * dry + 0.55 * max(climate.mean - 17.0, 0.0)) *
           dot(season, season);
}

float sea_ice_share(Climate climate) {
    float south = step(climate.swing, 0.0);
    Climate sea = Climate(climate.mean - 2.5 * south, climate.swing * (0.35 + 0.1 * south));
    return ease(-7.0, -9.0, warmth(sea, 0.0, 0.8)) * dot(season, season);
}

float lake_ice_share(Climate climate, float height_m) {
    return ease(-4.0, -5.0, warmth(climate, height_m, 0.5)) * dot(season, season);
}

// How far plants have died back, and how far the leaves of trees have turned.
vec2 plant_rest(Climate climate, float height_m) {
    float now = warmth(climate, height_m, 0.0),
          seasonal = dot(season, season) * ease(2.0, 6.0, abs(climate.swing));
    float cooling = ease(0.0, -0.3, season.y * sign(climate.swing)), rest = ease(9.0, 1.0, now);
    return seasonal * vec2(rest, cooling * ease(15.0, 11.0, now) * (1.0 - rest));
}

const vec3 SNOW = vec3(0.82, 0.84, 0.87), SEA_ICE = vec3(0.6, 0.66, 0.72);

// A map's summer albedo at the date, as it is from afar. Trees stand out of the snow.
vec3 in_season(vec3 albedo, Climate climate, float height_m) {
    vec2 plants = plant_shares(albedo), rest = plant_rest(climate, height_m);
    vec3 faded = mix(albedo, albedo.g * vec3(1.35, 1.1, 0.65), plants.x * max(0.8 * rest.x, 0.6 * rest.y));
    return mix(faded, max(SNOW * (1.0 - 0.75 * plants.y), albedo), snow_share(climate, height_m, albedo));
}
