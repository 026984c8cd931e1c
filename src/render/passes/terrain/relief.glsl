// The terrain as one pixel has it: the mean of its samples, packed in a texel.
struct Relief {
    float land; // the share of the pixel that is not sea
    float lake; // the share of that which is water all the same, at its own level
    vec2 slope; // along the axes of its face
    uint face;
    float lit;   // the share of the light that hills let by
    vec3 colour; // of the land, over its albedo from afar
    float shallow;
    float range; // in radii: from the eye, or FROM_AFAR from the body's centre
};

const float BRIGHTEST_GROUND = 3.0;

const vec4 SHARE_STEPS = vec4(127.0, 127.0, 2047.0, 127.0);
const vec3 COLOUR_STEPS = vec3(1023.0, 1023.0, 511.0);

uvec4 packed_relief(Relief relief) {
    uvec4 shares =
        uvec4(vec4(relief.land, relief.lake, 1.0 - relief.lit, relief.shallow) * SHARE_STEPS + 0.5);
    uvec3 colour = uvec3(sqrt(relief.colour / BRIGHTEST_GROUND) * COLOUR_STEPS + 0.5);
    return uvec4(packHalf2x16(relief.slope), shares.x | shares.y << 7 | shares.z << 14 | shares.w << 25,
                 colour.r | colour.g << 10 | colour.b << 20 | relief.face << 29,
                 floatBitsToUint(relief.range));
}

// Zeros are a pixel with no terrain in it.
Relief unpacked_relief(uvec4 bits) {
    vec4 shares = vec4(ivec4(uvec4(bits.y, bits.y >> 7, bits.y >> 14, bits.y >> 25) & uvec4(SHARE_STEPS))) /
                  SHARE_STEPS;
    vec3 root = vec3(ivec3(uvec3(bits.z, bits.z >> 10, bits.z >> 20) & uvec3(COLOUR_STEPS))) / COLOUR_STEPS;
    return Relief(shares.x, shares.y, unpackHalf2x16(bits.x), bits.z >> 29, 1.0 - shares.z,
                  root * root * BRIGHTEST_GROUND, shares.w, uintBitsToFloat(bits.w));
}
