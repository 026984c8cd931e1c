// One level of the glare pyramid: its own blur, plus all that is wider.
uniform sampler2D own, coarser;
uniform vec4 texel;   // of each, in texture coordinates
uniform vec2 origin;  // where this level begins, in the coarser one's texels
uniform vec2 weights; // of each
out vec4 spread;

vec3 tent(sampler2D level, vec2 place, vec2 size) {
#ifdef QUICK
    return textureLod(level, place * size, 0.0).rgb;
#else
    vec2 a = (place - 0.5) * size, b = a + size;
    return 0.25 * textureLod(level, a, 0.0).rgb + 0.25 * textureLod(level, vec2(b.x, a.y), 0.0).rgb +
           0.25 * textureLod(level, vec2(a.x, b.y), 0.0).rgb + 0.25 * textureLod(level, b, 0.0).rgb;
#endif
}

void main() {
    spread = vec4(weights.x * tent(own, gl_FragCoord.xy, texel.xy) +
                      weights.y * tent(coarser, origin + gl_FragCoord.xy * 0.5, texel.zw),
                  0.0);
}
