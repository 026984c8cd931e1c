// From cd/m2 to exposed values. Outside Enhanced each of these is the same plain scale.
uniform vec4 exposure; // the scale; the most that may be written; 1 where discs of stars have their own
                       // level; that level
uniform float limb_emphasis;
uniform vec3 diffuse_exposure; // Enhanced's scale for the diffuse sky, else 0; 1 / its ceiling; the veiling

// Keeps the colour of light that is too bright for the target.
vec3 within_range(vec3 exposed) {
    return exposed * (exposure.y / max(max(exposed.r, exposed.g), max(exposed.b, exposure.y)));
}

// Surfaces and air.
vec3 expose(vec3 radiance) {
    return within_range(radiance * exposure.x);
}

// The Milky Way and nebulae, after extinction. Enhanced compresses their sum with the air's light and keeps
// the part that they add, so a bright sky hides them.
vec3 expose_diffuse(vec3 radiance, vec3 air_glow) {
    float per_ceiling = diffuse_exposure.x * diffuse_exposure.y;
    float air = 1.0 + min(luminance(air_glow) * diffuse_exposure.z, 1e12);
    float both = air + luminance(radiance) * per_ceiling;
    float plain = diffuse_exposure.x > 0.0 ? 0.0 : exposure.x;
    return within_range(radiance * (plain + diffuse_exposure.x / (air * both)));
}

// City lights, which Enhanced shows beside the day side.
vec3 expose_lamps(vec3 radiance) {
    const float SCALE = 2.0, CEILING = 1.2;
    float lifted = diffuse_exposure.x > 0.0 ? SCALE / (1.0 + luminance(radiance) * (SCALE / CEILING)) : 0.0;
    return within_range(radiance * max(exposure.x, lifted));
}

// A star's disc. Enhanced brings it down to where its limb and its colour show.
vec3 expose_photosphere(vec3 radiance, float disc_mean_luminance) {
    vec3 relative = radiance / max(disc_mean_luminance, 1e-20);
    // Steepens the darkening, most in blue, so that it outlasts the tone curve's shoulder.
    float fallen = clamp(0.8 * luminance(relative), 1e-3, 1.0);
    float paleness = luminance(relative) / max(max(relative.r, relative.b), 1e-20);
    relative *= mix(1.0, square(min(paleness, 1.0)), limb_emphasis) *
                pow(vec3(fallen), vec3(0.9, 1.4, 2.5) * limb_emphasis);
    return within_range(exposure.z > 0.0 ? relative * exposure.w : radiance * exposure.x);
}
