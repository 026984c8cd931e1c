// The subject's air and where things lie in its tables, as src/atmosphere/column.c and tables.c have them.
// A vec4 of columns is gas, aerosol, fog and the high layer. Directions are cosines from the zenith.
#define Spectrum mat2x4

uniform vec4 air_shell;     // radius, floor, top and the layer's height, in metres
uniform vec4 air_per_scale; // 1 / scale height
uniform vec4 air_bend;      // the grazing bend, sqrt(radius / 2 scale heights), the fog's depth, the aureole
uniform vec4 air_extinction[8]; // each constituent's two halves of the spectrum
uniform vec4 air_weights[6];    // the same for red, green and blue
uniform vec4 air_sun_scale;     // es_sun_scale
uniform vec4 air_table_size;    // the beam table's angles and heights, then the diffuse table's
uniform float air_leak;         // the share of the sky's diffuse light that reaches into a moon's shadow

Spectrum blend(vec4 table[8], vec4 columns) {
    return Spectrum(mat4(table[0], table[2], table[4], table[6]) * columns,
                    mat4(table[1], table[3], table[5], table[7]) * columns);
}

Spectrum surviving(Spectrum depth) {
    return Spectrum(exp(-depth[0]), exp(-depth[1]));
}

vec3 rgb_of(Spectrum light) {
    return max(light[0] * mat3x4(air_weights[0], air_weights[2], air_weights[4]) +
                   light[1] * mat3x4(air_weights[1], air_weights[3], air_weights[5]),
               0.0);
}

// The vertical columns of gas, aerosol and fog above a height.
vec3 columns_over(float height) {
    vec3 heights = vec3(height, height, max(height - air_shell.y, 0.0));
    return exp(-min(heights * air_per_scale.xyz, 60.0)) * vec3(1.0, 1.0, air_bend.z);
}

// A logistic curve stands for the Gaussian's integral.
float layer_over(float height) {
    return 1.0 / (1.0 + exp(clamp(1.7 * (height - air_shell.w) * air_per_scale.w, -40.0, 40.0)));
}

vec4 density_at(float height) {
    float bell = exp(-0.5 * min(square((height - air_shell.w) * air_per_scale.w), 80.0)) / sqrt(2.0 * PI);
    return vec4(columns_over(height), bell) * air_per_scale;
}

float half_chord(float tangent, float height) {
    return sqrt(max((height - tangent) * (2.0 * air_shell.x + height + tangent), 0.0));
}

float tangent_height(float height, float zenith_cos) {
    float squared = min(zenith_cos * zenith_cos, 1.0);
    return height - (air_shell.x + height) * squared / (1.0 + sqrt(1.0 - squared));
}

float height_along(float height, float zenith_cos, float span) {
    float radius = air_shell.x + height;
    float gain = span * (span + 2.0 * radius * zenith_cos);
    return height + gain / (radius + sqrt(max(radius * radius + gain, 0.0)));
}

float setting_cos(float height) {
    float dip = half_chord(air_shell.y, height) / (air_shell.x + height);
    float s = dip * air_bend.y;
    return -dip - air_bend.x * (2.0 - 1.0 / (1.0 + s * (1.13 + 2.5 * s)));
}

float height_place(float height) {
    return pow(clamp((height - air_shell.y) / (air_shell.z - air_shell.y), 1e-12, 1.0), 1.0 / 3.0);
}

// The beam table's coordinates, and the share of the light's disc that has risen.
vec3 beam_place(float height, float row, float true_cos, float light_radius) {
    float setting = setting_cos(height), reach = max(light_radius, 1e-4);
    vec2 place = vec2(sqrt(saturate((true_cos - setting) / (1.0 - setting))), row);
    return vec3((place * (air_table_size.xy - 1.0) + 0.5) / air_table_size.xy,
                ease(-reach, reach, true_cos - setting));
}

// The last column is the night's.
float sun_column(float true_cos) {
    float x = true_cos - air_sun_scale.x;
    return saturate((x / (abs(x) + air_sun_scale.y) - air_sun_scale.z) * air_sun_scale.w) *
           (air_table_size.z - 2.0);
}

vec2 diffuse_place(float row, float column) {
    return (vec2(column, row * (air_table_size.w - 1.0)) + 0.5) / air_table_size.zw;
}

// The diffuse light where `seen` of the star is uncovered.
float ambient_share(float seen) {
    return mix(seen, 1.0, air_leak);
}
