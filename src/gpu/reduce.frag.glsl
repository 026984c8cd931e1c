// A tent filter to half the size, or with QUARTER to a quarter of it.
uniform sampler2D source;
uniform vec4 size;         // the source's, then its inverse
uniform float least_cover; // 0 for black outside the source, 1 to repeat its edge
out vec4 reduced;

// The share of a bilinear tap that lies inside the source, on each axis.
vec2 cover(vec2 place) {
    return clamp(min(place, size.xy - place) + 0.5, least_cover, 1.0);
}

vec4 tap(float x, float y) {
    return textureLod(source, vec2(x, y) * size.zw, 0.0);
}

void main() {
#ifdef QUARTER
    vec2 b = gl_FragCoord.xy * 4.0, a = b - 2.0, c = b + 2.0;
    vec2 wa = 0.25 * cover(a), wb = 0.5 * cover(b), wc = 0.25 * cover(c);
    reduced = wa.y * (wa.x * tap(a.x, a.y) + wb.x * tap(b.x, a.y) + wc.x * tap(c.x, a.y)) +
              wb.y * (wa.x * tap(a.x, b.y) + wb.x * tap(b.x, b.y) + wc.x * tap(c.x, b.y)) +
              wc.y * (wa.x * tap(a.x, c.y) + wb.x * tap(b.x, c.y) + wc.x * tap(c.x, c.y));
#else
    vec2 a = gl_FragCoord.xy * 2.0 - 0.75, b = a + 1.5;
    vec2 wa = 0.5 * cover(a), wb = 0.5 * cover(b);
    reduced = wa.y * (wa.x * tap(a.x, a.y) + wb.x * tap(b.x, a.y)) +
              wb.y * (wa.x * tap(a.x, b.y) + wb.x * tap(b.x, b.y));
#endif
}
