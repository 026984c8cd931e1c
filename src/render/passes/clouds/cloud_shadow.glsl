// What the volumetric clouds do to the light under them. CLOUD_VOLUME is set while the body being drawn has
// them. Points are in globe space.
#include "air.glsl"

#ifdef SUBJECT_AIR
// Lux on level ground from the leading light's beam, were there no clouds.
vec3 level_beam(vec3 point, vec3 star, vec3 neighbour) {
    vec3 up = normalize(point);
    return star * max(dot(up, star_in_globe), 0.0) + neighbour * max(dot(up, neighbour_in_globe), 0.0);
}
#endif

#ifdef SHEETS
uniform vec2 sheet_shares; // es_sheet_shares, for what is under them
#endif

// What cirrus and the middle layer do to the two beams and the skylight, on the mean.
void under_sheets(vec3 point, inout vec3 star, inout vec3 neighbour, inout vec3 sky) {
#ifdef SHEETS
    sky = sky * (sheet_shares.x + sheet_shares.y) + level_beam(point, star, neighbour) * sheet_shares.y;
    star *= sheet_shares.x;
    neighbour *= sheet_shares.x;
#endif
}

#ifdef CLOUD_VOLUME
#include "cloud_field.glsl"

uniform vec4 cloud_light;  // unit in the field, toward the leading light; a voxel's optical depth that way
uniform vec4 cloud_shares; // es_cloud_shares; 1 if the star leads, 0 if the brightest neighbour does

// A low light's shadows are longer than the volume holds, so near the eye they follow what the eye sees of
// it: that share of it, and how far to trust that. Last, the lux that towns throw on the clouds overhead.
uniform vec3 cloud_sightline;

// Water absorbs a little red on a long way through a cloud.
const vec3 DIFFUSED_TINT = vec3(0.9, 0.94, 1.0);

float cloud_level_of(float height_m) {
    return cloud_eye.z + (height_m - cloud_layer.y) / cloud_voxel_m.z;
}

// 1 under the clouds and 0 over most of them.
float under_clouds(float height_m) {
    return ease(0.5 * CLOUD_SIZE.z, 0.0, cloud_level_of(height_m)) * cloud_layer.w;
}

// Lux on level ground from the towns' light that the clouds send back.
vec3 towns_returned() {
    const vec3 LAMPS_TIMES_ALBEDO = vec3(1.5, 0.92, 0.38) * 0.5;
    return LAMPS_TIMES_ALBEDO * (cloud_sightline.z * (1.0 - cloud_shares.z * cloud_shares.x));
}

// The share of the way from the eye to that height that lies under the clouds.
float under_share(float height_m) {
    vec2 levels = vec2(cloud_eye.z, cloud_level_of(height_m));
    return saturate((0.25 * CLOUD_SIZE.z - min(levels.x, levels.y)) / (abs(levels.x - levels.y) + 1.0)) *
           cloud_layer.w;
}

float beam_past_heaps(vec3 point, float height_m, float frayed) {
    vec3 place = vec3(cloud_eye.xy + (globe_to_cloud * point).xy * cloud_layer.x / cloud_voxel_m.xy,
                      cloud_level_of(height_m));
    float off_sightline = length(cross(place - cloud_eye, cloud_light.xyz));
    // Up to the base, along a ray that the ground curves away from.
    float climb = max(0.5 - place.z, 0.0),
          curve = square(cloud_voxel_m.x) / (2.0 * cloud_layer.x * cloud_voxel_m.z);
    float reach = 2.0 * climb / (cloud_light.z + sqrt(square(cloud_light.z) + 4.0 * curve * climb) + 1e-6);
    place += vec3(cloud_light.xy * reach, climb);
#ifdef CLOUD_FINE
    // The volume is smooth, so the detail frays the shadow's edge as it does the cloud's.
    vec4 coarse = textureLod(cloud_detail, place / COARSE_DETAIL + cloud_coarse, 0.0) - 0.5;
    place.xy += frayed * coarse.gb;
#endif
    float path = max(voxel_at(place).to_light - 0.1, 0.0); // less what the volume's blur has spread
    float open = mix(1.0, exp(-path * cloud_light.w), cloud_layer.w * saturate(CLOUD_SIZE.z - place.z));
    return mix(open, cloud_sightline.x, cloud_sightline.y * ease(4.0, 1.0, off_sightline));
}
#endif

// The share of starlight_at and neighbour_light_at that the heaps let by.
float cloud_shadow(vec3 point, float height_m) {
#ifdef CLOUD_VOLUME
    return beam_past_heaps(point, height_m, 2.5);
#else
    return 1.0;
#endif
}

// skylight_at under the clouds, from it and the two beams as they would be without them.
vec3 cloudy_skylight(vec3 point, float height_m, vec3 sky, vec3 star, vec3 neighbour) {
#ifdef CLOUD_VOLUME
    return mix(sky,
               sky * cloud_shares.z + level_beam(point, star, neighbour) * DIFFUSED_TINT * cloud_shares.y +
                   towns_returned(),
               under_clouds(height_m));
#else
    return sky;
#endif
}

// The sky's radiance as water mirrors it, from the clear sky's and from cloudy_skylight.
vec3 cloudy_reflection(vec3 clear, float height_m, vec3 skylight) {
#ifdef CLOUD_VOLUME
    return mix(clear, skylight / PI, (1.0 - cloud_shares.x) * under_clouds(height_m));
#else
    return clear;
#endif
}

// air_before a point: where it lies under the clouds it loses the beam, and gains their light.
Veil cloudy_air(Veil air, vec3 point, float height_m) {
#ifdef CLOUD_VOLUME
    vec3 gained = level_beam(point, starlight_at(point, height_m), neighbour_light_at(point, height_m)) *
                      DIFFUSED_TINT * cloud_shares.y +
                  skylight_at(point, height_m) * cloud_shares.z * (1.0 - cloud_shares.x) + towns_returned();
    air.glow = mix(air.glow, air.glow * cloud_shares.x + (1.0 - air.through) * gained * (0.6 / PI),
                   under_share(height_m));
#endif
    return air;
}
