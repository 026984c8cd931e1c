#include "daylight/clear_sky.h"

#include <stdlib.h>

#include "astro/world.h"
#include "atmosphere/eclipse.h"
#include "atmosphere/radiance.h"
#include "daylight/phase.h"
#include "scene/scene_air.h"

enum { LIGHTS = 2 };

es_status es_clear_sky_place(es_clear_sky *sky, const es_observatory *observatory, es_error *error) {
    const es_pose pose = es_observatory_pose(observatory, observatory->settings.time);
    const es_projection sphere = es_projection_of(ES_EQUIRECT, 4096, 2048, 1);
    sky->environment = observatory->settings.environment;
    sky->environment.sun.disc = sky->environment.moon.disc = true;
    return es_scene_build(&sky->scene, &pose, &sphere, &sky->environment, ES_QUALITY_HIGH, error);
}

static es_status light_towns(es_clear_sky *sky, const es_world *world, es_error *error) {
    es_town_eye eye;
    sky->towns_share = es_scene_towns(&sky->scene, &eye);
    if (sky->towns_share == 0) return ES_OK;
    if (!sky->towns) sky->towns = calloc(1, sizeof *sky->towns);
    if (!sky->towns) return es_out_of_memory(error);
    return es_skyglow_update(sky->towns, es_world_pack(world), &sky->scene.air.medium, eye, false, error);
}

es_status es_clear_sky_update(es_clear_sky *sky, const es_observatory *observatory, es_error *error) {
    ES_TRY(es_clear_sky_place(sky, observatory, error));
    sky->environment.skybox.source = ES_SOURCE_ATMOSPHERE;
    const es_air *air = &sky->scene.air;
    if (!sky->scene.in_air) return ES_OK;
    ES_TRY(light_towns(sky, observatory->system.world, error));
    if (sky->tables && (es_air_same(&sky->tables->air, air) || es_air_tables_adopt(sky->tables, air)))
        return ES_OK;
    free(sky->tables);
    sky->tables = es_air_tables_create(air);
    return sky->tables ? ES_OK : es_out_of_memory(error);
}

void es_clear_sky_release(es_clear_sky *sky) {
    free(sky->tables);
    free(sky->towns);
    sky->tables = NULL;
    sky->towns = NULL;
    es_scene_release(&sky->scene);
}

es_mat3 es_host_axes(double north_deg) {
    const double c = cos(north_deg * ES_DEGREE), s = sin(north_deg * ES_DEGREE);
    return (es_mat3){{{-c, s, 0}, {0, 0, 1}, {s, c, 0}}};
}

static bool is_below_horizon(const es_scene *scene, es_vec3 direction) {
    return direction.z < fmin(0, sin(es_scene_lowest_sky(scene)) + 2 / scene->projection.y_per_radian);
}

es_rgb es_clear_sky_transmittance(const es_clear_sky *sky, es_vec3 direction) {
    const es_scene *scene = &sky->scene;
    if (is_below_horizon(scene, direction)) return es_grey(0);
    return scene->in_air ? es_air_transmittance(&scene->air, scene->eye.height_m, direction.z) : es_grey(1);
}

/* The star and the moon as they light the air. In an eclipse all the air is lit as the eye is. */
static es_light light_on_air(const es_scene *scene, int index) {
    const es_scene_body *home = scene->home;
    es_light light = index ? home->neighbour : home->star;
    light.direction =
        es_apply(scene->pose.observer.icrf_to_horizon, es_unapply(home->icrf_to_body, light.direction));
    if (index == 0 && scene->eclipser) {
        const double leak =
            es_shadow_leak(&scene->air.medium, scene->eclipser->sight.distance_m, light.angular_radius);
        light.lux = es_rgb_scale(light.lux, es_mix(scene->star_seen, 1, leak));
    }
    return light;
}

/* The table of level light is coarse in twilight, so there the sky is summed: on one side of the light. */
static es_rgb level_share(const es_air_tables *tables, double height_m, const es_light *light) {
    enum { RINGS = 10, SECTORS = 5 };
    const double up = light->direction.z,
                 summed = es_smoothstep(0.1, 0.03, up) * es_smoothstep(-0.35, -0.3, up);
    const es_rgb tabled = es_tabled_level(tables, height_m, es_sun_column(tables, up));
    if (summed == 0) return tabled;
    es_spectrum sum = {0};
    for (int ring = 0; ring < RINGS; ring++) {
        const double u = (ring + 0.5) / RINGS, altitude = u * u * ES_PI / 2;
        for (int sector = 0; sector < SECTORS; sector++) {
            const es_vec3 ray = es_direction((sector + 0.5) * ES_PI / SECTORS, altitude);
            const double between = ray.x * sqrt(1 - up * up) + ray.z * up;
            es_spectrum_gain(&sum,
                             es_light_scattered(tables, height_m, ray.z, up, between, light->angular_radius),
                             ray.z * cos(altitude) * u * ES_PI / RINGS * ES_TAU / SECTORS);
        }
    }
    return es_rgb_mix(tabled, es_spectrum_rgb(sum), summed);
}

static es_rgb skylight_of(const es_clear_sky *sky) {
    const es_scene *scene = &sky->scene;
    if (!scene->in_air) return es_grey(ES_PI * ES_SPACE_CD_M2);
    const double height_m = scene->eye.height_m;
    es_rgb sum = es_tabled_level(sky->tables, height_m, ES_NIGHT_COLUMN);
    if (sky->towns_share > 0)
        sum = es_rgb_add(sum, es_rgb_scale(sky->towns->dome.level_lux, sky->towns_share));
    for (int index = 0; index < LIGHTS; index++) {
        const es_light light = light_on_air(scene, index);
        sum = es_rgb_add(sum, es_rgb_mul(light.lux, level_share(sky->tables, height_m, &light)));
    }
    return es_rgb_scale(sum, scene->air.brightness);
}

/* What the air adds along a ray. */
static es_rgb glow_along(const es_clear_sky *sky, es_vec3 ray) {
    const es_scene *scene = &sky->scene;
    const es_air *air = &scene->air;
    const double height_m = scene->eye.height_m;
    es_rgb sum = es_spectrum_rgb(es_night_scattered(sky->tables, height_m, ray.z));
    if (sky->towns_share > 0)
        sum = es_rgb_add(sum, es_rgb_scale(es_town_dome_radiance(&sky->towns->dome, ray), sky->towns_share));
    for (int index = 0; index < LIGHTS; index++) {
        const es_light light = light_on_air(scene, index);
        const es_spectrum share = es_light_scattered(sky->tables, height_m, ray.z, light.direction.z,
                                                     es_dot(ray, light.direction), light.angular_radius);
        sum = es_rgb_add(sum, es_rgb_mul(light.lux, es_spectrum_rgb(share)));
    }
    const es_spectrum through = es_through(&air->medium, es_columns_along(&air->medium, height_m, ray.z));
    const es_rgb airglow = es_spectrum_rgb(es_airglow_along(air, height_m, ray.z, through));
    return es_rgb_add(es_rgb_scale(sum, air->brightness), es_rgb_scale(airglow, air->airglow_cd_m2));
}

static es_sky_light light_of(const es_scene *scene, int index, es_mat3 to_host) {
    const es_scene_body *body = &scene->bodies[index];
    const es_observer *observer = &scene->pose.observer;
    const es_vec3 seen = es_scene_bend(scene, body->sight.apparent);
    const es_horizontal place = es_horizontal_of(observer, seen);
    const double airless = es_horizontal_of(observer, body->sight.apparent).altitude;
    const double radius = asin(fmin(1, body->body->radii_m.x / body->sight.distance_m));
    /* Refraction flattens a low disc and keeps its radiance, so less light comes from it. */
    const double height_m = scene->eye.height_m, step = 1e-4;
    const double flattened = scene->in_air ? 1 + (es_air_lift(&scene->air, height_m, airless + step) -
                                                  es_air_lift(&scene->air, height_m, airless)) /
                                                     step
                                           : 1;
    const es_rgb tint = body == scene->star ? es_grey(1) : scene->environment->moon.tint;
    const es_rgb lux =
        es_rgb_scale(es_rgb_mul(es_scene_light_at_lens(scene, index), tint), fmin(1, flattened));
    const double above = es_luminance(es_rgb_mul(body->lux, tint));
    return (es_sky_light){.direction = es_apply(to_host, es_apply(observer->icrf_to_horizon, seen)),
                          .azimuth_deg = place.azimuth / ES_DEGREE,
                          .altitude_deg = place.altitude / ES_DEGREE,
                          .airless_altitude_deg = airless / ES_DEGREE,
                          .angular_radius_deg = radius / ES_DEGREE,
                          .colour = es_rgb_scale(lux, above > 0 ? 1 / above : 0),
                          .lux_above_air = above,
                          .lux = es_luminance(lux)};
}

static es_rgb on_level_ground(const es_sky_light *light) {
    return es_rgb_scale(light->colour, light->lux_above_air * fmax(0, light->direction.y));
}

/* Plain ground of the air's own albedo, lit as the eye's place is. */
static es_rgb ground_radiance(const es_clear_sky *sky, es_vec3 direction) {
    const es_scene *scene = &sky->scene;
    const es_daylight light = es_clear_sky_daylight(sky, 0);
    const es_rgb lux =
        es_rgb_add(light.skylight_lx, es_rgb_add(on_level_ground(&light.sun), on_level_ground(&light.moon)));
    if (!scene->in_air) return es_rgb_scale(lux, scene->home->body->geometric_albedo / ES_PI);
    const es_medium *medium = &scene->air.medium;
    const es_rgb leaving = es_rgb_scale(es_rgb_mul(lux, es_spectrum_rgb(medium->ground_albedo)), 1 / ES_PI);
    const double ground_m = es_scene_ground_height_m(scene);
    const double span_m = (scene->eye.height_m - ground_m) / -direction.z;
    es_columns columns = es_density(medium, (scene->eye.height_m + ground_m) / 2);
    for (int kind = 0; kind < ES_CONSTITUENTS; kind++) columns.of[kind] *= span_m;
    const double clear = es_luminance(es_spectrum_rgb(es_through(medium, columns)));
    const es_vec3 level = es_unit((es_vec3){direction.x, direction.y + 1e-9, 0});
    return es_rgb_mix(glow_along(sky, level), leaving, clear);
}

static es_rgb sky_radiance(const es_clear_sky *sky, es_vec3 direction) {
    const es_rgb space = es_rgb_scale(es_clear_sky_transmittance(sky, direction), ES_SPACE_CD_M2);
    return sky->scene.in_air ? es_rgb_add(space, glow_along(sky, direction)) : space;
}

es_rgb es_clear_sky_radiance(const es_clear_sky *sky, es_vec3 direction) {
    return is_below_horizon(&sky->scene, direction) ? ground_radiance(sky, direction)
                                                    : sky_radiance(sky, direction);
}

void es_daylight_set_sky(es_daylight *daylight, es_rgb skylight_lx, double zenith_cd_m2) {
    const es_rgb direct = es_rgb_add(on_level_ground(&daylight->sun), on_level_ground(&daylight->moon));
    daylight->skylight_lx = skylight_lx;
    daylight->illuminance_lx = es_luminance(es_rgb_add(skylight_lx, direct));
    daylight->zenith_cd_m2 = zenith_cd_m2;
}

es_daylight es_direct_light(const es_scene *scene, double north_deg) {
    const es_mat3 to_host = es_host_axes(north_deg);
    const int moon = scene->anchor->neighbour_body;
    es_daylight daylight = {
        .size = sizeof daylight, .sun = light_of(scene, scene->star->index, to_host), .moon.direction.y = -1};
    if (moon) {
        daylight.moon = light_of(scene, moon, to_host);
        daylight.moon_lit = (1 + cos(scene->bodies[moon].sight.phase_angle)) / 2;
    }
    es_day_factors(es_sun_course_of(&scene->pose.observer), &daylight);
    return daylight;
}

es_daylight es_clear_sky_daylight(const es_clear_sky *sky, double north_deg) {
    es_daylight daylight = es_direct_light(&sky->scene, north_deg);
    es_daylight_set_sky(&daylight, skylight_of(sky), es_luminance(sky_radiance(sky, (es_vec3){0, 0, 1})));
    return daylight;
}
