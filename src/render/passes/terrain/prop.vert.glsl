// A card for each stone or tree, and for a stone another on the ground for its shadow. prop.frag.glsl traces
// the shape within. Lengths in it are half the prop's width, on its face's level axes.
#include "land_cover.glsl"
#include "mesh_projection.glsl"
#include "prop_hit.glsl"
#include "relief.glsl"

layout(location = 0) in vec4 foot;   // from the eye, in metres on the body's axes; its half width
layout(location = 1) in vec4 ground; // the slopes there; the light let by; how hollow it is
layout(location = 2)
    in vec4 own; // its height over its half width; its seed; its face x 2 + kind; the ground's height
layout(location = 3) in vec4 tint; // the patch's colour; the crowns that a far tree stands for

uniform vec3 eye_in_globe, shadow_direction;
uniform float radius_m, radians_a_pixel;

out vec3 on_card;
flat out vec4 course; // of the ray that is traced, and the range of the foot
flat out vec4 shape;  // its height; its seed; its crowns, negative for a conifer; its half width in radii
flat out vec3 bed;    // the slopes and the light
flat out uvec2 what;  // its kind and its face

// Whether the cover there has such a thing, and whether a tree is a conifer.
bool belongs(mat3 axes, uint kind, vec4 chance, out bool conifer) {
    conifer = false;
#ifdef TEMPERATE
    Land land = Land(body_to_ground * foot.xyz + ground_eye, axes[2], axes * vec3(ground.xy, 0.0), tint.rgb,
                     own.w, ground.w, max(length(foot.xyz) * radians_a_pixel, 0.01));
    Cover cover = cover_of(land, radius_m);
    conifer = cover.conifer > chance.x;
    float stony = max(cover.scree, 0.6 * cover.rock) +
                  0.25 * (1.0 - cover.grass) * (1.0 - cover.plants) * ease(0.26, 0.18, cover.mean.g) +
                  0.05 * ease(0.1, 0.4, length(ground.xy));
    return chance.y < (kind == TREE ? cover.forest + 0.004 * cover.trees
                                    : stony * (1.0 - cover.snow) * (1.0 - cover.forest));
#else
    return true;
#endif
}

void main() {
    int index = gl_VertexID % 6;
    vec2 corner =
        vec2(index == 1 || index == 2 || index == 4, index == 2 || index == 4 || index == 5) * 2.0 - 1.0;
    uint kind = uint(own.z) & 1u, face = uint(own.z) >> 1;
    mat3 axes =
        slope_axes(face, normalize((eye_in_globe + foot.xyz * per_radii) * (per_radii / per_radii.x)));
    bool conifer, shown = belongs(axes, kind, chances(uint(own.y)), conifer);
    vec3 view = normalize(foot.xyz) * axes, light = shadow_direction * axes;
    float nearer = 1.5;
    if (gl_VertexID < 6) {
        vec3 right = normalize(vec3(view.y, -view.x, 0.0) + vec3(1e-6, 0.0, 0.0)), up = cross(right, view);
        float tall =
            0.5 * own.x * up.z + (kind == TREE ? 0.05 * own.x + abs(view.z) : 0.6 + 0.6 * abs(view.z));
        on_card = vec3(0.0, 0.0, 0.5 * own.x) + right * (1.25 * corner.x) + up * (tall * corner.y);
        course.xyz = view;
    } else {
        vec2 away = -normalize(light.xy + 1e-6);
        float rise = light.z - dot(light.xy, ground.xy),
              reach = min(own.x * length(light.xy) / max(rise, 1e-3), 24.0);
        on_card.xy =
            away * (0.5 * reach + (0.5 * reach + 1.2) * corner.y) + vec2(away.y, -away.x) * (1.2 * corner.x);
        on_card.z = dot(on_card.xy, ground.xy);
        course.xyz = -light;
        shown = shown && rise > 0.0 && ground.z > 0.0;
        kind = SHADOW;
        nearer = 0.9;
    }
    vec3 seen = foot.xyz + axes * on_card * foot.w;
    course.w = length(foot.xyz * per_radii);
    shape = vec4(own.xy, conifer ? -tint.w : tint.w, foot.w * per_radii.x);
    bed = ground.xyz;
    what = uvec2(kind, face);
    gl_Position = projected(body_to_camera * seen);
    // The ground that it stands on must not cut it.
    float range = kind == SHADOW ? 0.985 * length(seen * per_radii) : 0.985 * course.w;
    gl_Position.z = depth_of(range - nearer * shape.w) * gl_Position.w;
    if (!shown) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}
