// Aerial perspective, for air.glsl. The transmittance is in closed form, so it is exact at any distance and
// height; a table gives the light that an endless path would have, which is all that is left to vary slowly.
#include "air_medium.glsl"

uniform sampler2D haze_glow;
uniform mat3 globe_to_view;
uniform vec3 haze_columns;
uniform vec4 haze_rows; // below the horizon, above it, slices, and 1 / all of them
uniform float air_perspective;

// Chapman's function for a climbing ray, with Ren and MacKenzie's (2007) form of the scaled erfc.
vec3 climbing_columns(float height, float zenith_cos) {
    vec3 level = sqrt(0.5 * PI * (air_shell.x + height) * air_per_scale.xyz), q = level * zenith_cos;
    return columns_over(height) * level * 2.752 / (1.752 * q + sqrt(q * q + 7.5735));
}

// The layer is crossed at the slant that the ray has there, which its thickness bounds.
float layer_slant(float tangent) {
    float level_cos = half_chord(tangent, air_shell.w) / (air_shell.x + air_shell.w);
    return inversesqrt(level_cos * level_cos + 1.0 / (air_per_scale.w * air_shell.x));
}

vec4 columns_from_space(float height, float zenith_cos) {
    return vec4(climbing_columns(height, zenith_cos),
                layer_over(height) * layer_slant(tangent_height(height, zenith_cos)));
}

#ifdef AIR_WITHIN
uniform float air_eye_height;

vec4 columns_from_eye(float zenith_cos, float span) {
    float height = max(height_along(air_eye_height, zenith_cos, span), air_shell.y);
    float end_cos = ((air_shell.x + air_eye_height) * zenith_cos + span) / (air_shell.x + height);
    float tangent = tangent_height(air_eye_height, zenith_cos), low = max(tangent, air_shell.y);
    // A descending ray is a climbing one run backward, and one that does both passes its tangent point.
    vec3 sides = vec3(zenith_cos < 0.0 ? -1.0 : 1.0, end_cos < 0.0 ? 1.0 : -1.0, 0.0);
    sides.z = -sides.x - sides.y;
    vec3 thinning = mat3(climbing_columns(air_eye_height, abs(zenith_cos)),
                         climbing_columns(height, abs(end_cos)), climbing_columns(low, 0.0)) *
                    sides;
    vec3 over = vec3(layer_over(air_eye_height), layer_over(height), layer_over(low));
    vec2 inside = over.xy * (1.0 - over.xy) * 1.6 * air_per_scale.w;
    return max(vec4(thinning, dot(over, sides) * layer_slant(tangent)),
               vec4(0, 0, 0, min(inside.x, inside.y) * span));
}

uniform mat3 quick_extinction; // of the gas and the aerosol at height zero, and of the layer at the eye

// A low ray is nearly straight over the ground: it only sags in the middle, by a mean of span^2 / 12 radii.
vec3 through_low_air(float height, float span) {
    vec2 middle = (0.5 * (air_eye_height + height) - span * span / (12.0 * air_shell.x)) * air_per_scale.xy;
    vec2 half_climb = 0.5 * (height - air_eye_height) * air_per_scale.xy, x = half_climb * half_climb;
    vec2 mean = exp(-middle) * (1.0 + x * (1.0 / 6.0 + x * (1.0 / 120.0 + x / 5040.0))); // sinh(x) / x
    vec3 per_metre = quick_extinction * vec3(mean, 1.0);
    return exp(per_metre * (-span * air_perspective));
}
#endif

vec3 haze_row(float column, float row) {
    return textureLod(haze_glow, vec2(column, (row + 0.5) * haze_rows.w), 0.0).rgb;
}

#ifdef AIR_AFAR
uniform sampler2D limb_glow, limb_all_round;
uniform vec3 limb_columns;
uniform vec2 limb_rows; // a scale and an offset

// The azimuth place and the tangent height of a ray, from its closest point to the centre.
vec2 afar_place(vec3 closest_point) {
    vec2 level = (globe_to_view * closest_point).xy;
    return vec2(azimuth_place(level, length(level)), (length(closest_point) - 1.0) * air_shell.x);
}

Veil haze_past(vec3 closest_point) {
    vec2 place = afar_place(closest_point);
    float row =
        sqrt(saturate((place.y - air_shell.y) / (air_shell.z - air_shell.y))) * limb_rows.x + limb_rows.y;
    return Veil(air_decoded(textureLod(limb_all_round, vec2(0.25, row), 0.0).rgb),
                air_decoded(textureLod(limb_glow, vec2(air_column(limb_columns, place.x), row), 0.0).rgb));
}
#endif

Veil haze_before(vec3 camera_ray, vec3 point, float height_m, vec3 globe_ray, float distance_m) {
#ifdef AIR_AFAR
    vec2 place = afar_place(point - globe_ray * dot(point, globe_ray));
    float under = (air_shell.y - place.y) / (air_shell.x + air_shell.y);
#else
    vec3 direction = normalize(camera_to_home * camera_ray);
    vec2 place = home_place(direction);
    float under = -place.y * home_horizon.w;
#endif
    float column = air_column(haze_columns, place.x), row = sqrt(saturate(under)) * (haze_rows.x - 1.0);
#ifdef AIR_WITHIN
    float start = (air_shell.x + air_eye_height) * direction.z,
          edge = square(half_chord(air_shell.y, air_eye_height));
    float to_floor = edge / max(sqrt(max(start * start - edge, 0.0)) - start, 1e-3);
    float slice = saturate(slice_place(distance_m) / (under > 0.0 ? slice_place(to_floor) + 1e-9 : 1.0));
    slice *= haze_rows.z - 1.0001;
    if (under <= 0.0) row = haze_rows.x + sqrt(saturate(place.y * home_horizon.z)) * (haze_rows.y - 1.0);
    float rows = haze_rows.x + haze_rows.y;
    row += floor(slice) * rows;
    vec3 root = mix(haze_row(column, row), haze_row(column, row + rows), fract(slice));
    vec4 columns = columns_from_eye(direction.z, under > 0.0 ? min(distance_m, to_floor) : distance_m);
#else
    vec3 root = haze_row(column, row);
    vec4 columns =
        columns_from_space(max(height_m, air_shell.y), saturate(-dot(normalize(point), globe_ray)));
#endif
#ifdef AIR_LOW
    vec3 through = through_low_air(height_m, distance_m);
#else
    vec3 through = min(rgb_of(surviving(blend(air_extinction, columns * air_perspective))), 1.0);
#endif
    return Veil(through, air_decoded(root) * (1.0 - through));
}
