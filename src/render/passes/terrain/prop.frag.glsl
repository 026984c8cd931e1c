// A stone is what a dozen seeded planes enclose, and a tree is a ragged crown on a trunk.
#include "noise.glsl"
#include "prop_hit.glsl"

in vec3 on_card;
in float torn;
flat in vec4 course, shape;
flat in vec3 bed;
flat in uvec2 what;

out uvec4 hit;

#ifdef TREES
// The normal where the ray meets it, and how deep in the foliage that is; a depth under 0 is a miss.
vec4 meeting(out vec3 point) {
    vec3 right = normalize(vec3(course.y, -course.x, 0.0) + vec3(1e-6, 0.0, 0.0)),
         up = cross(right, course.xyz);
    // From above a crown is round, and from the side as tall as the tree.
    float crowns = abs(shape.z), across = dot(on_card, right);
    vec2 here = vec2(across, dot(on_card - vec3(0.0, 0.0, 0.5 * shape.x), up) /
                                 (0.5 * shape.x * up.z + abs(course.z)));
    float which = floor((0.4 * across + 0.5) * crowns);
    vec4 chance = chances(uint(shape.y) + 77u * uint(int(which)));
    here.x = (((0.4 * across + 0.5) * crowns - which) - 0.5) * (crowns > 1.0 ? 1.3 : 2.5);
    here.y = (here.y + 1.0) / (1.0 - 0.3 * chance.z * step(1.5, crowns)) - 1.0;
    vec3 leaves = vec3(here * vec2(2.6, 4.5), 200.0 * chance.w);
    vec4 clump = sloped_noise(cell_at(leaves)) + 0.6 * sloped_noise(cell_at(2.9 * leaves));
    float round_ = 1.0 - length(vec2(here.x, (here.y - 0.12 * up.z) / (1.0 - 0.15 * up.z)));
    float spire =
        min(0.45 * (1.0 - here.y) * (1.0 - 0.3 * fract(4.0 * here.y)) - abs(here.x), 3.0 * (here.y + 0.9));
    float inside = shape.z < 0.0 ? mix(round_ - 0.15, spire, up.z * up.z) + 0.2 * clump.w
                                 : round_ + 0.45 * clump.w - 0.08;
    inside = max(inside, min(0.05 - abs(here.x), -here.y));
    point = on_card;
    vec3 normal =
        right * (here.x - 0.6 * clump.x) + up * (0.3 + 0.6 * here.y - 0.6 * clump.y) - course.xyz * 0.7;
    return vec4(normal, inside < 0.0 ? -1.0 : saturate(0.45 - 0.5 * here.y * up.z - 0.9 * clump.w));
}
#else
vec4 meeting(out vec3 point) {
    const int PLANES = 12;
    vec3 from = on_card - vec3(0.0, 0.0, 0.3 * shape.x), squash = vec3(1.0, 1.0, 1.0 / (0.7 * shape.x));
    float enter = -99.0, before = -99.0, leave = 99.0;
    vec3 normal = vec3(0.0, 0.0, 1.0), neighbour = normal;
    vec2 round_ = normalize(chances(uint(shape.y)).zw - 0.5);
    for (int index = unknown_zero; index < PLANES; index++) {
        // A spiral spreads them over all but the underside.
        vec4 chance = chances(uint(shape.y) * 16u + uint(index)) - 0.5;
        float rise = 1.0 - 1.45 * (float(index) + 0.5) / float(PLANES);
        round_ = mat2(-0.7374, 0.6755, -0.6755, -0.7374) * round_;
        vec3 plane = normalize(vec3(round_ * sqrt(1.0 - rise * rise), rise) + 0.55 * chance.xyz) * squash;
        float closing = dot(plane, course.xyz), at = (0.72 + 0.4 * chance.w - dot(plane, from)) / closing;
        bool enters = closing < 0.0, first = enters && at > enter, second = enters && !first && at > before;
        neighbour = first ? normal : second ? plane : neighbour;
        before = first ? enter : second ? at : before;
        normal = first ? plane : normal;
        enter = first ? at : enter;
        leave = enters ? leave : min(leave, at);
    }
    point = on_card + enter * course.xyz;
    float over_ground = point.z - dot(point.xy, bed.xy);
    // Its edges are worn.
    normal = mix(normalize(normal), normalize(neighbour), 0.5 * ease(0.2, 0.0, enter - before));
    bool met = enter < leave && over_ground > 0.0 && dot(point.xy, point.xy) < 1.5;
    return vec4(normal, met ? 0.6 * ease(0.5, 0.0, over_ground) : -1.0);
}
#endif

void main() {
    vec3 point;
    vec4 met = meeting(point);
    if (met.w < 0.0 || torn > 0.0) discard;
    bool shadow = what.x == SHADOW;
    vec3 normal = normalize(met.xyz);
    // An overhang has no slope, so it is taken as a cliff. Foliage shades itself.
    vec2 slope = shadow ? bed.xy : -normal.xy / max(normal.z, 0.12);
    float lit = shadow ? 0.0 : what.x == TREE ? bed.z * ease(1.0, 0.35, met.w) : bed.z;
    float range = course.w + (shadow ? 0.0 : dot(point, course.xyz) * shape.w);
    hit = prop_hit(what.x, what.y, slope,
                   vec3(chances(uint(shape.y)).x, lit, shadow ? 0.6 : 0.5 + 0.5 * met.w), range);
}
