layout(location = 0) in vec2 pixel;
layout(location = 1) in vec3 shape;
layout(location = 2) in vec4 colour;

uniform vec4 tile; // its corner in the picture, and its size
uniform float opacity;

out vec3 within;
flat out vec4 ink;

void main() {
    within = shape;
    ink = vec4(colour.rgb, colour.a * opacity);
    gl_Position = vec4((pixel - tile.xy) / tile.zw * 2.0 - 1.0, 0.0, 1.0);
}
