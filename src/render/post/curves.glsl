// Tone curves: from exposed light to the display's linear light. FILM, ACES, HABLE, LINEAR and CAMERA
// choose those.
uniform float peak;    // the display's, over its white
uniform vec3 shoulder; // where it begins; how far it rises; how fast light beyond it turns white
uniform vec2 toe;      // its width; what it adds to the gain at its foot
uniform vec3 shadows;  // the same for each channel

#if defined(FILM)
// The toe keeps hue, but for a tint in the shadows. The shoulder takes a channel at a time, as film does, so
// that a red Sun burns out through orange and yellow rather than pink.
vec3 tone(vec3 exposed) {
    vec3 colour = max(exposed, 0.0);
    float strongest = max(max(colour.r, colour.g), colour.b), foot = toe.x / (strongest + toe.x);
    colour += shoulder.z * max(strongest - 1.0, 0.0);
    colour *= (1.0 + shadows * (foot * foot)) * (1.0 + toe.y * foot);
    vec3 over = max(colour - shoulder.x, 0.0);
    return min(colour, shoulder.x) + over / (over + shoulder.y) * shoulder.y;
}
#elif defined(ACES)
// Narkowicz's (2016) fit to the ACES film curve, a channel at a time. 0.6 undoes the exposure built into it.
vec3 tone(vec3 exposed) {
    vec3 x = clamp(exposed * (0.6 / peak), 0.0, 100.0);
    return peak * min(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14), 1.0);
}
#elif defined(HABLE)
// Hable's (2010) filmic curve, with his gain of 2 and white point of 11.2.
vec3 hable(vec3 x) {
    return (x * (0.15 * x + 0.05) + 0.004) / (x * (0.15 * x + 0.5) + 0.06) - 0.004 / 0.06;
}
vec3 tone(vec3 exposed) {
    return peak * hable(clamp(exposed * (2.0 / peak), 0.0, 11.2)) / hable(vec3(11.2));
}
#elif defined(LINEAR)
vec3 tone(vec3 exposed) {
    return clamp(exposed, 0.0, peak);
}
#elif defined(CAMERA)
// An S in each channel, as in a camera's own JPEG, which deepens colour too. A grey card's 0.18
// is code 131, and white is reached a quarter of a stop over the sensor's.
vec3 tone(vec3 exposed) {
    vec3 steepened = pow(max(exposed, 1e-9), vec3(1.5));
    vec3 toned = peak * min(1.26 * steepened / (steepened + 0.34 * peak), 1.0);
    // The middle channel mostly keeps its place between the other two, and so the hue.
    vec2 ends = vec2(min(min(exposed.r, exposed.g), exposed.b), max(max(exposed.r, exposed.g), exposed.b));
    vec3 kept = mix(vec3(min(min(toned.r, toned.g), toned.b)), vec3(max(max(toned.r, toned.g), toned.b)),
                    (exposed - ends.x) / (ends.y - ends.x + 1e-9));
    return mix(toned, kept, 0.8 * ease(4.0, 1.0, ends.y / peak));
}
#else
// Bends only the strongest channel and scales the others with it, which keeps hue. What the shoulder takes
// off turns the colour toward white.
vec3 tone(vec3 exposed) {
    vec3 colour = max(exposed, 0.0);
    float strongest = max(max(colour.r, colour.g), max(colour.b, 1e-12));
    float foot = toe.x / (strongest + toe.x), toed = strongest * (1.0 + toe.y * foot);
    float over = max(toed - shoulder.x, 0.0), rise = over / (over + shoulder.y) * shoulder.y;
    float shown = min(toed, shoulder.x) + rise;
    float coloured = shown / (1.0 + shoulder.z * (over - rise));
    return colour * (coloured / strongest) + (shown - coloured);
}
#endif

vec3 srgb_encode(vec3 linear) {
    vec3 curved = 1.055 * pow(max(linear, 0.003), vec3(1.0 / 2.4)) - 0.055;
    return mix(curved, linear * 12.92, lessThan(linear, vec3(0.0031308)));
}

// Within 0.2 of an 8-bit code up to white, and much faster in software.
vec3 srgb_encode_8(vec3 linear) {
    vec3 root = sqrt(max(linear, 0.0));
    vec3 curved = -0.076936 + 0.298239 * sqrt(root) + 0.834024 * root - 0.055327 * linear;
    return mix(curved, linear * 12.92, lessThan(linear, vec3(0.0031308)));
}

vec3 srgb_decode(vec3 code) {
    vec3 curved = pow((max(code, 0.04) + 0.055) / 1.055, vec3(2.4));
    return mix(curved, code / 12.92, lessThan(code, vec3(0.04045)));
}
