// The smooth sky and the glare in one texture. Over what hides the sky, only the glare's luminance is wanted.
uniform sampler2D sky, glare;
uniform vec3
    merging; // a texel in the glare's texture coordinates; the share of the sky that is not scattered
out vec4 merged;

void main() {
    vec3 scattered = min(textureLod(glare, (gl_FragCoord.xy - 1.0) * merging.xy, 0.0).rgb, 3e4);
    merged =
        vec4(texelFetch(sky, ivec2(gl_FragCoord.xy), 0).rgb * merging.z + scattered, luminance(scattered));
}
