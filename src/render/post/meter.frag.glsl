// Every fourth pixel as an es_meter_sample.
uniform sampler2D light;
uniform vec2 binning; // log2 of the exposed value where bin 1 begins; bins a stop
out vec4 binned;

void main() {
    ivec2 pixel = min(ivec2(gl_FragCoord.xy) * 4 + 2, textureSize(light, 0) - 1);
    float exposed = luminance(texelFetch(light, pixel, 0).rgb);
    float place = exposed > 0.0 ? clamp((log2(exposed) - binning.x) * binning.y + 1.0, 0.0, 63.999) : 0.0;
    binned = vec4(floor(place) / 255.0, fract(place), 0.0, 1.0);
}
