// The sky about the star, in its radii, and the body that is passing over it.
uniform mat3 camera_to_disc;
uniform vec4 eclipser;          // its centre and radius, and a pixel's width
uniform sampler2D limb_profile; // render/passes/corona/limb.h

vec2 disc_place(vec3 camera_ray) {
    vec3 place = camera_to_disc * camera_ray;
    return place.xy / max(place.z, 1e-12);
}

// The share of one of `per_side` squared samples of a pixel that it leaves in sight.
float uneclipsed(vec2 place, int per_side) {
    vec2 outward = place - eclipser.xy;
    float radius = eclipser.z;
#ifdef LIMB_PROFILE
    radius *= 1.0 + textureLod(limb_profile, vec2(0.5 + atan(outward.y, outward.x) / (2.0 * PI), 0.5), 0.0).r;
#endif
    return saturate(0.5 + (length(outward) - radius) * float(per_side) / eclipser.w);
}
