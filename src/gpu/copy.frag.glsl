// A texture, pixel for pixel.
uniform sampler2D source;
out vec4 copied;

void main() {
    copied = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
}
