// From cd/m2 to exposed values, for each class of light. A pass gets the functions of the classes that it
// declares. uniforms.c gives the numbers, with which a photographic exposure makes every function the same
// plain scale.
#define LIGHT_POINT 1 // as es_light_class has them
#define LIGHT_DIFFUSE 2
#define LIGHT_SURFACE 4
#define LIGHT_EMISSIVE 8

uniform vec4 look_common;  // the scale of surfaces; the most that may be written; the rings' compression
uniform vec4 look_fill;    // the dark albedo; the night's sine; the shading
uniform vec4 look_land;    // the lux under which it is lifted; the power of that lift; its most
uniform vec4 look_diffuse; // its scale; that over its ceiling; the veiling
uniform vec4 look_lamps;   // their scale; that over their ceiling
uniform vec4 look_disc; // its mean's level; a plain scale on top; the limb's emphasis; the prominences' share
uniform vec4 look_limb; // the powers of its darkening; where that starts

// Keeps the colour of light that is too bright for the target.
vec3 within_range(vec3 exposed) {
    return exposed * (look_common.y / max(max(exposed.r, exposed.g), max(exposed.b, look_common.y)));
}

#if (LIGHT_CLASSES & LIGHT_POINT) != 0
// Points come exposed by es_look_point_gain. This is the greatest multiple of a peak that the target holds.
float point_headroom(vec3 peak) {
    return look_common.y / max(max(peak.r, peak.g), max(peak.b, 1e-6));
}
#endif

#if (LIGHT_CLASSES & LIGHT_SURFACE) != 0
vec3 expose_surface(vec3 radiance) {
    return within_range(radiance * look_common.x);
}

// The gain of land that has this much light where it is level and in the open.
float land_lift(vec3 lux) {
    return min(pow(max(look_land.x / (luminance(lux) + 1e-20), 1.0), look_land.y), look_land.z);
}

// Sunlit rings in the sky of their planet, still in cd/m2.
vec3 rings_overhead(vec3 radiance) {
    return radiance / (1.0 + look_common.z * luminance(radiance));
}

// Times es_look_fill, an exposed value for ground that nothing lights. Water is not lifted at night, since
// it shows by mirroring the sky.
vec3 surface_fill(vec3 albedo, float water, float facing_cos, float star_sine) {
    float night = (1.0 - water) * (1.0 - ease(look_fill.y, 0.0, star_sine));
    return albedo * mix(1.0, 1.0 / (luminance(albedo) + look_fill.x), night) *
           mix(1.0, facing_cos, look_fill.z);
}
#endif

#if (LIGHT_CLASSES & LIGHT_DIFFUSE) != 0
// After extinction. Its sum with the air's glow is compressed and the part that it adds is kept, so a bright
// sky hides it.
vec3 expose_diffuse(vec3 radiance, vec3 air_glow) {
    float air = 1.0 + min(luminance(air_glow) * look_diffuse.z, 1e12);
    float both = air + luminance(radiance) * look_diffuse.y;
    return within_range(radiance * (look_diffuse.x / (air * both)));
}
#endif

#if (LIGHT_CLASSES & LIGHT_EMISSIVE) != 0
vec3 expose_lamps(vec3 radiance) {
    return within_range(radiance *
                        max(look_common.x, look_lamps.x / (1.0 + luminance(radiance) * look_lamps.y)));
}

vec3 expose_photosphere(vec3 radiance, float disc_mean_luminance) {
    vec3 relative = radiance / max(disc_mean_luminance, 1e-20);
    // Steepens the darkening, most in blue, so that it outlasts the tone curve's shoulder.
    float fallen = clamp(look_limb.w * luminance(relative), 1e-3, 1.0);
    float paleness = luminance(relative) / max(max(relative.r, relative.b), 1e-20);
    relative *= mix(1.0, square(min(paleness, 1.0)), look_disc.z) * pow(vec3(fallen), look_limb.rgb);
    return within_range(relative * look_disc.x + radiance * look_disc.y);
}

// Of their light, so that they do not outshine a disc that has been dimmed.
float prominence_share() {
    return look_disc.w;
}
#endif
