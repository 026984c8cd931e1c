// One Gaussian of a comet's light for each instance.
layout(location = 0) in vec4 puff; // its middle and its widths, in pixels
layout(location = 1) in vec3 radiance;

uniform vec4 puff_scales; // from pixels to clip space; from cd/m2 to the target; how many widths it reaches

out vec2 widths_out;
flat out vec4 peak; // and the share of it that is left at its edge

void main() {
    widths_out = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * puff_scales.w;
    // It is lowered to reach zero at its edge, and given back the light that this costs.
    float half_square = 0.5 * square(puff_scales.w), edge = exp(-half_square);
    peak = vec4(radiance * puff_scales.z / (1.0 - edge * (1.0 + half_square)), edge);
    gl_Position = vec4((puff.xy + widths_out * puff.zw) * puff_scales.xy - 1.0, 0.0, 1.0);
}
