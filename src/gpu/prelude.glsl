// Stands before every shader.
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler3D;
precision highp samplerCube;

const float PI = 3.14159265358979;

float luminance(vec3 colour) {
    return dot(colour, vec3(0.2126, 0.7152, 0.0722));
}
float saturate(float value) {
    return clamp(value, 0.0, 1.0);
}
float square(float value) {
    return value * value;
}
// As smoothstep, which is undefined unless its first edge is the lower.
float ease(float from, float to, float value) {
    float share = saturate((value - from) / (to - from));
    return share * share * (3.0 - 2.0 * share);
}
