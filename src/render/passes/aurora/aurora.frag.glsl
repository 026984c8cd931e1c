// Curtains that hang along the magnetic field. Each is a level of one folded function of place, so a step of
// the march finds the one that it crosses however thin that is. Lengths are in kilometres, on the oval's
// axes.
#include "air.glsl"
#include "look.glsl"
#include "noise.glsl"
#include "projection.glsl"

uniform mat3 camera_to_oval;
uniform vec4 aurora_eye; // its vertical and its height
uniform vec4 oval;       // atmosphere/aurora.h: its two colatitudes, its width and its luminance
uniform vec4 aurora_sun; // its direction, and the minute of the day

out vec4 colour;

const float EARTH = 6371.0, FOOT = 92.0, TOP = 340.0, SPACING = 170.0, THICKNESS = 0.022;

struct Place {
    vec2 foot; // of its field line, from the pole
    float height;
    float across; // curtains lie at whole numbers
    float strength;
};

Place place_of(vec3 point) {
    float radius = length(point), height = radius - EARTH, minute = aurora_sun.w;
    // A dipole's line keeps radius / sine^2 of its colatitude.
    vec2 foot = point.xy / radius * sqrt((EARTH + 100.0) / radius);
    float sine = max(length(foot), 1e-3), night = 0.5 + 0.5 * foot.x / sine;
    float inside = (mix(oval.y, oval.x, night) - asin(min(sine, 1.0))) / oval.z;
    foot *= EARTH;
    vec4 folds = sloped_noise(cell_at(vec3(foot / 330.0, 0.1 * minute)));
    float curls = noise_at(vec3(foot / 75.0 + 0.8 * folds.xy, 0.7 * minute + 50.0));
    return Place(foot, height, inside * oval.z * EARTH / SPACING + 1.7 * folds.w + 0.42 * curls,
                 ease(0.0, 0.15, inside) * ease(1.0, 0.55, inside) * (0.25 + 0.75 * night * night));
}

// The luminance and colour of a curtain by height: nitrogen's pink hem, oxygen's green, and its red above.
vec3 emission(float height, float tall) {
    float over = height - 103.0, green = ease(-6.0, 3.0, over) * exp(-max(over, 0.0) / tall);
    return vec3(0.16, 1.33, 0.26) * green + vec3(0.12, 0.02, 0.1) * exp(-square((over + 3.0) / 4.0)) +
           vec3(0.085, 0.002, 0.022) * exp(-square((height - 225.0) / 62.0));
}

// The integral of a bell of that thickness round each whole number.
float curtains_passed(float across) {
    float nearest = floor(across + 0.5), off = (across - nearest) / THICKNESS;
    return nearest + 0.5 * off * inversesqrt(1.0 + off * off) * 1.001;
}

vec3 light_between(Place from, Place to, float span) {
    float change = to.across - from.across, nearest = floor(0.5 * (from.across + to.across) + 0.5);
    change += change < 0.0 ? -1e-4 : 1e-4;
    float share = saturate((nearest - from.across) / change);
    // In thicknesses: 1 for a ray that crosses one curtain square on.
    float path =
        (curtains_passed(from.across + change) - curtains_passed(from.across)) / change * span / SPACING;
    vec2 foot = mix(from.foot, to.foot, share);
    float own = 37.0 * nearest + aurora_sun.w,
          sharp = saturate(2.0 * abs(change) * SPACING / (span + 1e-3) + 0.1);
    float bright = noise_at(vec3(foot / 260.0, 0.2 * own));
    float rays = sharp * saturate(0.55 + 2.0 * noise_at(vec3(foot / 90.0, 0.5 * own + 9.0))) *
                 (noise_at(vec3(foot / 13.0, 2.0 * own)) + 0.7 * noise_at(vec3(foot / 3.5, 5.0 * own)));
    float strength = mix(from.strength, to.strength, share);
    return strength * (emission(mix(from.height, to.height, share), 30.0 * exp(1.3 * rays + bright)) *
                           (2.4 * path * exp(4.0 * bright + 1.3 * rays)) +
                       emission(0.5 * (from.height + to.height), 35.0) * (0.0012 * span));
}

void main() {
    vec3 camera_ray = pixel_ray(gl_FragCoord.xy), ray = camera_to_oval * camera_ray;
    float radius = EARTH + aurora_eye.w, along = -radius * dot(ray, aurora_eye.xyz);
    float low = radius * radius - along * along;
    vec2 chords = sqrt(max(vec2(square(EARTH + FOOT), square(EARTH + TOP)) - low, 0.0));
    bool under = aurora_eye.w < FOOT;
    float first = under ? along + chords.x : max(along - chords.y, 0.0);
    float last = under || chords.x == 0.0 || along < 0.0 ? along + chords.y : along - chords.x;
    vec3 light = vec3(0.0), eye = aurora_eye.xyz * radius;
    float dither =
        fract(dot(mod(floor(gl_FragCoord.xy - projection.xy), 1024.0), vec2(0.7548777, 0.5698403)));
    Place from = place_of(eye + ray * first);
    for (int index = 1 + unknown_zero; index <= STEPS && last > first; index++) {
        // Steps are shortest at the foot, where the light changes most.
        vec2 shares = clamp((vec2(index - 1, index) - dither) / float(STEPS - 1), 0.0, 1.0);
        shares = under            ? shares * (0.3 + 0.7 * shares)
                 : chords.x > 0.0 ? shares * (1.7 - 0.7 * shares)
                                  : shares;
        Place to = place_of(eye + ray * mix(first, last, shares.y));
        light += light_between(from, to, (last - first) * (shares.y - shares.x));
        from = to;
    }
    Veil air = air_ahead(camera_ray);
    light *= oval.w * (under ? air.through : vec3(1.0));
    // A composite lifts it as it does the Milky Way, but not before sunlit ground.
    float dark = ease(0.0, -0.15, dot(normalize(eye + ray * min(last, max(along, first))), aurora_sun.xyz));
    colour = vec4(
        max(expose_surface(light), 0.25 * dark * expose_diffuse(light, under ? air.glow : vec3(0.0))), 0.0);
}
