#include "point.glsl"

flat in vec3 peak;
flat in vec2 limits;
flat in vec4 start;
out vec4 colour;

#ifdef STREAK
flat in vec3 course;

// The normal distribution's integral, by the logistic fit of Bowling et al. (2009): within 2e-4.
float below(float sigmas) {
    float held = clamp(sigmas, -8.0, 8.0);
    return 1.0 / (1.0 + exp(-held * (1.5976 + 0.07056 * held * held)));
}

// The integral of (b^2 + x^2)^-2.5 from 0, times b^4.
float wing_below(float x, float b_squared) {
    float sine = x * inversesqrt(b_squared + x * x);
    return sine - sine * sine * sine / 3.0;
}

// Each profile's mean along the streak.
vec2 profiles(vec2 offset) {
    vec2 place = vec2(dot(offset, course.xy), dot(offset, vec2(-course.y, course.x)));
    vec3 core = vec3(place, course.z) / POINT_SIGMA, wing = vec3(place, course.z) * limits.x;
    float b_squared = 1.0 + wing.y * wing.y;
    return vec2(exp(-0.5 * core.y * core.y) * (below(core.x) - below(core.x - core.z)) * sqrt(2.0 * PI) /
                    core.z,
                (wing_below(wing.x, b_squared) - wing_below(wing.x - wing.z, b_squared)) /
                    (b_squared * b_squared * wing.z));
}
#else
vec2 profiles(vec2 offset) {
    float apart_squared = dot(offset, offset), wing = inversesqrt(1.0 + apart_squared * square(limits.x));
    return vec2(exp(apart_squared * (-0.5 / square(POINT_SIGMA))), square(wing * wing) * wing);
}
#endif

void main() {
    vec2 profile = profiles(gl_FragCoord.xy - start.xy);
#ifdef WINGS
    profile.x += start.z * max(profile.y - start.w, 0.0);
#endif
    colour = vec4(peak * min(profile.x, limits.y), 0.0);
}
