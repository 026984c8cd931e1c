// Cirrus and the middle layer, each as a thin shell. Places on one are in kilometres, downwind and across it.
#include "noise.glsl"
#include "sightline.glsl"

#ifdef SHEETS
uniform mat3 globe_to_sheet;
uniform vec4 sheet_levels; // the middle layer's height, the cirrus's and the eye's; how much of them is left
uniform vec4 sheet_place;  // under the eye; then the middle layer's coverage and the cirrus's
uniform float sheet_seed;

struct Crossing {
    float span_m; // 0 for none
    float slant;  // the cosine from the shell's vertical
    vec3 place;
    float footprint_km;
};

Crossing crossing_of(Sightline line, float height_m) {
    vec2 spans = spans_to(height_m - cloud_ground.w, line.rise, line.curve);
    float span_m = spans.x > 0.0 ? spans.x : spans.y,
          slant = abs(line.rise + 2.0 * line.curve * span_m) + 0.02;
    bool met = spans.y > spans.x && span_m > 0.0 && span_m < line.ground_m;
    return Crossing(met ? span_m : 0.0, slant,
                    vec3(sheet_place.xy + (globe_to_sheet * line.ray).xy * (1e-3 * span_m), sheet_seed),
                    1e-3 * span_m * projection.w / pow(slant, 0.7));
}

// The value of noise of that deviation that `share` of it passes.
float passed_by(float share, float deviation) {
    return 0.59 * deviation * log(1.0001 / (share + 1e-5) - 1.0);
}

vec4 through_air(Sightline line, Crossing at, float height_m, vec3 radiance, float through) {
    Veil air = air_before(line.camera, point_on(line, at.span_m), height_m, line.ray, max(at.span_m, 1.0));
    float there = at.span_m > 0.0 ? sheet_levels.w * ease(FARTHEST_M, 0.6 * FARTHEST_M, at.span_m) : 0.0;
    return vec4(expose_surface(radiance * air.through + air.glow * (1.0 - through)) * there,
                mix(1.0, through, there));
}

// Ice falls from small heads and the wind combs it into fibres, which curve as the wind changes with height.
float cirrus_depth(Crossing at) {
    vec3 place = at.place;
    float width = at.footprint_km;
    vec4 bend = sloped_noise(cell_at(NEXT_OCTAVE * place * 0.035));
    place.xy += vec2(5.0, 4.0) * bend.wx + 0.25 * sloped_noise(cell_at(NEXT_OCTAVE * place * 0.13)).wy;
    float banks = fractal_noise(place * vec3(0.035, 0.13, 1.0), 0.13 * width, 4, 0.62);
    place.y += 0.8 * banks;
    float tufts = fractal_noise(at.place * 0.6, 0.6 * width, 5, 0.7);
    place.y += 0.22 * tufts;
    float fibres = fractal_noise(vec3(0.16, 1.1, 1.0) * place, 1.1 * width, 5, 0.75);

    float over = banks + 0.35 * fibres + 0.3 * tufts - passed_by(0.97 * sheet_place.w, 0.27);
    return 0.75 * square(saturate(1.3 * over + 0.14)) * exp(1.2 * fibres) + 0.05 * sheet_place.w;
}

// The least bending of red, green and blue by a prism of 60 degrees, for ice's index made that of a skew ray.
vec3 least_deviation(float altitude_sine) {
    const vec3 ICE = vec3(1.3072, 1.311, 1.3165);
    vec3 index =
        sqrt((ICE * ICE - altitude_sine * altitude_sine) / max(1.0 - altitude_sine * altitude_sine, 1e-3));
    return 2.0 * asin(min(0.5 * index, 1.0)) - PI / 3.0;
}

// A caustic: sharp on the inside, and trailing off. Its integral is about 1.
vec3 caustic(vec3 past, float tail) {
    const float BLUR = 0.0045; // the Sun's radius
    return exp(-max(past, 0.0) / tail) / (tail * (1.0 + exp(min(-past / (0.5 * BLUR), 30.0))));
}

// The phase function of ice crystals, times pi. Tumbling prisms make the rings of 22 and 46 degrees, and
// level plates the sun dogs and the circle through them. The shares are chosen by eye, for a fair display.
vec3 ice_phase(Sightline line, vec3 light) {
    float cosine = dot(line.ray, light),
          angle = 2.0 * atan(length(line.ray - light), length(line.ray + light));
    vec3 smooth_part = vec3(0.3 * lobe(0.93, cosine) + 0.42 * lobe(0.55, cosine) + 0.14 * lobe(-0.2, cosine));
    vec3 rings = (0.045 * caustic(angle - least_deviation(0.0), 0.04) +
                  0.006 * caustic(angle - vec3(0.788, 0.799, 0.815), 0.06)) /
                 (2.0 * max(sin(angle), 0.3));
    float altitude = dot(light, line.up),
          apart = asin(clamp(line.rise, -1.0, 1.0)) - asin(clamp(altitude, -1.0, 1.0));
    vec3 level = line.ray - line.up * line.rise, toward = light - line.up * altitude;
    float round_ = atan(length(cross(level, toward)), dot(level, toward));
    float plates = exp(-square(apart / 0.017)) / 0.03 * ease(0.85, 0.5, altitude);
    return smooth_part + rings +
           plates * (0.009 * caustic(round_ - least_deviation(altitude), 0.035) + 0.0016);
}

vec4 cirrus_along(Sightline line) {
    Crossing at = crossing_of(line, sheet_levels.y);
    vec3 point = point_on(line, at.span_m);
    float depth = cirrus_depth(at), through = exp(-depth / at.slant);
    // Light that is scattered a second time makes no halo.
    float clean = exp(-0.8 * depth / at.slant);
    vec3 star = starlight_at(point, sheet_levels.y), neighbour = neighbour_light_at(point, sheet_levels.y);
    vec3 below = ground_albedo * level_beam(point, star, neighbour) + PI * lamplight +
                 0.3 * towns_below(line.camera * at.span_m);
    vec3 lux = star * mix(vec3(0.12 + 0.5 * lobe(0.6, dot(line.ray, star_in_globe))),
                          ice_phase(line, star_in_globe), clean) +
               neighbour * ice_phase(line, neighbour_in_globe) + 0.7 * skylight_at(point, sheet_levels.y) +
               0.25 * below;
    return through_air(line, at, sheet_levels.y, lux * ((1.0 - through) / PI), through);
}

// Rafts of small cells, in rows across the wind. At full coverage they close into one grey sheet.
float middle_depth(Crossing at, vec3 place) {
    float rafts = fractal_noise(place * 0.07, 0.07 * at.footprint_km, 4, 0.55);
    float rows = sin(7.0 * place.x + 22.0 * rafts) * saturate(1.0 - 4.0 * at.footprint_km);
    float cells = fractal_noise(NEXT_OCTAVE * place * 2.2, 4.4 * at.footprint_km, 4, 0.68);
    float over = rafts + 0.75 * cells + 0.04 * rows - passed_by(0.995 * sheet_place.z, 0.28);
    // Cells too fine to see leave a thin veil.
    float blur = 0.16 + 0.25 * saturate(7.0 * at.footprint_km);
    return 4.5 * square(ease(-blur, 2.0 * blur, over)) + 7.0 * max(over - 0.4, 0.0);
}

vec4 middle_along(Sightline line) {
    Crossing at = crossing_of(line, sheet_levels.x);
    vec3 point = point_on(line, at.span_m), star = starlight_at(point, sheet_levels.x);
    vec3 neighbour = neighbour_light_at(point, sheet_levels.x), sky = skylight_at(point, sheet_levels.x);
    vec3 light = luminance(star) > luminance(neighbour) ? star_in_globe : neighbour_in_globe,
         beam = star + neighbour;
    float depth = middle_depth(at, at.place), through = exp(-depth / sqrt(at.slant));
    float lee = middle_depth(at, at.place + vec3(0.09 * (globe_to_sheet * light).xy, 0.0));
    // Two streams. A cell's side catches a low light, which also comes in from under the layer.
    float rise = dot(point, light), passed = 1.0 / (1.0 + 0.1125 * depth);
    float diffuse = cloud_ground.w < sheet_levels.x ? passed : 1.0 - 0.75 * passed;
    float side = exp(-0.22 * lee) * (0.22 + lobe(0.7, dot(line.ray, light)) * exp(-0.25 * depth));
    vec3 below = ground_albedo * (level_beam(point, star, neighbour) + sky) + PI * lamplight +
                 towns_below(line.camera * at.span_m);
    vec3 lux = beam * (side + 0.62 * max(rise, 0.0) * diffuse) + sky * diffuse + below * (1.0 - passed);
    return through_air(line, at, sheet_levels.x, lux * ((1.0 - through) / PI), through);
}
#endif
