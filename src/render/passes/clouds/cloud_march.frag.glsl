// Marches the volumetric clouds. It writes the exposed light that they add, and the share of what lies behind
// that they let through. STEP is the shortest step in voxels, and LIGHT_STEPS are taken toward the light.
#include "cloud_shadow.glsl"
#include "look.glsl"
#include "projection.glsl"

uniform mat3 camera_to_globe;
uniform vec2 cloud_ground; // the smooth ground's height over the eye; 1 if the ground is drawn afterward
uniform vec3 ground_albedo, lamplight;
uniform float cloud_top;     // the level of the tallest
uniform float cloud_deck;    // 0 for separate heaps, 1 for an overcast
uniform float sample_dither; // so that the samples of a long exposure do not share their noise

out vec4 colour;

const float FARTHEST_M = 4e5, HAZY_M = 2e4, OPAQUE = 0.1 * STEP;
const float LOWEST = 0.4;       // the level of the most ragged base
const float DIFFUSION = 0.1125; // 3/4 (1 - g), with g = 0.85

// Over the field, the ray curves upward as the ground falls away.
struct Track {
    vec3 course; // voxels a metre, at the eye
    float curve;
    float from_m, to_m;
};

vec3 place_on(Track track, float span_m) {
    return cloud_eye + (track.course + vec3(0.0, 0.0, track.curve * span_m)) * span_m;
}

// The nearer and the farther distance at which the track is at that level. With none, its lowest point twice.
vec2 crossings(Track track, float level) {
    float rise = level - cloud_eye.z, slope = track.course.z,
          squared = slope * slope + 4.0 * track.curve * rise;
    float q = -0.5 * (slope + (slope < 0.0 ? -1.0 : 1.0) * sqrt(max(squared, 0.0)));
    vec2 spans = vec2(q / track.curve, squared > 0.0 ? -rise / q : q / track.curve);
    return vec2(min(spans.x, spans.y), max(spans.x, spans.y));
}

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

float ground_distance(Track track) {
#ifdef RELIEF
    return min(1.0 / (range_here()[far_side] + 1e-9), FARTHEST_M);
#else
    vec2 spans = crossings(track, cloud_eye.z + cloud_ground.x / cloud_voxel_m.z);
    return cloud_ground.y == 0.0 && spans.x > 0.0 && spans.y > spans.x ? min(spans.x, FARTHEST_M)
                                                                       : FARTHEST_M;
#endif
}

Track track_of(vec3 level_ray) {
    Track track = Track(level_ray / cloud_voxel_m, 0.0, 0.0, 0.0);
    track.curve = max(dot(level_ray.xy, level_ray.xy), 1e-6) / (2.0 * cloud_layer.x * cloud_voxel_m.z);
    vec2 top = crossings(track, cloud_top), bottom = crossings(track, LOWEST);
    track.from_m = cloud_eye.z < LOWEST ? bottom.y : max(top.x, 0.0);
    track.to_m = min(top.y, ground_distance(track));
    if (bottom.x > 0.0 && bottom.y > track.to_m) track.to_m = min(track.to_m, bottom.x);
#ifdef RELIEF
    if (marched_already()) track.to_m = 0.0;
#endif
    return track;
}

// Henyey and Greenstein's, times pi.
float lobe(float g, float cosine) {
    float base = 1.0 + g * g - 2.0 * g * cosine;
    return 0.25 * (1.0 - g * g) * inversesqrt(base) / base;
}

// What depends on the directions of the ray and of the light alone.
struct Phase {
    vec3 lobes;   // for light scattered once, a few times and many times
    float escape; // an overcast zenith is three times as bright as its horizon (Moon and Spencer 1942)
    float rise;   // the light's
};

Phase phase_of(vec3 ray, vec3 up) {
    vec3 light = mix(neighbour_in_globe, star_in_globe, cloud_shares.w);
    float cosine = dot(ray, light);
    return Phase(vec3(0.5 * lobe(0.9, cosine) + 0.04 * lobe(-0.5, cosine), 0.5 * lobe(0.72, cosine),
                      0.25 * lobe(0.45, cosine)),
                 (3.0 + 6.0 * abs(dot(ray, up))) / 7.0, max(dot(light, up), 0.0));
}

// The optical depth toward the light: the detail's own shadows nearby, and the volume's beyond them.
float depth_to_light(vec3 place, float smooth_depth, float fineness, float dither) {
    const float REACH = LIGHT_STEPS > 1 ? 2.2 : 0.9;
    Voxel beyond = voxel_at(place + cloud_light.xyz * REACH);
    float path = beyond.to_light, from = 0.0;
    for (int index = 1; index <= LIGHT_STEPS; index++) {
        float to = square(float(index) / float(LIGHT_STEPS)), share = mix(from, to, dither);
        Shape there = eroded(place + cloud_light.xyz * (REACH * share),
                             mix(smooth_depth, beyond.depth, share), fineness);
        path += density_of(there) * (to - from) * REACH;
        from = to;
    }
    return path * cloud_light.w;
}

// Radiance times pi, for each lux: of the beam near the lit surface and deep under it, of the sky from above,
// and of the ground from below.
vec4 scattered(Voxel voxel, Shape shape, float to_light, Phase phase) {
    float upward = cloud_layer.z * cloud_voxel_m.z;
    float from_above = 1.0 / (1.0 + DIFFUSION * voxel.overhead * upward);
    // Light that has been scattered many times builds up only where there is cloud all round.
    float body = 1.0 - 0.65 / square(1.0 + 0.07 * upward * max(voxel.depth + 0.8 + 0.5 * shape.relief, 0.0));
    float far = exp(-0.125 * to_light), near = square(square(far));
    float shallow = dot(phase.lobes + body * vec3(0.0, 0.4, 0.36), vec3(near * near, near, far));
    float exposed = saturate(0.8 + 0.3 * shape.relief);
    // A heap loses light through its sides and gains the sky's. In a deck it can only go on down, or back.
    vec2 in_heap = vec2(body * 0.32 / (1.0 + 0.09 * to_light), mix(0.62, 0.95, from_above) * exposed);
    vec2 in_deck = from_above * mix(vec2(phase.escape), vec2(0.3, 0.8), from_above) *
                   vec2(phase.rise * (1.0 + 0.15 * shape.relief), 1.0);
    return vec4(shallow, mix(in_heap, in_deck, cloud_deck), 0.55 * exposed * mix(1.0, 0.5, from_above));
}

// Haze grows with distance much as this falls, so distances are averaged as these.
float nearness_of(float span_m) {
    return 1.0 / (span_m + HAZY_M);
}

float span_of(float nearness) {
    return max(1.0 / nearness - HAZY_M, 1.0);
}

struct Gathered {
    vec4 light; // as `scattered` has it
    float through;
    float nearness; // the sum over the samples, by their shares
};

// Three loops, each doing less than the one round it, because software drivers run both sides of a branch.
Gathered march(Track track, Phase phase, float dither) {
    Gathered sum = Gathered(vec4(0.0), 1.0, 0.0);
    float slope = max(abs(track.course.z + 2.0 * track.curve * track.from_m),
                      abs(track.course.z + 2.0 * track.curve * track.to_m));
    float metres = 1.0 / length(vec3(track.course.xy, slope)); // in a voxel of the track
    float pixel = projection.w / cloud_voxel_m.x;              // voxels across, for each metre away
#ifdef EQUIRECT
    pixel = min(pixel, 0.002 / cloud_voxel_m.x); // a small sphere must hold the light of a large one
#endif
    float span_m = track.from_m + dither * STEP * metres;
    while (span_m < track.to_m && sum.through > OPAQUE) {
        float blur = pixel * span_m, step = STEP + 0.6 * blur, fineness = saturate(1.3 - 2.5 * blur);
        vec3 place;
        Voxel voxel;
        Shape shape;
        do {
            do {
                place = place_on(track, span_m);
                voxel = voxel_at(place);
                span_m += (voxel.clearance > 0.7 ? voxel.clearance + step : 0.0) * metres;
            } while (voxel.clearance > 0.7 && span_m < track.to_m);
            shape = frayed(eroded(place, voxel.depth, fineness), place, saturate(1.4 - 9.0 * blur));
            span_m += (shape.depth > 0.0 ? 0.0 : step - (0.35 + 0.7 * STEP) * shape.depth) * metres;
        } while (shape.depth <= 0.0 && span_m < track.to_m);

        shape.edge += 1.5 * blur;
        float density = span_m < track.to_m ? density_of(shape) : 0.0;
        step *= metres * (2.0 - density) * (1.6 - 0.8 * sum.through);
        float caught = sum.through * (1.0 - exp(-density * cloud_layer.z * step));
        dither = fract(dither + 0.618);
        float to_light =
            depth_to_light(place, voxel.depth, fineness, LIGHT_STEPS > 1 ? mix(0.25, 0.75, dither) : 0.5);
        sum.light += caught * scattered(voxel, shape, to_light, phase);
        sum.nearness += caught * nearness_of(span_m);
        sum.through -= caught;
        span_m += step;
    }
    // What the march gave up on is more of the same, so that not even the Sun shows through it.
    float through = max(sum.through - OPAQUE, 0.0) / (1.0 - OPAQUE),
          gain = (1.0 - through) / max(1.0 - sum.through, 1e-6);
    return Gathered(sum.light * gain, through, sum.nearness * gain);
}

// Roberts's sequence, by the pixel's place about the axis.
float dither_here() {
    return fract(dot(mod(floor(gl_FragCoord.xy - projection.xy), 1024.0), vec2(0.7548777, 0.5698403)) +
                 sample_dither);
}

float height_on(Track track, float span_m) {
    return cloud_layer.y + (place_on(track, span_m).z - cloud_eye.z) * cloud_voxel_m.z;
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

// The lights of `scattered`, in lux, for a cloud at that point.
mat4x3 lights_at(vec3 point, float height_m, vec3 offset_m) {
    vec3 star = starlight_at(point, height_m), neighbour = neighbour_light_at(point, height_m);
    vec3 sky = skylight_at(point, height_m);
    vec3 below =
        level_beam(point, star, neighbour) * (cloud_shares.x + cloud_shares.y) + sky * cloud_shares.z;
    vec3 beam = mix(neighbour, star, cloud_shares.w);
    return mat4x3(beam, beam * DIFFUSED_TINT, sky + 0.5 * neighbour * cloud_shares.w,
                  ground_albedo * below + PI * lamplight + towns_below(offset_m));
}

// Where the ground will be drawn over them, the clouds of the horizon carry on under it.
vec3 ray_here() {
    vec3 ray = pixel_ray(gl_FragCoord.xy), up = transpose(camera_to_home)[2];
    return normalize(ray + up * (cloud_ground.y * max(home_horizon.y + 2e-4 - dot(ray, up), 0.0)));
}

void main() {
    vec3 camera_ray = ray_here(), ray = normalize(camera_to_globe * camera_ray), up = cloud_up();
    Track track = track_of(globe_to_cloud * ray);
    Gathered sum = march(track, phase_of(ray, up), dither_here());

    // The light and the air are taken once, where the clouds are on the whole. A gap counts as the layer's
    // edge.
    float gap = max(sum.through, 1e-4), edge = nearness_of(clamp(track.from_m, 1.0, FARTHEST_M));
    float lit_m = span_of((sum.nearness + 1e-4 * edge) / (1.0001 - sum.through));
    float span_m = span_of((sum.nearness + gap * edge) / (1.0 - sum.through + gap));
    vec3 point = normalize(up + ray * (lit_m / cloud_layer.x));
    float lit_height_m = height_on(track, lit_m);
    vec3 radiance = lights_at(point, lit_height_m, camera_ray * lit_m) * sum.light / PI;

    Veil clear = air_before(camera_ray, point, height_on(track, span_m), ray, span_m);
    Veil air = cloudy_air(clear, point, lit_height_m);
    // The ground shades its own air, but the sky behind was drawn with none of it shaded.
    float sky = ground_distance(track) < FARTHEST_M ? 0.0 : sum.through;
    vec3 added = radiance * air.through + air.glow * (1.0 - sum.through + sky);
    colour = vec4((expose_surface(added) - expose_surface(clear.glow * sky)) * cloud_layer.w,
                  mix(1.0, sum.through, cloud_layer.w));
#ifdef RELIEF
    if (marched_already()) colour = texelFetch(marched, ivec2(gl_FragCoord.xy), 0);
#endif
}
