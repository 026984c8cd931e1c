// What a sample records of a stone, a tree or a stone's shadow, in place of a patch's texel.
const uint PROP_BIT = 1u << 30, STONE = 0u, TREE = 1u, SHADOW = 2u;

// `look` is a chance of its own, the share of the light that it has, and how hollow it is, from 0 to 1.
uvec4 prop_hit(uint kind, uint face, vec2 slope, vec3 look, float range) {
    uvec3 codes = uvec3(look * 255.0 + 0.5);
    return uvec4(1u << 31 | PROP_BIT | face << 26 | kind, packHalf2x16(slope),
                 codes.x | codes.y << 8 | codes.z << 16, floatBitsToUint(range));
}

vec3 look_of(uvec4 hit) {
    return vec3(ivec3(uvec3(hit.z, hit.z >> 8, hit.z >> 16) & 255u)) / 255.0;
}
