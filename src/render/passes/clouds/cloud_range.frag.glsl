// The nearest and the farthest ground that a marched pixel will be spread over, each as 1 / metres; and
// then the farthest that any of its neighbours marches to.
uniform sampler2D nearness;
uniform vec3 to_marched; // from the frame's pixels to these: an offset and a scale

out vec4 colour;

void main() {
    vec2 range = vec2(0.0, 1e4);
    float beyond = 1e4;
    for (int index = 0; index < 25; index++) {
        vec2 offset = 2.0 * vec2(index % 5 - 2, index / 5 - 2), place = gl_FragCoord.xy + offset;
        ivec2 pixel =
            clamp(ivec2((place - to_marched.xy) / to_marched.z), ivec2(0), textureSize(nearness, 0) - 1);
        float here = texelFetch(nearness, pixel, 0).a;
        if (dot(offset, offset) <= 8.0) range = vec2(max(range.x, here), min(range.y, here));
        beyond = min(beyond, here);
    }
    // Where they are much the same, one march serves for both.
    colour = vec4(range.y > 0.85 * range.x ? vec2(0.5 * (range.x + range.y)) : range, beyond, 0.0);
}
