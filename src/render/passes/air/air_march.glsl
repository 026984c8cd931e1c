// Light scattered along one ray, as src/atmosphere/radiance.c has it, with the shadows of other bodies.
#include "air_medium.glsl"
#include "shadow.glsl"

uniform sampler2D air_columns, air_diffuse;
uniform vec4 air_scattering[8], air_first_moment[8], air_second_moment[8], air_anisotropy[8];
uniform vec4 air_redness[2];
uniform int air_steps;

// A ray's part in the air, about its lowest point. Positions are in globe space.
struct Path {
    vec3 direction, low_point;
    float low, low_cos;  // that point's height, and the ray's cosine there
    float before, after; // metres of the ray on either side of it
};

struct Light {
    vec3 direction; // zero for the night's own light
    float radius;
    float shadowed; // 1 for the star
};

struct Gathered {
    Spectrum light; // for each lux
    Spectrum through, lost;
};

vec4 phase(vec4 g, float c) {
    vec4 base = 1.0 + g * g - 2.0 * g * c;
    return 3.0 * (1.0 + c * c) / (8.0 * PI) * (1.0 - g * g) * inversesqrt(base) / ((2.0 + g * g) * base);
}

Spectrum tilted(vec2 blue_and_red) {
    float rise = blue_and_red.y - blue_and_red.x;
    return Spectrum(air_redness[0], air_redness[1]) * rise + blue_and_red.x;
}

// `x` is the ray's level part toward the light, and `z` its upward part.
Spectrum diffuse_source(vec4 columns, vec2 place, float x, float z) {
    const vec2 PART = vec2(0.25, 0.0);
    place.x *= PART.x;
    Spectrum mean =
        Spectrum(exp(textureLod(air_diffuse, place, 0.0)), exp(textureLod(air_diffuse, place + PART, 0.0)));
    vec4 moments = textureLod(air_diffuse, place + 2.0 * PART, 0.0);
    vec4 leans = textureLod(air_diffuse, place + 3.0 * PART, 0.0);
    vec2 first = z * moments.xy + x * leans.xy;
    vec2 second = (1.5 * z * z - 0.5) * moments.zw + 3.0 * x * z * leans.z +
                  0.75 * (2.0 * x * x + z * z - 1.0) * leans.w;
    Spectrum even = blend(air_scattering, columns);
    Spectrum sum = even + matrixCompMult(blend(air_first_moment, columns), tilted(3.0 * first)) +
                   matrixCompMult(blend(air_second_moment, columns), tilted(5.0 * second));
    return matrixCompMult(mean, Spectrum(max(sum[0], 0.1 * even[0]), max(sum[1], 0.1 * even[1])));
}

// (1 - kept) / depth, which a subtraction loses where the depth is small.
vec4 mean_kept(vec4 depth, vec4 kept) {
    return mix((1.0 - kept) / max(depth, 0.01), 1.0 - 0.5 * depth, lessThan(depth, vec4(0.01)));
}

Gathered march(Path path, Light light) {
    float between = dot(path.direction, light.direction);
    bool night = light.radius < 0.0;
    vec4 beam_response[8];
    for (int i = 0; i < 8; i++) {
        const float NARROW_G = 0.9;
        float aureole = i / 2 == 1 ? air_bend.w : 0.0;
        beam_response[i] = air_scattering[i] *
                           mix(phase((air_anisotropy[i] - aureole * NARROW_G) / (1.0 - aureole), between),
                               phase(vec4(NARROW_G), between), aureole);
    }

    float power = 2.0 + min(1.0, 4.0 * abs(path.low_cos));
    float from = -pow(max(path.before, 1e-9), 1.0 / power);
    float stride = (pow(max(path.after, 1e-9), 1.0 / power) - from) / float(air_steps);
    Gathered sum = Gathered(Spectrum(0.0), Spectrum(vec4(1.0), vec4(1.0)), Spectrum(0.0));
    for (int index = 0; index < air_steps; index++) {
        float s = from + (float(index) + 0.5) * stride;
        float slope = pow(max(abs(s), 1e-9), power - 1.0);
        float height = height_along(path.low, path.low_cos, s * slope), row = height_place(height);
        vec3 point = path.low_point + path.direction * (s * slope / air_shell.x);
        vec3 up = point * (air_shell.x / (air_shell.x + height));
        vec4 columns = density_at(height) * (power * slope * stride);

        float light_cos = dot(up, light.direction);
        float seen = mix(1.0, luminance(unshadowed(point)), light.shadowed);
        vec2 place = diffuse_place(row, night ? air_table_size.z - 1.0 : sun_column(light_cos));
        float ray_cos = dot(up, path.direction);
        float sunward = (between - ray_cos * light_cos) * inversesqrt(max(1.0 - light_cos * light_cos, 1e-4));
        Spectrum source = diffuse_source(columns, place, sunward, ray_cos) * ambient_share(seen);
        vec3 beam = beam_place(height, row, light_cos, light.radius);
        vec4 roots = textureLod(air_columns, beam.xy, 0.0);
        source +=
            matrixCompMult(blend(beam_response, columns), surviving(blend(air_extinction, roots * roots))) *
            (night ? 0.0 : beam.z * seen);

        Spectrum depth = blend(air_extinction, columns), kept = surviving(depth);
        Spectrum weight =
            matrixCompMult(sum.through, Spectrum(mean_kept(depth[0], kept[0]), mean_kept(depth[1], kept[1])));
        sum.light += matrixCompMult(weight, source);
        sum.lost += matrixCompMult(weight, depth);
        sum.through = matrixCompMult(sum.through, kept);
    }
    return sum;
}
