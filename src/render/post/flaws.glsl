// Vignetting and a field stop, with SHADED; and red and blue images that miss the green one, with FRINGED.
uniform vec4 field; // the axis's pixel in the picture; 1 / the pixels to its corner; the field stop's radius
uniform vec3 vignetting;
uniform vec3 red_shift, blue_shift; // pixels, and the share by which that image is larger

// Half floats overflow to infinity on some drivers.
vec4 finite(vec4 read) {
#ifdef HALF_FLOAT
    return min(read, 65504.0);
#else
    return read;
#endif
}

float shading(vec2 from_axis) {
    float apart = length(from_axis), s = square(min(apart * field.z, 1.0));
    return max(1.0 + s * (vignetting.x + s * (vignetting.y + s * vignetting.z)), 0.0) *
           saturate(field.w - apart);
}

// Filtered by hand, since not every device filters floats.
vec4 shifted(sampler2D image, vec2 from_axis, vec3 shift) {
    vec2 place = gl_FragCoord.xy - 0.5 - shift.xy - from_axis * shift.z, part = fract(place);
    ivec2 last = textureSize(image, 0) - 1, low = ivec2(floor(place)), high = clamp(low + 1, ivec2(0), last);
    low = clamp(low, ivec2(0), last);
    vec4 under =
        mix(finite(texelFetch(image, low, 0)), finite(texelFetch(image, ivec2(high.x, low.y), 0)), part.x);
    vec4 over =
        mix(finite(texelFetch(image, ivec2(low.x, high.y), 0)), finite(texelFetch(image, high, 0)), part.x);
    return mix(under, over, part.y);
}
