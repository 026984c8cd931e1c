// A highlight's glare, as es_glare_veil has it. Alpha marks the highlight's own texels, for their removal.
#include "projection.glsl"

uniform vec3 texels; // the picture's pixel where they begin, and their width in pixels
uniform vec3 ray;
uniform float pixels_per_radian;
uniform vec2 removal; // its radius and its share
uniform vec3 flux;
uniform vec4 veil; // the disc's radius, the softening, the share on a pixel of the disc, the tail's power
uniform vec3 core; // the peak and the width of a Gaussian that holds the rest; the most that may be written
out vec4 scattered;

void main() {
    float apart = distance(pixel_ray(texels.xy + gl_FragCoord.xy * texels.z), ray) * pixels_per_radian;
    float soft = square(veil.y) + 1e-6;
    float share = veil.z * (square(veil.x) + soft) / (square(max(apart, veil.x)) + soft) *
                  pow(1.0 + square(max(apart - veil.x, 0.0)) / soft, -veil.w);
    share += core.x * exp(-0.5 * min(square(apart / max(core.y, 1.0)), 160.0));
    share = min(share, core.z / max(max(flux.r, flux.g), max(flux.b, 1e-6)));
    scattered = vec4(flux * share, apart < removal.x ? removal.y : 0.0);
}
