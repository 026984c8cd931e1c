// One quarter of a patch for each instance, with a skirt that hides any slit beside its neighbours.
#include "mesh_projection.glsl"
#include "patch_atlas.glsl"

layout(location = 0) in vec4 in_camera; // the patch's origin from the eye, in camera axes; its slot
layout(location = 1) in vec4 from_eye;  // the same in the body's axes; its parent's slot
layout(location = 2) in vec4
    from_centre; // its origin in globe space; its face x 16 + place in its parent x 4 + quarter
layout(location =
           3) in vec4 lengths; // where its morph begins, and 1 / how long that takes; its range; its skirt

uniform sampler2D vertex_atlas;
uniform int mesh_cells; // along a quarter

out vec4 texel; // its place in the patch; how far it has become its parent; its range
flat out uint which;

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
    gl_Position.z = depth_of(range) * gl_Position.w;
#endif
    texel = vec4(vec2(node) / float(2 * mesh_cells), morph, range);
    which = slot | uint(from_eye.w) << 12 | (code >> 2) << 24 | 1u << 31;
}
