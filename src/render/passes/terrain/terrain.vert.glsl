// One quarter of a patch for each instance, with a skirt that hides any slit beside its neighbours.
#include "patch_atlas.glsl"

layout(location = 0) in vec4 in_camera; // the patch's origin from the eye, in camera axes; its slot
layout(location = 1) in vec4 from_eye;  // the same in the body's axes; its parent's slot
layout(location = 2) in vec4
    from_centre; // its origin in globe space; its face x 16 + place in its parent x 4 + quarter
layout(location =
           3) in vec4 lengths; // where its morph begins, and 1 / how long that takes; its range; its skirt

uniform sampler2D vertex_atlas;
uniform int mesh_cells; // along a quarter
uniform mat3 body_to_camera;
uniform vec3 per_radii;
uniform vec4 to_clip; // from the image plane or its angles: a scale and an offset
uniform float turn;   // of the half of the sphere being drawn

out vec4 texel; // its place in the patch; how far it has become its parent; its range
out float torn; // above 0 where a projection pulls the triangle apart
flat out uint which;

vec4 projected(vec3 seen) {
    torn = 0.0;
#if defined(EQUIRECT)
    float longitude = atan(seen.x * cos(turn), -seen.z * cos(turn) + 1e-20);
    torn = float(abs(longitude) > 0.75 * PI);
    return vec4(vec2(longitude + turn, atan(seen.y, length(seen.xz))) * to_clip.xy + to_clip.zw, 0.0, 1.0);
#elif defined(STEREOGRAPHIC)
    vec3 ray = normalize(seen);
    torn = float(ray.z > 0.995);
    return vec4(ray.xy * (2.0 / max(1.0 - ray.z, 1e-4)) * to_clip.xy + to_clip.zw, 0.0, 1.0);
#elif defined(FISHEYE)
    float angle = atan(length(seen.xy), -seen.z);
    torn = float(angle > 0.97 * PI);
    return vec4(seen.xy * (angle / max(length(seen.xy), 1e-20)) * to_clip.xy + to_clip.zw, 0.0, 1.0);
#else
    return vec4(seen.xy * to_clip.xy - seen.z * to_clip.zw, 0.0, -seen.z);
#endif
}

void main() {
    uint slot = uint(in_camera.w), code = uint(from_centre.w);
    ivec2 ring = ivec2(gl_VertexID & 31, gl_VertexID >> 5) - 1, inside = clamp(ring, 0, mesh_cells);
    ivec2 node = inside + ivec2(code & 1u, (code >> 1) & 1u) * mesh_cells;
    vec4 vertex = texelFetch(vertex_atlas, slot_corner(slot, 2 * mesh_cells + 1) + node, 0);

    float morph = saturate((length(from_eye.xyz + vertex.xyz) - lengths.x) * lengths.y);
    vec3 up = normalize((from_centre.xyz + vertex.xyz * per_radii) * (per_radii / per_radii.x));
    vec3 offset = vertex.xyz + up * (morph * vertex.w - (ring == inside ? 0.0 : lengths.w));

    // The range is taken from the origin's, so that it keeps its precision on a distant body.
    vec3 origin = from_eye.xyz * per_radii, step = offset * per_radii;
    float range = lengths.z + dot(2.0 * origin + step, step) / (length(origin + step) + length(origin));
    gl_Position = projected(in_camera.xyz + body_to_camera * offset);
#ifdef FROM_AFAR
    gl_Position.z = 0.4 * range * gl_Position.w;
#else
    gl_Position.z = (log2(max(range, 1e-11)) + 17.0) / 20.0 * gl_Position.w;
#endif
    texel = vec4(vec2(node) / float(2 * mesh_cells), morph, range);
    which = slot | uint(from_eye.w) << 12 | (code >> 2) << 24 | 1u << 31;
}
