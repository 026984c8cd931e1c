// Marches the volumetric clouds. STEP is the shortest step in voxels, and LIGHT_STEPS are taken toward the
// light.
#include "sightline.glsl"

#ifdef CLOUD_VOLUME
uniform float cloud_top; // the level of the tallest

const float HAZY_M = 2e4, OPAQUE = 0.1 * STEP;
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

Track track_of(Sightline line) {
    Track track = Track(globe_to_cloud * line.ray / cloud_voxel_m, line.curve / cloud_voxel_m.z, 0.0, 0.0);
    vec2 top = spans_to(cloud_top - cloud_eye.z, track.course.z, track.curve);
    vec2 bottom = spans_to(LOWEST - cloud_eye.z, track.course.z, track.curve);
    track.from_m = cloud_eye.z < LOWEST ? bottom.y : max(top.x, 0.0);
    track.to_m = min(top.y, line.ground_m);
    if (bottom.x > 0.0 && bottom.y > track.to_m) track.to_m = min(track.to_m, bottom.x);
    return track;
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
    vec2 in_deck = from_above * mix(vec2(phase.escape), vec2(0.3, 0.8), from_above) * vec2(phase.rise, 1.0) *
                   exp(0.14 * shape.relief + 0.3 * shape.vault * (1.0 - from_above));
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

// The lights of `scattered`, in lux, for a cloud at that point.
mat4x3 lights_at(vec3 point, float height_m, vec3 offset_m) {
    vec3 star = starlight_at(point, height_m), neighbour = neighbour_light_at(point, height_m);
    vec3 sky = skylight_at(point, height_m);
    under_sheets(point, star, neighbour, sky);
    vec3 below =
        level_beam(point, star, neighbour) * (cloud_shares.x + cloud_shares.y) + sky * cloud_shares.z;
    vec3 beam = mix(neighbour, star, cloud_shares.w);
    return mat4x3(beam, beam * DIFFUSED_TINT, sky + 0.5 * neighbour * cloud_shares.w,
                  ground_albedo * below + PI * lamplight + towns_below(offset_m));
}

// `open_m` is cut short to where the clouds close the view.
vec4 heaps_along(Sightline line, inout float open_m) {
    Track track = track_of(line);
    Gathered sum = march(track, phase_of(line.ray, line.up), line.dither);

    // The light and the air are taken once, where the clouds are on the whole. A gap counts as the layer's
    // edge.
    float gap = max(sum.through, 1e-4), edge = nearness_of(clamp(track.from_m, 1.0, FARTHEST_M));
    float lit_m = span_of((sum.nearness + 1e-4 * edge) / (1.0001 - sum.through));
    float span_m = span_of((sum.nearness + gap * edge) / (1.0 - sum.through + gap));
    vec3 point = point_on(line, lit_m);
    float lit_height_m = height_on(line, lit_m);
    vec3 radiance = lights_at(point, lit_height_m, line.camera * lit_m) * sum.light / PI;

    Veil clear = air_before(line.camera, point, height_on(line, span_m), line.ray, span_m);
    Veil air = cloudy_air(clear, point, lit_height_m);
    // The ground shades its own air, but the sky behind was drawn with none of it shaded.
    float sky = line.ground_m < FARTHEST_M ? 0.0 : sum.through;
    open_m = min(open_m, mix(span_m, open_m, sum.through - sky));
    vec3 added = radiance * air.through + air.glow * (1.0 - sum.through + sky);
    return vec4((expose_surface(added) - expose_surface(clear.glow * sky)) * cloud_layer.w,
                mix(1.0, sum.through, cloud_layer.w));
}
#endif
