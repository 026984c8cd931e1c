// Pixels to rays, as es_unproject does it. FISHEYE, STEREOGRAPHIC and EQUIRECT choose those projections.
#include "distortion.glsl"

uniform vec4 projection; // the axis's pixel, then radians a pixel

// The unit direction in camera axes through a pixel position such as gl_FragCoord.xy.
vec3 pixel_ray(vec2 pixel) {
    vec2 place = undistorted((pixel - projection.xy) * projection.zw);
#if defined(EQUIRECT)
    return normalize(vec3(cos(place.y) * sin(place.x), sin(place.y), -cos(place.y) * cos(place.x)));
#elif defined(STEREOGRAPHIC)
    return normalize(vec3(place, 0.25 * dot(place, place) - 1.0));
#elif defined(FISHEYE)
    float angle = length(place);
    float shrink = angle < 0.1 ? 1.0 - angle * angle / 6.0 : sin(angle) / angle;
    return normalize(vec3(place * shrink, -cos(angle)));
#else
    return normalize(vec3(place, -1.0));
#endif
}

// The other way: where a unit direction falls, in radians from the axis as `projection` scales them.
vec2 image_place(vec3 ray) {
#if defined(EQUIRECT)
    return vec2(atan(ray.x, -ray.z + 1e-20), atan(ray.y, length(ray.xz)));
#elif defined(STEREOGRAPHIC)
    return distorted(ray.xy * (2.0 / max(1.0 - ray.z, 1e-4)));
#elif defined(FISHEYE)
    return distorted(ray.xy * (atan(length(ray.xy), -ray.z) / max(length(ray.xy), 1e-20)));
#else
    return distorted(ray.xy / max(-ray.z, 1e-4));
#endif
}
