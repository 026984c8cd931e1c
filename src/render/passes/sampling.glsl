// Reading maps.

// Longitude and latitude of a unit vector as shares of an equirectangular map, from its upper left corner.
vec2 map_place(vec3 direction) {
    // atan is undefined on the pole itself.
    return vec2(0.5 + atan(direction.y, direction.x + 1e-20) / (2.0 * PI),
                0.5 - atan(direction.z, length(direction.xy)) / PI);
}

// A cubic B-spline from four bilinear reads, which leaves no trace of the texel grid when magnified.
vec4 smooth_texture(sampler2D map, vec2 place) {
    vec2 size = vec2(textureSize(map, 0));
    vec2 texel = place * size - 0.5, corner = floor(texel), f = texel - corner, g = 1.0 - f;
    vec2 second = 2.0 / 3.0 - f * f * (1.0 - 0.5 * f), fourth = f * f * f / 6.0;
    vec2 low = g * g * g / 6.0 + second, high = 1.0 - low;
    vec2 a = (corner - 0.5 + second / low) / size, b = (corner + 1.5 + fourth / high) / size;
    return low.y * (low.x * textureLod(map, a, 0.0) + high.x * textureLod(map, vec2(b.x, a.y), 0.0)) +
           high.y * (low.x * textureLod(map, vec2(a.x, b.y), 0.0) + high.x * textureLod(map, b, 0.0));
}

// `level` is the base-2 logarithm of the texels that a pixel spans. MAGNIFIED says that it may be well under
// 0.
vec4 read_map(sampler2D map, vec2 place, float level) {
    vec4 plain = textureLod(map, place, level);
#ifdef MAGNIFIED
    return mix(plain, smooth_texture(map, place), saturate(-0.7 * level - 0.4));
#else
    return plain;
#endif
}

vec3 srgb_to_linear(vec3 code) {
    return mix(code / 12.92, pow((code + 0.055) / 1.055, vec3(2.4)), step(0.04045, code));
}
