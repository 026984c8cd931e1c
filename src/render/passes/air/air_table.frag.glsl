// Fills one table of an eye's view. A first, narrow draw holds what is the same all round: the transmittance,
// and the night's own light. The second adds the star, the moon and the towns to that.
#include "air_march.glsl"
#include "air_towns.glsl"

uniform mat3 view_to_globe;
uniform vec4 view_eye;      // its height and its distance from the centre, then 1 if it is too far for angles
uniform vec4 view_horizon;  // cosine and sine of its altitude; tangents of half the angle to either end
uniform vec4 table_rows;    // below the horizon, above it, and slices
uniform vec2 table_columns; // the first one's azimuth place, and the step
uniform int light_count;    // 0 in the narrow draw
uniform vec4 light_directions[2], light_lux[2]; // with the radius, and with 1 if it is shadowed
uniform vec4 airglow;                           // its height, a shell's step, and how many there are
uniform vec4 airglow_spectrum[2];               // in cd/m2
uniform float air_brightness;
uniform sampler2D all_round;

out vec4 colour;

struct Ray {
    vec2 aim; // its level and upward parts at the eye
    float tangent;
    bool grounded;
};

Ray ray_of_row(float row) {
    bool below = row < table_rows.x;
    float place = below ? row / (table_rows.x - 1.0) : (row - table_rows.x) / (table_rows.y - 1.0);
    place *= place;
    if (view_eye.z > 0.0) {
        float tangent = mix(air_shell.y, below ? -air_shell.x : air_shell.z, place);
        float level = min((air_shell.x + tangent) / view_eye.y, 1.0);
        return Ray(vec2(level, -sqrt(1.0 - level * level)), tangent, below);
    }
    float t = place * (below ? -view_horizon.w : view_horizon.z);
    vec2 turn = vec2(1.0 - t * t, 2.0 * t) / (1.0 + t * t);
    vec2 aim = vec2(view_horizon.x * turn.x - view_horizon.y * turn.y, dot(view_horizon.yx, turn));
    aim.x = max(aim.x, 0.0);
    return Ray(aim, view_eye.x - view_eye.y * aim.y * aim.y / (1.0 + aim.x), below);
}

// Distances along the ray are from its tangent point, but for the short ones, which floats would lose there.
Path path_of(Ray ray, vec2 azimuth, float slice, out float span) {
    float start = view_eye.y * ray.aim.y, to_top = half_chord(ray.tangent, air_shell.z);
    float entry = clamp(start, -to_top, to_top), first = min(view_eye.x, air_shell.z);
    float to_floor =
        square(half_chord(air_shell.y, first)) / max(half_chord(ray.tangent, air_shell.y) - entry, 1e-3);
    float whole = ray.grounded ? to_floor : to_top - entry;
    span = slice < 1.0 ? max(slice_span(slice * (ray.grounded ? slice_place(whole) : 1.0)), 1.0) : 1e30;
    float part = min(whole, span), before = clamp(-entry, 0.0, part);

    Path path;
    path.low = max(height_along(first, entry / (air_shell.x + first), before), air_shell.y);
    path.low_cos = (entry + before) / (air_shell.x + path.low);
    path.before = before;
    path.after = part - before;
    path.direction = view_to_globe * vec3(azimuth * ray.aim.x, ray.aim.y);
    vec3 tangent_point = view_to_globe * vec3(azimuth * -ray.aim.y, ray.aim.x) * (air_shell.x + ray.tangent);
    path.low_point = (tangent_point + path.direction * (entry + before)) / air_shell.x;
    return path;
}

// As es_airglow_along, to the end of the span.
Spectrum airglow_along(Ray ray, float span, Spectrum through) {
    float start = view_eye.y * ray.aim.y, end = ray.grounded ? min(start + span, 0.0) : start + span;
    vec3 sums = vec3(0.0); // near, far and vertical
    for (float shell = 1.0; shell <= airglow.z; shell++) {
        float half_m = shell * airglow.y * airglow.x;
        float inner = half_chord(ray.tangent, airglow.x - half_m),
              outer = half_chord(ray.tangent, airglow.x + half_m);
        sums += vec3(clamp(-start, inner, outer) - clamp(-end, inner, outer),
                     clamp(end, inner, outer) - clamp(start, inner, outer), 2.0 * half_m);
    }
    return matrixCompMult(Spectrum(airglow_spectrum[0], airglow_spectrum[1]), through * sums.y + sums.x) /
           sums.z;
}

void main() {
    vec2 texel = floor(gl_FragCoord.xy);
    float rows = table_rows.x + table_rows.y, slice = floor((texel.y + 0.5) / rows), span;
    Ray ray = ray_of_row(texel.y - slice * rows);
    vec2 azimuth = azimuth_at(table_columns.x + texel.x * table_columns.y);
    Path path = path_of(ray, azimuth, table_rows.z > 1.0 ? slice / (table_rows.z - 1.0) : 1.0, span);

    Gathered gathered;
    vec3 glow = vec3(0.0);
    for (int index = 0; index < max(light_count, 1); index++) {
        vec4 toward = index == 0 ? light_directions[0] : light_directions[1];
        vec4 lux = index == 0 ? light_lux[0] : light_lux[1];
        gathered = march(path, Light(toward.xyz, toward.w, lux.a));
        glow += lux.rgb * rgb_of(gathered.light) * air_brightness;
    }
    if (light_count == 0) glow += rgb_of(airglow_along(ray, span, gathered.through));
    if (light_count > 0) glow += towns_glow(azimuth, ray.aim) * rgb_of(gathered.lost) * air_brightness;
    // Haze is stored as the light of an endless path, which changes slowly with distance.
    if (table_rows.x > 0.0) glow /= rgb_of(gathered.lost) + 1e-7;
    if (light_count > 0) glow += air_decoded(texelFetch(all_round, ivec2(1, texel.y), 0).rgb);
    colour = vec4(air_encoded(light_count == 0 && texel.x == 0.0 ? rgb_of(gathered.through) : glow), 1.0);
}
