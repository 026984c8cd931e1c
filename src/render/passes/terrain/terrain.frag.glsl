// Only records what each sample shows. Its textures are read later, once, for the nearest triangle.
in vec4 texel;
in float torn;
flat in uint which;

out uvec4 hit;

void main() {
#if defined(EQUIRECT) || defined(FISHEYE) || defined(STEREOGRAPHIC)
    if (torn > 0.0) discard;
#endif
    hit = uvec4(which, packUnorm2x16(texel.xy), floatBitsToUint(texel.zw));
}
