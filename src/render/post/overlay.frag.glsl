// Lines and letters, as premultiplied display values.
uniform sampler2D atlas, ground;
uniform float half_width; // of a line, in pixels
uniform float spread;     // texels outside a letter at which the atlas reaches zero

in vec3 within;
flat in vec4 ink;
out vec4 shown;

float texels_inside(vec2 offset) {
    float level = textureLod(atlas, (within.xy + offset) / vec2(textureSize(atlas, 0)), 0.0).r;
    return (level * (255.0 / 128.0) - 1.0) * spread;
}

// Small letters have stems of about a pixel, which one sample would make uneven.
float letter_cover() {
    float quarter = 0.25 / within.z, cover = 0.0;
    for (int i = 0; i < 4; i++) {
        vec2 offset = vec2(i < 2 ? -quarter : quarter, (i & 1) == 0 ? -quarter : quarter);
        cover += saturate((texels_inside(offset) + 0.15) * 2.0 * within.z + 0.5);
    }
    return cover / 4.0;
}

void main() {
#if defined(SHADE)
    shown = vec4(0.0, 0.0, 0.0, 0.7 * ink.a * ease(0.5 - spread, 0.0, texels_inside(vec2(0.0))));
#elif defined(LETTER)
    shown = vec4(ink.rgb, 1.0) * ink.a * letter_cover();
#else
    float cover = min(saturate(half_width + 0.5 - abs(within.x)), 2.0 * half_width);
#ifdef GROUNDED
    if (texelFetch(ground, ivec2(gl_FragCoord.xy), 0).a > 0.0) cover = 0.0;
#endif
    // Blending display values makes half-covered pixels too dark, and a thin line then looks like rope.
    shown = vec4(ink.rgb, 1.0) * ink.a * pow(cover, 0.65);
#endif
}
