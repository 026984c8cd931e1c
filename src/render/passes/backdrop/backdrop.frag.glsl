// What is behind everything: the Milky Way, the glow of stars too faint to draw, and the air's light over
// them.
#include "air.glsl"
#include "look.glsl"
#include "projection.glsl"
#include "sampling.glsl"
#include "zodiacal.glsl"

uniform mat3 camera_to_icrf;
uniform sampler2D milky_way; // both maps hold square roots
uniform float milky_way_white;
uniform float milky_way_level;
uniform sampler2D milky_way_detail;
uniform vec2 detail_stops; // a scale and an offset
uniform sampler2D star_glow;
uniform vec4 star_glow_whites; // by band of magnitude: 0 where its stars are drawn
uniform vec3 star_glow_tint;
#ifdef FAINT_STARS
uniform vec3 galactic_pole; // in camera axes
uniform vec4 drawn_shares;  // of the Milky Way's light, at four galactic latitudes
uniform vec4 share_sines;

// Field stars are drawn out of the Milky Way's light.
float share_left(vec3 ray) {
    vec3 past = (abs(dot(ray, galactic_pole)) - share_sines.xyz) / (share_sines.yzw - share_sines.xyz);
    return 1.0 - drawn_shares.x - dot(drawn_shares.yzw - drawn_shares.xyz, clamp(past, 0.0, 1.0));
}
#endif

out vec4 colour;

void main() {
    vec3 ray = pixel_ray(gl_FragCoord.xy);
    Veil air = air_ahead(ray);
    colour = vec4(expose_surface(air.glow), 0.0);
#ifdef ZODIACAL
    colour.rgb += expose_surface(zodiacal_light(ray, zodiacal_star.w) * air.through);
#endif
#ifdef MILKY_WAY
    vec2 place = map_place(camera_to_icrf * ray);
    vec3 root = read_map(milky_way, place, milky_way_level).rgb;
    vec3 diffuse = root * root * milky_way_white;
#ifdef DETAIL
    diffuse *=
        exp2(read_map(milky_way_detail, place, milky_way_level + 1.0).r * detail_stops.x + detail_stops.y);
#endif
#ifdef FAINT_STARS
    diffuse *= share_left(ray);
#endif
#ifdef STAR_GLOW
    vec4 bands = textureLod(star_glow, place, 0.0);
    diffuse += dot(bands * bands, star_glow_whites) * star_glow_tint;
#endif
    colour.rgb += expose_diffuse(diffuse * air.through, air.glow);
#endif
}
