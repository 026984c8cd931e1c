#include "air.glsl"
#include "exposure.glsl"
#include "point.glsl"

layout(location = 0) in vec4 ends;
layout(location = 1) in vec3 light;
layout(location = 2) in vec3 ray;

uniform vec2 frame_size;

flat out vec3 peak;
flat out vec2 start;
#ifdef STREAK
flat out vec3 course; // its direction, and its length
#endif

void main() {
    peak = within_range(light * air_ahead(ray).through / (2.0 * PI * square(POINT_SIGMA)));
    start = ends.xy;
    // Far enough for the edge to be lost in any tone curve, so that no bright star is square.
    float reach = POINT_SIGMA * sqrt(2.0 * log(max(luminance(peak) * 2000.0, 400.0)));
#ifdef STREAK
    vec2 run = ends.zw - ends.xy + vec2(1e-3, 0.0);
    course = vec3(normalize(run), max(length(run), 0.05));
    float along = (gl_VertexID & 1) == 0 ? -reach : course.z + reach;
    float across = (gl_VertexID & 2) == 0 ? -reach : reach;
    vec2 place = start + course.xy * along + vec2(-course.y, course.x) * across;
#else
    // Drivers may drop a point whose centre is outside the frame.
    vec2 place = clamp(start, vec2(0.5), frame_size - 0.5);
    gl_PointSize = 2.0 * (reach + distance(place, start));
#endif
    gl_Position = vec4(place / frame_size * 2.0 - 1.0, 0.0, 1.0);
}
