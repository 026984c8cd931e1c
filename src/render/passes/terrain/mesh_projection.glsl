// From camera axes to the block of samples that is being drawn.
#include "distortion.glsl"

uniform mat3 body_to_camera;
uniform vec3 per_radii;
uniform vec4 to_clip; // from the image plane or its angles: a scale and an offset
uniform float turn;   // of the half of the sphere being drawn

out float torn; // above 0 where a projection pulls the triangle apart

vec4 projected(vec3 seen) {
    torn = 0.0;
#if defined(EQUIRECT)
    float longitude = atan(seen.x * cos(turn), -seen.z * cos(turn) + 1e-20);
    torn = float(abs(longitude) > 0.75 * PI);
    return vec4(vec2(longitude + turn, atan(seen.y, length(seen.xz))) * to_clip.xy + to_clip.zw, 0.0, 1.0);
#elif defined(STEREOGRAPHIC)
    vec3 ray = normalize(seen);
    torn = float(ray.z > 0.995);
    return vec4(distorted(ray.xy * (2.0 / max(1.0 - ray.z, 1e-4))) * to_clip.xy + to_clip.zw, 0.0, 1.0);
#elif defined(FISHEYE)
    float angle = atan(length(seen.xy), -seen.z);
    torn = float(angle > 0.97 * PI);
    return vec4(distorted(seen.xy * (angle / max(length(seen.xy), 1e-20))) * to_clip.xy + to_clip.zw, 0.0,
                1.0);
#else
    vec2 place = seen.xy / max(-seen.z, 1e-6 * length(seen));
    return vec4(seen.xy * distortion_factor(dot(place, place)) * to_clip.xy - seen.z * to_clip.zw, 0.0,
                -seen.z);
#endif
}

// Of a range in radii from an eye near the ground.
float depth_of(float range) {
    return (log2(max(range, 1e-11)) + 17.0) / 20.0;
}
