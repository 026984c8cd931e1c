// The rings of the body being drawn, which lie in its equator. Radii are in its equatorial radii.
#ifdef RINGS
uniform sampler2D ring_profile; // particle albedo, and normal optical depth, from the inner edge outward
uniform vec3 ring_span;         // the inner radius, 1 / the width, and samples a radius

// The mean over about `width` round `radius`. The profile is empty at both of its ends.
vec4 ring_at(float radius, float width) {
    float place = (radius - ring_span.x) * ring_span.y;
    vec4 ring = textureLod(ring_profile, vec2(place, 0.5), log2(max(width * ring_span.z, 1.0)));
    float inside = saturate(0.5 + min(place, 1.0 - place) / max(width * ring_span.y, 1e-6));
    return vec4(ring.rgb, ring.a * inside);
}
#endif
