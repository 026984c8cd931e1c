// A plain shape that stands in the home's air: the user's HORIZON, or else a landmark's marker.
#include "air.glsl"
#include "look.glsl"
#include "projection.glsl"

uniform sampler2D ground_nearness; // as nearness.frag.glsl writes it
uniform mat3 camera_to_level;      // right, ahead and up; ahead is north, or toward the marker
uniform mat3 level_to_body;
uniform vec3 foreground_point; // globe space
uniform vec2 foreground_place; // metres: its height above sea level, and its distance
uniform float foreground_fill;

out vec4 colour;

struct Shape {
    float coverage;
    vec3 albedo;
    vec3 normal; // in the level frame
};

vec4 ground_at(int rows_up) {
    ivec2 last = textureSize(ground_nearness, 0) - 1;
    return texelFetch(ground_nearness, clamp(ivec2(gl_FragCoord.xy) + ivec2(0, rows_up), ivec2(0), last), 0);
}

#ifdef HORIZON
uniform highp sampler2D horizon_altitudes; // four steps a texel

float altitude_at(int index, int count) {
    int wrapped = (index + count) % count;
    return texelFetch(horizon_altitudes, ivec2(wrapped / 4, 0), 0)[wrapped % 4];
}

float altitude_between(float place, int count) {
    int before = int(floor(place));
    return mix(altitude_at(before, count), altitude_at(before + 1, count), fract(place));
}

// It stands behind all the ground, but reaches a little over the ground's edge, or sky would leak between.
// A wall's edge has no slope to smooth it by, so several azimuths across the pixel are tried.
Shape shape_along(vec3 ray) {
    const vec3 WOODS = vec3(0.05, 0.06, 0.035);
    const int TRIES = 4;
    int count = 4 * textureSize(horizon_altitudes, 0).x;
    float steps_a_radian = float(count) / (2.0 * PI), level = max(length(ray.xy), 0.01);
    float pixel = max(length(dFdy(ray)), 1e-9), altitude = atan(ray.z, level), coverage = 0.0;
    for (int index = 0; index < TRIES; index++) {
        float aside = ((float(index) + 0.5) / float(TRIES) - 0.5) * pixel / level;
        float top = altitude_between((atan(ray.x, ray.y) + aside) * steps_a_radian, count);
        coverage += saturate(0.5 + (top - altitude) / pixel) / float(TRIES);
    }
    float ground = min(ground_at(0).r, min(ground_at(1).r, ground_at(-1).r));
    return Shape(coverage * ease(1.0, 0.9, ground), WOODS, vec3(0.0, 0.0, 1.0));
}
#else
uniform vec3 marker_shape; // metres: its top over the eye's level, its height and its width

// `inside` is positive within the shape, in any unit.
float coverage_of(float inside) {
    return saturate(0.5 + inside / max(length(vec2(dFdx(inside), dFdy(inside))), 1e-20));
}

// An obelisk seen corner on. Under its foot it spreads, as a summit would, until the ground hides it.
Shape shape_along(vec3 ray) {
    const float SHOULDER = 0.3, TIP_SLOPE = 0.55, SKIRT_SLOPE = 0.45; // chosen by eye
    vec2 place = ray.xz / max(ray.y, 1e-6) * foreground_place.y;
    float down = marker_shape.x - place.y, height = max(marker_shape.y, 1e-3);
    float shaft = marker_shape.z * mix(SHOULDER, 0.5, saturate(down / height));
    float half_width = min(shaft + SKIRT_SLOPE * max(down - height, 0.0),
                           down * max(TIP_SLOPE, 2.0 * marker_shape.z / height));
    float coverage = coverage_of(half_width - abs(place.x)) * coverage_of(down) * step(0.0, ray.y);
    vec4 ground = ground_at(0);
    float hidden = ground.a * foreground_place.y / ray.y > 1.0 ? ground.r : 0.0;
    if (ground.a == 0.0 && ground_at(-2).a * foreground_place.y > ray.y) hidden = ground.r;
    return Shape(coverage * (1.0 - hidden), vec3(0.3), normalize(vec3(sign(place.x), -1.0, 0.15)));
}
#endif

void main() {
    vec3 ray = pixel_ray(gl_FragCoord.xy), level = camera_to_level * ray, point = foreground_point;
    Shape shape = shape_along(level);
    vec3 normal = level_to_body * shape.normal, up = level_to_body[2];
    float height_m = foreground_place.x;
    // An upright face sees half of the sky, and a little light from the ground.
    vec3 lux = 0.6 * skylight_at(point, height_m) +
               starlight_at(point, height_m) * saturate(dot(normal, star_direction)) +
               neighbour_light_at(point, height_m) * saturate(dot(normal, neighbour_direction));
    Veil air = air_before(ray, point, height_m, level_to_body * level, foreground_place.y);
    vec3 fill =
        surface_fill(shape.albedo, 0.0, step(0.0, shape.normal.x), dot(up, star_direction)) * air.through;
    vec3 light = expose_surface(shape.albedo / PI * lux * air.through + air.glow) + fill * foreground_fill;
    colour = vec4(light, 1.0) * shape.coverage;
}
