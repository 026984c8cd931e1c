// The towns' dome of light, as src/atmosphere/towns/dome.h lays it out.
#include "air_view.glsl"

#ifdef TOWNS
uniform sampler2D town_dome;
uniform vec4 towns;          // north in the view; the altitude of the ground's horizon; the share that is lit
uniform vec4 town_dome_size; // sectors and rows; then the rows below that horizon, and above it

// The light of an endless path. `aim` is the ray's level and upward parts.
vec3 towns_glow(vec2 azimuth, vec2 aim) {
    float turn = atan(dot(azimuth, vec2(towns.y, -towns.x)), dot(azimuth, towns.xy)) / (2.0 * PI);
    float over = atan(aim.y, aim.x) - towns.z;
    float row = town_dome_size.z + (over < 0.0 ? -town_dome_size.z * sqrt(-over / (0.5 * PI + towns.z))
                                               : town_dome_size.w * sqrt(over / (0.5 * PI - towns.z)));
    vec2 place = vec2(turn, 0.0) + vec2(0.5, row + 0.5) / town_dome_size.xy;
    return air_decoded(textureLod(town_dome, place, 0.0).rgb) * towns.w;
}
#else
vec3 towns_glow(vec2 azimuth, vec2 aim) {
    return vec3(0.0);
}
#endif
