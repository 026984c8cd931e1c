// One ray from an eye in the home's air, as far as the ground.
#include "cloud_shadow.glsl"
#include "look.glsl"
#include "projection.glsl"

uniform mat3 camera_to_globe;
uniform vec4 cloud_ground; // the smooth ground's height over the eye; 1 if the ground is drawn afterward; the
                           // eye's distance from the centre, and its height
uniform float sample_dither; // so that the samples of a long exposure do not share their noise

const float FARTHEST_M = 4e5;

struct Sightline {
    vec3 camera, ray, up; // in camera axes, and then in globe space
    float rise, curve;    // it stands (rise + curve x span) x span over the eye
    float ground_m;       // FARTHEST_M for the sky
    float dither;
};

#ifdef RELIEF
uniform sampler2D ground_range, marched;
uniform int far_side; // 1 in the second march, which goes on to the farthest ground

vec2 range_here() {
    return texelFetch(ground_range, ivec2(gl_FragCoord.xy), 0).xy;
}

bool marched_already() {
    return far_side == 1 && range_here().x == range_here().y;
}
#endif

// The nearer and the farther span at which slope x span + curve x span^2 is `rise`. With none, the lowest
// point twice.
vec2 spans_to(float rise, float slope, float curve) {
    float squared = slope * slope + 4.0 * curve * rise;
    float q = -0.5 * (slope + (slope < 0.0 ? -1.0 : 1.0) * sqrt(max(squared, 0.0)));
    vec2 spans = vec2(q / curve, squared > 0.0 ? -rise / q : q / curve);
    return vec2(min(spans.x, spans.y), max(spans.x, spans.y));
}

Sightline sightline_here() {
    Sightline line;
    // Where the ground will be drawn over them, the clouds of the horizon carry on under it.
    vec3 ray = pixel_ray(gl_FragCoord.xy), up = transpose(camera_to_home)[2];
    line.camera = normalize(ray + up * (cloud_ground.y * max(home_horizon.y + 2e-4 - dot(ray, up), 0.0)));
    line.ray = normalize(camera_to_globe * line.camera);
    line.up = transpose(globe_to_view)[2];
    line.rise = dot(line.ray, line.up);
    line.curve = max(1.0 - line.rise * line.rise, 1e-6) / (2.0 * cloud_ground.z);
#ifdef RELIEF
    line.ground_m = marched_already() ? 0.0 : min(1.0 / (range_here()[far_side] + 1e-9), FARTHEST_M);
#else
    vec2 spans = spans_to(cloud_ground.x, line.rise, line.curve);
    line.ground_m =
        cloud_ground.y == 0.0 && spans.x > 0.0 && spans.y > spans.x ? min(spans.x, FARTHEST_M) : FARTHEST_M;
#endif
    // Roberts's sequence, by the pixel's place about the axis.
    line.dither = fract(dot(mod(floor(gl_FragCoord.xy - projection.xy), 1024.0), vec2(0.7548777, 0.5698403)) +
                        sample_dither);
    return line;
}

float height_on(Sightline line, float span_m) {
    return cloud_ground.w + (line.rise + line.curve * span_m) * span_m;
}

vec3 point_on(Sightline line, float span_m) {
    return normalize(line.up + line.ray * (span_m / cloud_ground.z));
}

// Henyey and Greenstein's, times pi.
float lobe(float g, float cosine) {
    float base = 1.0 + g * g - 2.0 * g * cosine;
    return 0.25 * (1.0 - g * g) * inversesqrt(base) / base;
}

#ifdef TOWNS
uniform sampler2D town_map; // fourth roots of lux, in the cells of src/atmosphere/towns/rings.h
uniform mat3 camera_to_horizon;
uniform vec4 town_map_size; // sectors and rings; the first ring's distance; the logarithm of their ratio
uniform vec3 town_colour;

// Lux on the underside of a cloud that is so far from the eye, in camera axes.
vec3 towns_below(vec3 offset_m) {
    vec2 level = (camera_to_horizon * offset_m).xy + 1e-3;
    vec2 cell = vec2(atan(level.x, level.y) / (2.0 * PI) * town_map_size.x,
                     log(length(level) / town_map_size.z) / town_map_size.w);
    return town_colour * square(square(textureLod(town_map, (cell + 0.5) / town_map_size.xy, 0.0).r));
}
#else
vec3 towns_below(vec3 offset_m) {
    return vec3(0.0);
}
#endif

uniform vec3 ground_albedo, lamplight;
