// Sunlight on the dust between the planets. The formula follows the outline of the brightness that Leinert et
// al. (1998) tabulate, in S10: a power of the chord to the Sun, thinning away from the ecliptic, and the
// gegenschein.
uniform vec4 zodiacal_star; // in camera axes, and the chord inside which the corona's pass takes over
uniform vec3 zodiacal_pole, zodiacal_unit;

vec3 zodiacal_light(vec3 ray, float least_chord) {
    vec3 aside = ray - zodiacal_star.xyz;
    float chord_squared = dot(aside, aside), sunward = 1.0 - 0.5 * chord_squared;
    float per_chord = inversesqrt(max(chord_squared, least_chord * least_chord));
    float behind = max(-sunward, 0.0);
    float in_plane =
        335.0 * per_chord * per_chord * sqrt(per_chord) + 62.0 + 56.0 / (1.0 + 12.0 * (4.0 - chord_squared));

    // The sine of the tilt from the ecliptic of the plane through the Sun. The cloud is round near the star.
    float off = square(dot(aside, zodiacal_pole)) /
                (sunward > 0.0 ? chord_squared * (1.0 - 0.25 * chord_squared) + 1e-12 : 1.0);
    float tilt = sqrt(min(off + 0.002, 1.0));
    tilt *= mix(1.0, tilt, behind);
    float flattened = 0.29 + 0.75 * (1.0 - tilt) / (1.0 + tilt);
    return zodiacal_unit * (in_plane * mix(flattened, 0.55, 0.01 / (0.01 + chord_squared)));
}
