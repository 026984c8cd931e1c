// Gathers a disc of defocus. With BY_DISTANCE its size follows 1 / distance in alpha; with AIRY it is the
// Airy pattern as far as its second dark ring; with SEEING, Moffat's profile; with WINGS, a Gaussian. Alpha
// says how much of the result replaces the sharp picture.
uniform sampler2D source;
uniform float share, obstruction;
uniform float widest; // radius, in texels
uniform vec3
    defocus; // the radius at infinity; its growth with 1 / distance; 1 if the source has been reduced
out vec4 gathered;

// 2 J1(x) / x from its first two zeros, with a Gaussian for the rest of their product.
float disc_wave(float x2) {
    return (1.0 - x2 / 14.682) * (1.0 - x2 / 49.218) * exp(-0.0366 * x2);
}

float airy(float apart) {
    float x2 = square(min(apart / widest, 1.0) * 7.0156), blocked = square(obstruction);
    return apart > widest ? 0.0 : square(disc_wave(x2) - blocked * disc_wave(blocked * x2));
}

// With an index of 3, out to 1.7 times its width at half the peak, and lowered to end at zero.
float moffat(float apart) {
    float falling = 1.0 / (1.0 + 3.005 * square(apart / widest));
    return max(falling * falling * falling - 0.01557, 0.0);
}

float radius_at(float nearness) {
    return clamp(abs(defocus.x + defocus.y * nearness), 0.5, widest);
}

void main() {
    ivec2 here = ivec2(gl_FragCoord.xy), last = textureSize(source, 0) - 1;
    float nearness = texelFetch(source, here, 0).a, own_radius = radius_at(nearness);
    vec4 sum = vec4(0.0);
    float total = 0.0;
    int reach = int(widest + 0.5);
    for (int y = -reach; y <= reach; y++) {
        int across = int(sqrt(max(square(widest + 0.5) - float(y * y), 0.0)));
        for (int x = -across; x <= across; x++) {
            vec4 other = texelFetch(source, clamp(here + ivec2(x, y), ivec2(0), last), 0);
            float apart = length(vec2(x, y)), radius = widest;
#if defined(AIRY)
            float weight = airy(apart);
#elif defined(SEEING)
            float weight = moffat(apart);
#elif defined(WINGS)
            float weight = exp(-0.36 * apart * apart);
#elif defined(BY_DISTANCE)
            // What lies behind cannot spread over something sharper in front of it.
            radius = other.a < nearness ? min(radius_at(other.a), own_radius) : radius_at(other.a);
            float weight = saturate(radius + 0.5 - apart) / (square(radius) + 0.07);
#else
            float weight = saturate(radius + 0.5 - apart);
#endif
            sum += weight * vec4(other.rgb, radius);
            total += weight;
        }
    }
    sum /= total;
    gathered = vec4(sum.rgb, defocus.z > 0.0 ? smoothstep(0.5, 1.2, sum.a) : share);
}
