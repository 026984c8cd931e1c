// Lays a body that was shaded on a grid of its own over the frame.
uniform sampler2D source;
uniform mat3 to_source; // from the frame's pixels to its texture coordinates, homogeneously
uniform float gain;     // since it was shaded
out vec4 colour;

void main() {
    vec3 place = to_source * vec3(gl_FragCoord.xy, 1.0);
    colour = textureLod(source, place.xy / place.z, 0.0) * vec4(vec3(gain), 1.0);
}
