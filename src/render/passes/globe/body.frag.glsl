// A planet, moon or small body, with its clouds, air and rings.
#include "look.glsl"
#include "mapped_clouds.glsl"
#include "rings.glsl"
#include "surface.glsl"

uniform vec2 lamp_shares; // of the map of lights; and of that, what the towns' own points stand for
uniform float body_gain;
uniform float ground_fill;
uniform float thumbnail_scale; // above 0 while the body's total light is being measured

flat in float calibration_gain;
out vec4 colour;

// All of it times the coverage.
struct Light {
    vec3 radiance;
    vec3 lamps;
    vec3 fill; // albedo, shaded so that relief shows
    float coverage;
};

Light globe_light(Ray ray, vec3 to_eye) {
    Sighting seen = sighting_of(ray);
    vec3 point = seen.point, level = level_at(point);
    float range = seen.range, slant = abs(dot(level, to_eye));
    // Between the width of a slanted sample and its length.
    Spot spot = Spot(map_place(level), log2(range * ray.spread) - 0.4 * log2(max(slant, 0.02)));
    shadow_footprint = exp2(spot.level);
    Ground ground = ground_of(seen, level, spot, neighbour_direction);

    vec3 seen_point = ground.point, lamps = vec3(0.0);
    float seen_height_m = ground.height_m;
#ifdef LIGHT_MAP
    const vec3 LAMP_COLOUR = vec3(1.45, 0.92, 0.42); // sodium and warm white together
    // The map's sensor spread each town, and was saturated by the large ones.
    float mapped = srgb_to_linear(read_layer(light_map, LIGHTS, spot).rrr).r;
    lamps = LAMP_COLOUR * mapped *
            mix(1.0, 0.25 + 0.75 * mapped, ease(0.0, -2.0, spot.level + map_scales[LIGHTS].x)) *
            map_scales[LIGHTS].y * lamp_shares.x * ease(0.0, -0.1, dot(level, star_direction));
#endif
#ifdef CLOUD_MAP
    vec3 top = entry_point(ray, cloud_shell.x);
    float shade = cloud_shade(top, level, spot.level);
    ground.lit.x *= 1.0 - 0.85 * shade;
#endif
    float to_water = seen.relief.lake > 0.0 ? seen.range : range_of(ray);
    vec3 radiance = ground_radiance(ground, to_eye, -to_eye * to_water * ray.metres);
#ifdef CLOUD_MAP
    Cloud cloud = cloud_at(top, spot.level, 11);
    float cover = cloud.cover * step(seen.height_m, cloud_shell.x * globe_size.x);
    radiance = mix(radiance, cloud_radiance(top, level_at(top), cloud, shade), cover);
    // A cloud spreads the points under it into a glow.
    lamps *= mix(1.0 - 0.94 * lamp_shares.y, 0.2, cover);
    ground.albedo = mix(ground.albedo, vec3(0.8), cover);
    ground.sea *= 1.0 - cover;
    // One march of the air serves both, to the level where most of the light is turned back.
    float lifted = sqrt(cover) * 0.7;
    range -= lifted * distance(top, point);
    seen_point = mix(seen_point, top, lifted);
    seen_height_m += lifted * cloud_shell.x * globe_size.x;
#endif
    Veil air = air_before(ray.camera, seen_point, seen_height_m, ray.direction, range * ray.metres);
    air = cloudy_air(air, seen_point, seen_height_m);
    radiance = radiance * air.through + air.glow;
#if defined(DECK) && defined(FROM_AFAR)
    radiance = deck_radiance(ground, to_eye);
#elif defined(DECK)
    radiance = mix(radiance, deck_radiance(ground, to_eye), deck_share);
#endif
    vec3 fill =
        surface_fill(ground.albedo, ground.sea, dot(ground.normal, to_eye), dot(level, star_direction)) *
        air.through;
    return Light(radiance * seen.coverage, lamps * air.through * seen.coverage, fill * seen.coverage,
                 seen.coverage);
}

Light light_along(Ray ray) {
    vec3 to_eye = -true_direction(ray.direction);
#ifdef RINGS_ALONE
    Light light = Light(vec3(0.0), vec3(0.0), vec3(0.0), 0.0);
#else
    Light light = globe_light(ray, to_eye);
#endif
#if defined(FROM_AFAR) && !defined(RINGS_ALONE)
    Veil limb = air_past(ray.closest, ray.direction);
    float open = ray.along > 0.0 ? 1.0 - light.coverage : 0.0;
    light.radiance += limb.glow * open;
    light.coverage += saturate(1.0 - luminance(limb.through)) * open;
#endif
#ifdef RINGS
    Ring ring = ring_along(ray, to_eye);
#if defined(AIR_WITHIN) && !defined(FROM_AFAR) // from the ground, the rings are behind the air and the hills
    Veil ahead = air_ahead(ray.camera);
    ring.radiance = rings_overhead(ring.radiance * ahead.through) + ahead.glow * ring.coverage;
    ring.beyond = 1.0;
#endif
    light.radiance = ring.beyond < 0.0 ? ring.radiance + light.radiance * (1.0 - ring.coverage)
                                       : light.radiance + ring.radiance * (1.0 - light.coverage);
    light.coverage += ring.coverage * (1.0 - light.coverage);
#endif
    return light;
}

void main() {
#ifdef FROM_AFAR
#ifdef MANY_SAMPLES
    Light light = Light(vec3(0.0), vec3(0.0), vec3(0.0), 0.0);
    float weight = 1.0 / float(samples * samples);
    for (int index = 0; index < samples * samples; index++) {
        Light one = light_along(trace(sample_place(index)));
        light.radiance += one.radiance * weight;
        light.lamps += one.lamps * weight;
        light.coverage += one.coverage * weight;
    }
    // Rounding past 1 would take away more light than there is behind.
    light.coverage = min(light.coverage, 1.0);
#else
    Light light = light_along(trace(gl_FragCoord.xy));
#endif
    Veil air = air_ahead(pixel_ray(gl_FragCoord.xy));
    vec3 radiance = light.radiance * (calibration_gain * body_gain) * air.through + air.glow * light.coverage;
    colour = vec4(expose_surface(radiance) + expose_lamps(light.lamps * air.through), light.coverage);
    if (thumbnail_scale > 0.0) colour = vec4(light.radiance * thumbnail_scale, 1.0);
#else
    Light light = light_along(trace(gl_FragCoord.xy));
    colour = vec4(expose_surface(light.radiance * body_gain) + expose_lamps(light.lamps) +
                      light.fill * ground_fill,
                  light.coverage);
#endif
}
