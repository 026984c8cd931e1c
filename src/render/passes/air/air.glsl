// The air, for whoever draws something in it or behind it. es_air_defines sets:
//   HOME_AIR     the eye is at a body with air
//   SUBJECT_AIR  the body being drawn has air, and with it one of
//                AIR_WITHIN (the eye is inside that air), AIR_BELOW (it is the home's) or AIR_AFAR
//   AIR_QUICK    below high quality: moonlight crosses one mean air mass
//   AIR_LOW      and the eye is low in clear air: one skylight serves all the ground, and haze is in RGB
// Points are in globe space: the subject's axes, divided by its radii.
#include "air_view.glsl"
#include "shadow.glsl"

// A light that cannot be seen is a constant, so that its reads are compiled out.
#ifdef NO_STAR
const vec3 star_lux = vec3(0.0);
#else
uniform vec3 star_lux;
#endif
#ifdef NO_NEIGHBOUR
const vec3 neighbour_lux = vec3(0.0);
#else
uniform vec3 neighbour_lux;
#endif
uniform vec3 neighbour_direction; // unit, in the body's axes

// What lies behind it is seen as behind * through + glow, in cd/m2.
struct Veil {
    vec3 through;
    vec3 glow;
};

// A table's column from an azimuth place. `columns` holds a scale, an offset and 1 if it is mirrored, else
// -1.
float air_column(vec3 columns, float place) {
    return max(place, -columns.z * place) * columns.x + columns.y;
}

#ifdef HOME_AIR
uniform sampler2D home_glow, home_all_round;
uniform mat3 camera_to_home;
uniform vec4
    home_horizon; // cosine and sine of its altitude; 1 / the tangents of half the angle to either end
uniform vec3 home_columns;
uniform vec2 home_rows; // a scale and an offset

// The azimuth place, and the tangent of half the angle above the horizon, of a unit direction in the view.
vec2 home_place(vec3 direction) {
    float level = length(direction.xy);
    return vec2(azimuth_place(direction.xy, level),
                (direction.z * home_horizon.x - level * home_horizon.y) /
                    (1.0 + dot(vec2(level, direction.z), home_horizon.xy)));
}

Veil home_sky(vec3 direction) {
    vec2 place = home_place(direction);
    float row = sqrt(saturate(place.y * home_horizon.z)) * home_rows.x + home_rows.y;
    return Veil(air_decoded(textureLod(home_all_round, vec2(0.25, row), 0.0).rgb),
                air_decoded(textureLod(home_glow, vec2(air_column(home_columns, place.x), row), 0.0).rgb));
}
#endif

// The home's air, from the eye to space. Held at the horizon's value below it.
Veil air_ahead(vec3 camera_ray) {
#ifdef HOME_AIR
    return home_sky(normalize(camera_to_home * camera_ray));
#else
    return Veil(vec3(1.0), vec3(0.0));
#endif
}

#ifdef SUBJECT_AIR
#include "air_haze.glsl"

uniform sampler2D air_beam, air_level;
uniform vec3 star_in_globe, neighbour_in_globe, night_lux;
uniform float neighbour_radius, air_brightness;
uniform vec3 quick_neighbour, quick_neighbour_level, quick_star_level; // for each lux

vec3 beam_at(vec3 point, float height_m, vec3 direction, float radius) {
    vec3 place = beam_place(height_m, height_place(height_m), dot(normalize(point), direction), radius);
    vec3 root = textureLod(air_beam, place.xy, 0.0).rgb;
    return root * root * place.z;
}

vec3 level_light_at(vec3 point, float height_m, vec3 direction) {
    vec2 place = diffuse_place(height_place(height_m), sun_column(dot(normalize(point), direction)));
    return exp(textureLod(air_level, place, 0.0).rgb) * air_brightness;
}
#endif

// The subject's own air, between the eye and a point of its ground or cloud.
Veil air_before(vec3 camera_ray, vec3 point, float height_m, vec3 globe_ray, float distance_m) {
#ifdef SUBJECT_AIR
    return haze_before(camera_ray, point, height_m, globe_ray, distance_m);
#else
    return Veil(vec3(1.0), vec3(0.0));
#endif
}

// The air of a subject that is not the home, along a ray that misses its ground.
Veil air_past(vec3 closest_point, vec3 globe_ray) {
#ifdef AIR_AFAR
    return haze_past(closest_point);
#else
    return Veil(vec3(1.0), vec3(0.0));
#endif
}

// The one light path: lux on a surface that faces the star, after eclipses, the rings' shadow and the air.
vec3 starlight_at(vec3 point, float height_m) {
    vec3 lux = star_lux * unshadowed(point);
#ifdef SUBJECT_AIR
    lux *= beam_at(point, height_m, star_in_globe, star_radius);
#endif
    return lux;
}

// The same for the brightest neighbour.
vec3 neighbour_light_at(vec3 point, float height_m) {
#if defined(AIR_QUICK)
    return neighbour_lux * quick_neighbour;
#elif defined(SUBJECT_AIR)
    return neighbour_lux * beam_at(point, height_m, neighbour_in_globe, neighbour_radius);
#else
    return neighbour_lux;
#endif
}

// Lux on level ground from the whole sky: daylight, twilight, the moonlit air and the night's own glow.
vec3 skylight_at(vec3 point, float height_m) {
#ifdef SUBJECT_AIR
#if defined(AIR_LOW)
    vec3 of_star = quick_star_level, of_neighbour = quick_neighbour_level;
#elif defined(AIR_QUICK)
    vec3 of_star = level_light_at(point, height_m, star_in_globe);
    vec3 of_neighbour = quick_neighbour_level * saturate(0.1 + 1.5 * dot(point, neighbour_in_globe));
#else
    vec3 of_star = level_light_at(point, height_m, star_in_globe);
    vec3 of_neighbour = level_light_at(point, height_m, neighbour_in_globe);
#endif
    return star_lux * ambient_share(luminance(unshadowed(point))) * of_star + neighbour_lux * of_neighbour +
           night_lux;
#else
    return vec3(0.0);
#endif
}

#ifdef AIR_WITHIN
uniform float air_sky_shared; // how nearly the eye's sky is the ground's
#endif

// The sky's radiance as the ground at `point` has it. From aloft it is the mean, brighter toward the horizon.
vec3 sky_reflected(vec3 point, vec3 globe_direction) {
    float low = 1.0 - saturate(dot(normalize(point), globe_direction));
    vec3 radiance = skylight_at(point, 0.0) * (0.7 + 3.0 * low * low * low) / PI;
#ifdef AIR_WITHIN
    radiance = mix(radiance, home_sky(globe_to_view * globe_direction).glow, air_sky_shared);
#endif
    return radiance;
}
