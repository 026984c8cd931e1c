in vec2 widths_out;
flat in vec4 peak;

out vec4 colour;

void main() {
    colour = vec4(peak.rgb * max(exp(-0.5 * dot(widths_out, widths_out)) - peak.a, 0.0), 0.0);
}
