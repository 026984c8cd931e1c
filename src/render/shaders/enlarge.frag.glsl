// A texture at the size of the target, which may be its own.
uniform sampler2D source;
uniform vec2 pixel; // of the target, in the source's texture coordinates
out vec4 enlarged;

void main() {
    enlarged = textureLod(source, gl_FragCoord.xy * pixel, 0.0);
}
