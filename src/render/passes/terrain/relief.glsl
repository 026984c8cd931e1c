// The terrain as one pixel has it: the mean of its samples, packed in a texel.
struct Relief {
    float land; // the share of the pixel
    vec2 slope; // along the axes of its face
    uint face;
    float lit;   // the share of the light that hills let by
    vec3 colour; // of the land, over its albedo from afar
    float shallow;
    float range; // in radii: from the eye, or FROM_AFAR from the body's centre
};

const float BRIGHTEST_GROUND = 3.0;

uvec4 packed_relief(Relief relief) {
    uvec3 shares = uvec3(vec3(relief.land, relief.lit, relief.shallow) * vec3(255.0, 4095.0, 255.0) + 0.5);
    uvec3 colour = uvec3(sqrt(relief.colour / BRIGHTEST_GROUND) * 1023.0 + 0.5);
    return uvec4(packHalf2x16(relief.slope),
                 shares.x | (4095u - shares.y) << 8 | shares.z << 20 | relief.face << 28,
                 colour.r | colour.g << 10 | colour.b << 20, floatBitsToUint(relief.range));
}

// Zeros are a pixel with no terrain in it.
Relief unpacked_relief(uvec4 bits) {
    vec3 shares = vec3(ivec3(uvec3(bits.y, bits.y >> 8, bits.y >> 20) & uvec3(255u, 4095u, 255u))) /
                  vec3(255.0, 4095.0, 255.0);
    vec3 root = vec3(ivec3(uvec3(bits.z, bits.z >> 10, bits.z >> 20) & 1023u)) / 1023.0;
    return Relief(shares.x, unpackHalf2x16(bits.x), bits.y >> 28, 1.0 - shares.y,
                  root * root * BRIGHTEST_GROUND, shares.z, uintBitsToFloat(bits.w));
}
