#include "point.glsl"

flat in vec3 peak;
flat in vec2 start;
out vec4 colour;

#ifdef STREAK
flat in vec3 course;

// The normal distribution's integral, by the logistic fit of Bowling et al. (2009): within 2e-4.
float below(float sigmas) {
    float held = clamp(sigmas, -8.0, 8.0);
    return 1.0 / (1.0 + exp(-held * (1.5976 + 0.07056 * held * held)));
}
#endif

void main() {
    vec2 offset = (gl_FragCoord.xy - start) / POINT_SIGMA;
#ifdef STREAK
    float along = dot(offset, course.xy), run = course.z / POINT_SIGMA;
    float across = dot(offset, vec2(-course.y, course.x));
    float weight = exp(-0.5 * across * across) * (below(along) - below(along - run)) * sqrt(2.0 * PI) / run;
#else
    float weight = exp(-0.5 * dot(offset, offset));
#endif
    colour = vec4(peak * weight, 0.0);
}
