// A lens's radial distortion, as camera/distortion.h has it. WARPED turns it on.
uniform vec4 distortion; // its three factors, and the r^2 past which it is held

float distortion_factor(float r_squared) {
#ifdef WARPED
    float s = min(r_squared, distortion.w);
    return 1.0 + s * (distortion.x + s * (distortion.y + s * distortion.z));
#else
    return 1.0;
#endif
}

vec2 distorted(vec2 place) {
    return place * distortion_factor(dot(place, place));
}

vec2 undistorted(vec2 drawn) {
#ifdef WARPED
    float reach = length(drawn), last = sqrt(distortion.w);
    float r = min(reach / distortion_factor(distortion.w), last);
    for (int step = 0; step < 4; step++) {
        float s = r * r;
        float slope = 1.0 + s * (3.0 * distortion.x + s * (5.0 * distortion.y + s * 7.0 * distortion.z));
        r = clamp(r - (r * distortion_factor(s) - reach) / slope, 0.0, last);
    }
    return drawn / distortion_factor(r * r);
#else
    return drawn;
#endif
}
