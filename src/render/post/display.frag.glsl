// The end of the chain. Its steps share one pass because a pass over every pixel is the main cost of a frame.
#include "curves.glsl"
#include "debug_views.glsl"
#include "flaws.glsl"
#include "sensor.glsl"

uniform sampler2D light, glare;
uniform vec4 placing; // of the glare, as in enlarge.frag.glsl
uniform float unscattered, gain;
uniform float cd_m2; // at an exposed value of 1
uniform float compression;
uniform vec2 origin; // of the tile, in the picture
uniform mat3 mixing; // white balance, the look's gain and saturation, and the gamut unless a cube follows
uniform mat3 gamut;
uniform sampler3D cube;
uniform float cube_side;
uniform vec3 cube_min, cube_max;
uniform vec3 background;
uniform vec2 stretch;       // what light is multiplied by before its asinh, and after
uniform vec4 filters;       // the mosaic's channels, from the lower left
uniform float retina_cd_m2; // at an exposed value of 1
out vec4 shown;

vec3 through_optics() {
    vec4 direct = finite(texelFetch(light, ivec2(gl_FragCoord.xy), 0));
#ifdef FRINGED
    vec2 from_axis = gl_FragCoord.xy + origin - field.xy;
    direct.rb = vec2(shifted(light, from_axis, red_shift).r, shifted(light, from_axis, blue_shift).b);
#endif
#ifdef GLARE
    vec4 scattered = finite(textureLod(glare, gl_FragCoord.xy * placing.xy + placing.zw, 0.0));
#else
    vec4 scattered = vec4(0.0);
#endif
#ifdef SKY
    scattered.rgb *= mix(1.0, scattered.a / max(luminance(scattered.rgb), 1e-20), direct.a);
#endif
#if defined(GLARE_ALONE)
    return scattered.rgb;
#elif defined(GLARE)
    return direct.rgb * unscattered + scattered.rgb;
#else
    return direct.rgb;
#endif
}

vec3 in_gamut(vec3 colour) {
#ifdef WIDE
    return gamut * colour;
#else
    return colour;
#endif
}

// The sky is left a dark grey. Colours keep their ratios until they near white.
vec3 stretched(vec3 exposed) {
    vec3 over = max(mixing * (min(exposed, 1.0) - background) * stretch.x + 0.6, 1e-3);
    float level = dot(over, vec3(1.0 / 3.0)), shown_level = asinh(level) * stretch.y;
    vec3 code =
        mix(over / level * shown_level, asinh(over) * stretch.y, saturate(0.35 + shown_level * shown_level));
    return srgb_decode(min(code, 1.0));
}

vec3 developed(vec3 exposed) {
#ifdef EYE
    // Rods see no colour.
    float seen = luminance(exposed);
    exposed = mix(vec3(seen), exposed, smoothstep(-8.0, 0.0, log2(max(seen * retina_cd_m2, 1e-9))));
#endif
#ifdef COMPRESSED
    exposed *= inversesqrt(1.0 + compression * max(luminance(exposed), 0.0));
#endif
    vec3 toned = tone(mixing * exposed);
#ifdef CUBE
    vec3 place = clamp((srgb_encode(toned) - cube_min) / (cube_max - cube_min), 0.0, 1.0);
    vec3 code = textureLod(cube, (place * (cube_side - 1.0) + 0.5) / cube_side, 0.0).rgb;
    return in_gamut(srgb_decode(clamp(code, 0.0, 1.0)));
#else
    return toned;
#endif
}

void main() {
    uint bits = pixel_hash(uvec2(gl_FragCoord.xy + origin));
    vec3 colour = through_optics() * gain;
#ifdef SHADED
    colour *= shading(gl_FragCoord.xy + origin - field.xy);
#endif
#if defined(GREY)
    colour = vec3(luminance(colour));
#elif defined(MOSAIC)
    ivec2 cell = ivec2(gl_FragCoord.xy + origin) & 1;
    colour = vec3((mixing * colour)[int(filters[2 * cell.y + cell.x])]);
#endif
#ifdef NOISE
    colour += sensor_noise(colour, bits);
#endif
#if defined(GREY) || defined(MOSAIC)
    colour = colour.ggg;
#endif
#if defined(STRETCHED)
    colour = stretched(colour);
#elif defined(FINAL)
    colour = developed(colour);
#elif defined(CLIPPING)
    colour = in_gamut(clipping_view(colour));
#elif defined(STOPS)
    colour = in_gamut(stops_view(colour));
#elif defined(RADIANCE) && defined(ENCODED)
    colour = in_gamut(radiance_view(colour * cd_m2));
#else
    colour = in_gamut(colour);
#endif
#if defined(DITHERED)
    colour = srgb_encode_8(min(colour, 1.0)) + (float(int(bits >> 24)) - 127.5) * (0.96 / 255.0 / 255.0);
#elif defined(ENCODED)
    colour = srgb_encode(colour);
#endif
    shown = vec4(colour, 1.0);
}
