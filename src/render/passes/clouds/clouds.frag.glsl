// The clouds along a ray, and the shadows in the air before them. It writes the exposed light that they add,
// and the share of what lies behind that they let through.
#include "heaps.glsl"
#include "shafts.glsl"
#include "sheets.glsl"

out vec4 colour;

const vec4 CLEAR = vec4(0.0, 0.0, 0.0, 1.0);

vec4 laid_over(vec4 near, vec4 far) {
    return vec4(near.rgb + near.a * far.rgb, near.a * far.a);
}

void main() {
    Sightline line = sightline_here();
    vec4 heaps = CLEAR;
    float open_m = min(line.ground_m, 6e4);
#ifdef CLOUD_VOLUME
    heaps = heaps_along(line, open_m);
#endif
    colour = heaps;
#ifdef SHEETS
    vec4 middle = CLEAR, cirrus = CLEAR;
#ifdef MIDDLE
    middle = middle_along(line);
#endif
#ifdef CIRRUS
    cirrus = cirrus_along(line);
#endif
    vec4 sheets = sheet_levels.z > sheet_levels.y ? laid_over(cirrus, middle) : laid_over(middle, cirrus);
    colour = sheet_levels.z > sheet_levels.x ? laid_over(sheets, heaps) : laid_over(heaps, sheets);
#endif
#if defined(CLOUD_SHAFTS) || defined(HILL_SHAFTS)
    colour.rgb += shafts_along(line, open_m);
#endif
    colour = max(colour, 0.0); /* light under Titan's haze is outside the gamut */
#ifdef RELIEF
    if (marched_already()) colour = texelFetch(marched, ivec2(gl_FragCoord.xy), 0);
#endif
}
