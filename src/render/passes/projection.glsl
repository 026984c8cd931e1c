// Pixels to rays, as es_unproject does it. FISHEYE, STEREOGRAPHIC and EQUIRECT choose those projections.
uniform vec4 projection; // the axis's pixel, then radians a pixel

// The unit direction in camera axes through a pixel position such as gl_FragCoord.xy.
vec3 pixel_ray(vec2 pixel) {
    vec2 place = (pixel - projection.xy) * projection.zw;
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
