uniform float ceiling;

in vec2 place;
flat in vec4 spike;
flat in float taken;
out vec4 colour;

void main() {
    // The inverse square, eased to nothing at the source: its integral along the spike is pi / 4.
    float along = square(place.x / (1.0 + square(place.x)));
    float across = max(exp(-2.0 * square(place.y)) - 4e-6, 0.0);
    float weight = along * across * square(saturate(1.0 - square(place.x / max(spike.w, 1.0))));
    weight = min(weight, ceiling / max(max(spike.r, spike.g), max(spike.b, 1e-6)));
    colour = vec4(spike.rgb * weight, taken * (1.0 - smoothstep(1.5, 2.5, length(place))));
}
