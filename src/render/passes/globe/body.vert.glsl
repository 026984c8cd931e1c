// Covers the viewport, and finds the gain that gives the body its published brightness.
uniform sampler2D thumbnail;
uniform vec2 calibration; // the mean that the thumbnail should have, and how far to insist on it

flat out float calibration_gain;

void main() {
    ivec2 size = textureSize(thumbnail, 0);
    float total = 0.0;
    for (int index = 0; index < size.x * size.y; index++)
        total += luminance(texelFetch(thumbnail, ivec2(index % size.x, index / size.x), 0).rgb);
    float gain = calibration.x * float(size.x * size.y) / max(total, 1e-20);
    calibration_gain = pow(clamp(gain, 0.2, 5.0), calibration.y);
    gl_Position = vec4(vec2((gl_VertexID << 1) & 2, gl_VertexID & 2) * 2.0 - 1.0, 0.0, 1.0);
}
