// For point.vert.glsl: what reaches the eye of a lamp's light, past the ground and the air.
uniform sampler2D ground_nearness; // as nearness.frag.glsl writes it

vec3 lamp_through(vec2 pixel, vec3 ray_m) {
    float range_m = length(ray_m);
    // A row of ground near the horizon spans kilometres, so the next one up decides.
    ivec2 above = min(ivec2(pixel) + ivec2(0, 1), textureSize(ground_nearness, 0) - 1);
    float seen = ease(1.3, 1.1, texelFetch(ground_nearness, above, 0).a * range_m);
#ifdef AIR_WITHIN
    vec3 direction = normalize(camera_to_home * ray_m);
    float height_m = height_along(air_eye_height, direction.z, range_m);
    return seen * air_before(ray_m, vec3(0.0, 0.0, 1.0), height_m, direction, range_m).through;
#else
    return vec3(seen);
#endif
}
