// Ways to look at light that a display cannot show. Each gives linear display colours.
#include "curves.glsl"

// Sixteen decades from 1e-6 cd/m2, evenly over the display's codes.
vec3 radiance_view(vec3 radiance) {
    float strongest = max(max(radiance.r, radiance.g), max(radiance.b, 1e-20));
    float decades = log2(max(luminance(radiance), 1e-20)) / log2(10.0);
    return max(radiance, 0.0) / strongest * pow(saturate((decades + 6.0) / 16.0), 2.2);
}

// Red where a channel is past the sensor's white, over a dim grey picture.
vec3 clipping_view(vec3 exposed) {
    bool over = max(max(exposed.r, exposed.g), exposed.b) > 1.0;
    return over ? vec3(1.0, 0.0, 0.0) : vec3(0.25 * max(luminance(exposed), 0.0));
}

// A band for each stop from 18% grey: blues down to black under it, and yellow through red to white over it.
vec3 stops_view(vec3 exposed) {
    float stop = floor(log2(max(luminance(exposed), 1e-12) / 0.18) + 0.5);
    float under = -stop / 8.0, over = stop / 4.0;
    vec3 code = stop < -8.0 ? vec3(0.0)
                : stop < 0.0
                    ? vec3(0.6 * under - 0.3, 1.0 - 1.6 * under, min(0.2 + 2.0 * under, 1.8 - 1.4 * under))
                : stop < 1.0 ? vec3(0.5)
                : stop < 5.0 ? vec3(1.0, 1.5 - 2.0 * over, 3.0 * over - 2.25)
                             : vec3(1.0);
    return srgb_decode(clamp(code, 0.0, 1.0));
}
