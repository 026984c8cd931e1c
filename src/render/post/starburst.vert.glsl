// For each source, a square that takes the spikes' light from it, and then a strip for each spike.
layout(location = 0) in vec4 source; // its pixel, its radius, and the length of its spikes
layout(location = 1) in vec3 flux;

uniform vec4 frame; // the target's first pixel in the picture, and its size
uniform int spikes;
uniform float far_light; // over r, the share of the light that lies beyond r

out vec2 place;       // along and across, in the source's radii
flat out vec4 spike;  // the light of a pixel one radius out; the length in radii, or 0 for the square
flat out float taken; // the share of the source's light

void main() {
    const float FIRST_ANGLE = 0.26, HALF_WIDTH = 2.5;
    int strip = gl_VertexID / 6, corner = gl_VertexID % 6;
    vec2 side =
        vec2(corner == 1 || corner == 3 || corner == 4 ? 1.0 : -1.0, corner == 2 || corner > 3 ? 1.0 : -1.0);
    float radius = source.z, reach = source.w / radius;
    place = strip == 0 ? side * HALF_WIDTH : vec2(max(side.x, 0.0) * reach, side.y * HALF_WIDTH);
    taken = strip == 0 ? far_light / radius * PI / 4.0 : 0.0;
    // A Gaussian of half a radius across has an integral of sqrt(pi / 2) radii.
    vec3 light = flux * far_light / (float(spikes) * sqrt(PI / 2.0) * radius * radius * radius);
    spike = strip == 0 ? vec4(0.0) : vec4(light, reach);
    float angle = FIRST_ANGLE + 2.0 * PI * float(strip) / float(spikes);
    vec2 along = vec2(cos(angle), sin(angle));
    vec2 pixel = source.xy - frame.xy + radius * (along * place.x + vec2(-along.y, along.x) * place.y);
    gl_Position = vec4(pixel / frame.zw * 2.0 - 1.0, 0.0, 1.0);
}
