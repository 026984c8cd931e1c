// Shot and read noise. It is a function of the seed and the pixel, so a picture repeats.
uniform int seed;
uniform vec2 variance; // per exposed value, from counting photons; and of reading the sensor

// Wellons's "lowbias32" mixer.
uint mixed(uint bits) {
    bits = (bits ^ (bits >> 16)) * 0x7feb352du;
    bits = (bits ^ (bits >> 15)) * 0x846ca68bu;
    return bits ^ (bits >> 16);
}

uint pixel_hash(uvec2 pixel) {
    return mixed(pixel.x | (pixel.y << 16));
}

vec4 bytes_of(uint bits) {
    return vec4(ivec4((uvec4(bits) >> uvec4(0, 8, 16, 24)) & 255u));
}

// Most of it is shared by the channels, as it is once a camera has demosaiced the picture.
vec3 sensor_noise(vec3 exposed, uint pixel_bits) {
    uint first = mixed(pixel_bits + uint(seed));
    vec4 unit = (bytes_of(first) - bytes_of(mixed(first))) / 104.51; // triangular, with a variance of 1
    return (0.6 * unit.rgb + 0.8 * unit.a) * sqrt(max(exposed, 0.0) * variance.x + variance.y);
}
