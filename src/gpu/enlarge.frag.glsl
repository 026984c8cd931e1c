// A texture at the size of the target, which may be its own.
uniform sampler2D source;
uniform vec4 placing; // the target's pixel and its corner, in the source's texture coordinates
out vec4 enlarged;

void main() {
    enlarged = textureLod(source, gl_FragCoord.xy * placing.xy + placing.zw, 0.0);
}
