// Marches the volumetric clouds. It writes the exposed light that they add, and the share of what lies behind
// that they let through. STEP is the shortest step in voxels, and LIGHT_STEPS are taken toward the light.
#include "cloud_shadow.glsl"
#include "exposure.glsl"
#include "projection.glsl"

uniform mat3 camera_to_globe;
uniform vec2 cloud_ground; // the smooth ground's height over the eye; 1 if the ground is drawn afterward
uniform vec3 ground_albedo, lamplight;

out vec4 colour;

const float FARTHEST_M = 4e5, OPAQUE = 0.01;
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

float ground_distance(Track track) {
    vec2 spans = crossings(track, cloud_eye.z + cloud_ground.x / cloud_voxel_m.z);
    return cloud_ground.y == 0.0 && spans.x > 0.0 && spans.y > spans.x ? spans.x : FARTHEST_M;
}

Track track_of(vec3 level_ray) {
    Track track = Track(level_ray / cloud_voxel_m, 0.0, 0.0, 0.0);
    track.curve = max(dot(level_ray.xy, level_ray.xy), 1e-6) / (2.0 * cloud_layer.x * cloud_voxel_m.z);
    vec2 top = crossings(track, CLOUD_SIZE.z), bottom = crossings(track, 0.4);
    float ground_m = ground_distance(track);
    track.from_m = cloud_eye.z < 0.4 ? bottom.y : max(top.x, 0.0);
    track.to_m = min(top.y, ground_m);
    if (ground_m < FARTHEST_M && bottom.x > 0.0 && bottom.y > ground_m)
        track.to_m = min(track.to_m, bottom.x);
    return track;
}

// Henyey and Greenstein's, times pi.
float lobe(float g, float cosine) {
    float base = 1.0 + g * g - 2.0 * g * cosine;
    return 0.25 * (1.0 - g * g) * inversesqrt(base) / base;
}

// The optical depth toward the light: the detail's own shadows nearby, and the volume's beyond them.
float depth_to_light(vec3 place, float density, float fineness, float dither) {
    const float REACH = LIGHT_STEPS > 1 ? 2.4 : 0.8;
    float path = 0.0, from = 0.0;
    for (int index = 1; index <= LIGHT_STEPS; index++) {
        float to = REACH * square(float(index) / float(LIGHT_STEPS));
        vec3 there = place + cloud_light.xyz * mix(from, to, dither);
        path += density_of(eroded(there, voxel_at(there).depth, fineness)) * (to - from);
        from = to;
    }
    return (path + voxel_at(place + cloud_light.xyz * REACH).to_light) * cloud_light.w;
}

// Radiance times pi, for each lux of the beam, of the sky from above and of the ground from below.
vec3 scattered(vec3 place, Voxel voxel, Shape shape, float to_light, vec3 lobes) {
    float upward = cloud_layer.z * cloud_voxel_m.z;
    float from_above = 1.0 / (1.0 + DIFFUSION * voxel.overhead * upward);
    // Light that has been scattered many times builds up only where there is cloud all round.
    float body = 1.0 - 0.65 * exp(-0.12 * upward * max(voxel.depth + 0.8 + 0.5 * shape.relief, 0.0));
    float spread = 0.66 * exp(-0.13 * to_light) + 0.36 / (1.0 + 0.07 * to_light);
    float beam = dot(lobes, exp(-to_light * vec3(1.0, 0.45, 0.2))) + body * spread;
    float exposed = saturate(0.8 + 0.35 * shape.relief);
    return vec3(beam, mix(0.5, 0.95, from_above) * exposed, 0.7 * exposed * mix(1.0, 0.5, from_above));
}

struct Gathered {
    vec3 light; // as `scattered` has it
    float through;
    float nearness; // the sum of each sample's share over its distance
};

// Three loops, each doing less than the one round it, because software drivers run both sides of a branch.
Gathered march(Track track, vec3 lobes, float dither) {
    Gathered sum = Gathered(vec3(0.0), 1.0, 0.0);
    float slope = max(abs(track.course.z + 2.0 * track.curve * track.from_m),
                      abs(track.course.z + 2.0 * track.curve * track.to_m));
    float metres = 1.0 / length(vec3(track.course.xy, slope)); // in a voxel of the track
    float pixel = projection.w / cloud_voxel_m.x;              // voxels across, for each metre away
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
                span_m += (voxel.clearance > 0.7 ? voxel.clearance : 0.0) * metres;
            } while (voxel.clearance > 0.7 && span_m < track.to_m);
            shape = eroded(place, voxel.depth, fineness);
            span_m += (shape.depth > 0.0 ? 0.0 : step - 0.45 * shape.depth) * metres;
        } while (shape.depth <= 0.0 && span_m < track.to_m);

        shape.edge += 1.5 * blur;
        float density = span_m < track.to_m ? density_of(shape) : 0.0;
        step *= metres * (2.0 - density) * (1.6 - 0.8 * sum.through);
        float caught = sum.through * (1.0 - exp(-density * cloud_layer.z * step));
        dither = fract(dither + 0.618);
        float to_light =
            depth_to_light(place, density, fineness, LIGHT_STEPS > 1 ? mix(0.25, 0.75, dither) : 0.5);
        sum.light += caught * scattered(place, voxel, shape, to_light, lobes);
        sum.nearness += caught / (span_m + 2e4);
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
    return fract(dot(mod(floor(gl_FragCoord.xy - projection.xy), 1024.0), vec2(0.7548777, 0.5698403)));
}

void main() {
    vec3 camera_ray = pixel_ray(gl_FragCoord.xy), ray = normalize(camera_to_globe * camera_ray);
    Track track = track_of(globe_to_cloud * ray);
    float cosine = dot(ray, mix(shine_in_globe, star_in_globe, cloud_shares.w));
    vec3 lobes = vec3(0.5 * lobe(0.9, cosine) + 0.04 * lobe(-0.5, cosine), 0.45 * lobe(0.72, cosine),
                      0.35 * lobe(0.45, cosine));
    Gathered sum = march(track, lobes, dither_here());

    // The air and the light are taken once, where the clouds are on the whole.
    float entry_m = clamp(track.from_m, 1.0, FARTHEST_M);
    float span_m = max(1.0 / (sum.nearness + sum.through / (entry_m + 2e4)) - 2e4, 1.0);
    float lit_m = 1.0 / ((sum.nearness + 1e-4 / (entry_m + 2e4)) / (1.0001 - sum.through)) - 2e4;
    vec3 up = vec3(globe_to_cloud[0].z, globe_to_cloud[1].z, globe_to_cloud[2].z);
    vec3 point = normalize(up + ray * (lit_m / cloud_layer.x));
    float height_m = cloud_layer.y + (place_on(track, lit_m).z - cloud_eye.z) * cloud_voxel_m.z;
    vec3 star = starlight_at(point, height_m), shine = shine_at(point, height_m),
         sky = skylight_at(point, height_m);
    vec3 beam = level_beam(point, star, shine);
    vec3 from_ground =
        ground_albedo * (beam * (cloud_shares.x + cloud_shares.y) + sky * cloud_shares.z) + PI * lamplight;
    vec3 radiance = mat3(mix(shine, star, cloud_shares.w), sky + shine * 0.5 * cloud_shares.w, from_ground) *
                    sum.light / PI;

    float end_m = cloud_layer.y + (place_on(track, span_m).z - cloud_eye.z) * cloud_voxel_m.z;
    Veil clear = air_before(camera_ray, point, end_m, ray, span_m), air = cloudy_air(clear, end_m);
    // The ground shades its own air. The sky behind was drawn with none of it shaded.
    vec3 shading = ground_distance(track) < FARTHEST_M ? vec3(0.0) : (air.glow - clear.glow) * sum.through;
    vec3 added = radiance * air.through + air.glow * (1.0 - sum.through);
    colour = vec4(expose(added * cloud_layer.w) - expose(max(-shading, 0.0)) + expose(max(shading, 0.0)),
                  mix(1.0, sum.through, cloud_layer.w));
}
