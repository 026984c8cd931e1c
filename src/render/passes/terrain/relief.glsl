// The terrain as one pixel has it: the mean of its samples, packed in a texel.
struct Relief {
    float land; // the share of the pixel that is not sea
    float lake; // the share of that which is water all the same, at its own level
    vec2 slope; // along the axes of its face
    uint face;
    float lit;    // the share of the light that hills let by
    float hollow; // from -1 on a crest to 1 in a ravine
    vec3
        colour; // over the land's albedo from afar; on a world like the Earth, its own times BRIGHTEST_GROUND
    float shallow;
    float range; // in radii: from the eye, or FROM_AFAR from the body's centre
};

const float BRIGHTEST_GROUND = 3.0, SLOPE_KNEE = 0.35;

const vec4 SHARE_STEPS = vec4(127.0, 127.0, 2047.0, 127.0);
const vec3 COLOUR_STEPS = vec3(1023.0, 1023.0, 511.0), SHAPE_STEPS = vec3(2047.0, 2047.0, 127.0);

uvec4 packed_relief(Relief relief) {
    uvec4 shares =
        uvec4(vec4(relief.land, relief.lake, 1.0 - relief.lit, relief.shallow) * SHARE_STEPS + 0.5);
    uvec3 colour = uvec3(sqrt(min(relief.colour / BRIGHTEST_GROUND, 1.0)) * COLOUR_STEPS + 0.5);
    ivec3 shape =
        ivec3(round(vec3(relief.slope / (abs(relief.slope) + SLOPE_KNEE), relief.hollow) * SHAPE_STEPS));
    return uvec4(uint(shape.x & 4095 | (shape.y & 4095) << 12 | shape.z << 24),
                 shares.x | shares.y << 7 | shares.z << 14 | shares.w << 25,
                 colour.r | colour.g << 10 | colour.b << 20 | relief.face << 29,
                 floatBitsToUint(relief.range));
}

// Zeros are a pixel with no terrain in it.
Relief unpacked_relief(uvec4 bits) {
    vec4 shares = vec4(ivec4(uvec4(bits.y, bits.y >> 7, bits.y >> 14, bits.y >> 25) & uvec4(SHARE_STEPS))) /
                  SHARE_STEPS;
    vec3 root = vec3(ivec3(uvec3(bits.z, bits.z >> 10, bits.z >> 20) & uvec3(COLOUR_STEPS))) / COLOUR_STEPS;
    vec3 shape = vec3(ivec3(uvec3(bits.x << 20, bits.x << 8, bits.x)) >> ivec3(20, 20, 24)) / SHAPE_STEPS;
    return Relief(shares.x, shares.y, SLOPE_KNEE * shape.xy / max(1.0 - abs(shape.xy), 0.01), bits.z >> 29,
                  1.0 - shares.z, shape.z, root * root * BRIGHTEST_GROUND, shares.w, uintBitsToFloat(bits.w));
}

// Columns: the level axes that a face's slopes are along, and the vertical.
mat3 slope_axes(uint face, vec3 level) {
    vec3 face_x = vec3(equal(uvec3((face + 1u) % 3u), uvec3(0u, 1u, 2u))) * (face < 3u ? 1.0 : -1.0);
    vec3 along = normalize(cross(level, face_x) + 1e-9);
    return mat3(cross(along, level), along, level);
}
