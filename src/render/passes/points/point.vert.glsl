#include "air.glsl"
#include "look.glsl"
#include "point.glsl"
#ifdef LAMPS
#include "lamp.glsl"
#endif

layout(location = 0) in vec4 ends;
layout(location = 1) in vec3 light;
layout(location = 2) in vec3 ray;

uniform vec2 frame_size;
uniform vec4
    wings; // their share of a bright point; their width; their farthest reach; the light that has none

flat out vec3 peak;
flat out vec2 limits; // 1 / the wings' width; the greatest multiple of the peak that the target holds
flat out vec4 start;  // its pixel; the wings' peak over the core's; their profile where they end
#ifdef STREAK
flat out vec3 course; // its direction, and its length
#endif

void main() {
    const float CORE_AREA = 2.0 * PI * POINT_SIGMA * POINT_SIGMA, UNSEEN = 0.002;
#ifdef LAMPS
    peak = light * lamp_through(ends.xy, ray) / CORE_AREA;
#else
    peak = light * air_ahead(ray).through / CORE_AREA;
#endif
    start = vec4(ends.xy, 0.0, 0.0);
    // Far enough for the edge to be lost in any tone curve, so that no bright star is square.
    float level = luminance(peak), reach = POINT_SIGMA * sqrt(2.0 * log(max(level * 2000.0, 400.0)));
#if defined(FAINT)
    reach = 1.5;
#elif defined(WINGS)
    float over = max(level * CORE_AREA - wings.w, 0.0), share = wings.x * over / (over + 2.0);
    peak *= 1.0 - share;
    start.z = share / (1.0 - share) * CORE_AREA * 1.5 / (PI * square(wings.y));
    reach = clamp(wings.y * sqrt(max(pow(luminance(peak) * start.z / UNSEEN + 1e-6, 0.4) - 1.0, 0.0)), reach,
                  max(wings.z, reach));
    start.w = pow(1.0 + square(reach / wings.y), -2.5);
#endif
    limits = vec2(1.0 / max(wings.y, 1.0), point_headroom(peak));
#ifdef STREAK
    vec2 run = ends.zw - ends.xy + vec2(1e-3, 0.0);
    course = vec3(normalize(run), max(length(run), 0.05));
    float along = (gl_VertexID & 1) == 0 ? -reach : course.z + reach;
    float across = (gl_VertexID & 2) == 0 ? -reach : reach;
    vec2 place = start.xy + course.xy * along + vec2(-course.y, course.x) * across;
    gl_Position = vec4(place / frame_size * 2.0 - 1.0, 0.0, 1.0);
#else
    // Drivers may drop a point whose centre is outside the frame.
    vec2 place = clamp(start.xy, vec2(0.5), frame_size - 0.5);
    float outside = distance(place, start.xy);
    gl_PointSize = 2.0 * (reach + outside);
    gl_Position = vec4(place / frame_size * 2.0 - 1.0, outside > reach ? 2.0 : 0.0, 1.0);
#endif
}
