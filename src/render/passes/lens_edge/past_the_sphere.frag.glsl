// A fisheye's image ends at the point straight behind it. Blended, this blacks out what lies past that.
#include "projection.glsl"

out vec4 colour;

void main() {
    float past_px =
        (length(undistorted((gl_FragCoord.xy - projection.xy) * projection.zw)) - PI) / projection.w;
    colour = vec4(0.0, 0.0, 0.0, saturate(past_px + 0.5));
}
