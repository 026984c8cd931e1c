#include "api/lighting.h"

#include <stdlib.h>

#include "api/surround.h"
#include "api/view.h"
#include "base/sized.h"
#include "daylight/fields.h"
#include "earthshine/lighting.h"

struct es_lighting_cache {
    es_surround surround;
    es_texture texture;
    double cd_m2_per_unit;

    /* What the cube was drawn for. */
    bool drawn;
    es_settings settings;
    es_object subject;
    double north_deg, star_seen;
    es_vec3 eye_m;
    unsigned skybox_version;
};

void es_lighting_cache_destroy(es_lighting_cache *cache) {
    if (!cache) return;
    es_surround_release(&cache->surround);
    free(cache);
}

static unsigned skybox_version(const es_settings *settings) {
    const es_skybox_image *images = settings->environment.skybox.images;
    return images ? images[0].version + images[1].version : 0;
}

static es_vec3 eye_of(const es_scene *scene) {
    return scene->anchor->eye_m;
}

/* Twilight fades by a factor of e for each degree, so a low Sun may move far less than a high one. */
static bool light_has_moved(const es_daylight *was, const es_daylight *is) {
    const double sun_deg =
        es_mix(0.5, 0.05, es_smoothstep(12, 0, is->sun.airless_altitude_deg) - is->deep_night);
    return es_angle(was->sun.direction, is->sun.direction) > sun_deg * ES_DEGREE ||
           (is->night > 0 && es_angle(was->moon.direction, is->moon.direction) > 0.5 * ES_DEGREE);
}

static bool is_stale(const es_lighting_cache *cache, const es_observatory *shown, const es_daylight *now) {
    const es_settings *was = &cache->settings, *is = &shown->settings;
    const es_scene *scene = &cache->surround.clear.scene;
    return shown->subject != cache->subject.body || shown->system.id != cache->subject.system ||
           es_environments_differ(&was->environment, &is->environment) || was->quality != is->quality ||
           was->terrain.kind != is->terrain.kind || was->seed != is->seed ||
           was->generator != is->generator || skybox_version(is) != cache->skybox_version ||
           light_has_moved(&cache->surround.daylight, now) ||
           fabs(es_seconds_between(was->time, is->time)) >
               fmin(es_cloud_drift_s(&is->environment.clouds), ES_DAY_S) ||
           fabs(scene->star_seen - cache->star_seen) > 0.03 * cache->star_seen + 1e-5 ||
           es_length(es_sub(eye_of(scene), cache->eye_m)) >
               50 + 0.02 * fabs(scene->eye.height_m - shown->ground_m);
}

/* Half floats are kept to their best range by taking the mean sky as 1. */
static es_status upload(es_lighting_cache *cache, es_gpu *gpu, es_error *error) {
    const es_light_cube *cube = &cache->surround.cube;
    cache->cd_m2_per_unit = fmax(es_luminance(cache->surround.daylight.skylight_lx) / ES_PI, 1e-4);
    const size_t floats = (size_t)4 * ES_CUBE_FACES * cube->side * cube->side;
    for (size_t at = 0; at < floats; at++)
        cache->cd_m2_per_unit = fmax(cache->cd_m2_per_unit, at % 4 < 3 ? cube->level[0][at] / 6e4 : 0);
    es_gpu_begin_frame(gpu);
    es_texture_ensure(gpu, &cache->texture,
                      (es_texture){.kind = ES_TEXTURE_CUBE,
                                   .width = cube->side,
                                   .height = cube->side,
                                   .levels = cube->levels,
                                   .format = ES_RGBA16F});
    for (int level = 0; level < cube->levels; level++) {
        const int side = cube->side >> level;
        es_scale_rgb_floats(cube->level[level], cube->level[level], (size_t)ES_CUBE_FACES * side * side,
                            1 / cache->cd_m2_per_unit);
        es_texture_write(&cache->texture, level, cube->level[level]);
    }
    return es_gpu_finish_frame(gpu, error);
}

static es_status rebuild(es_view *view, int side, double north_deg, es_error *error) {
    es_lighting_cache *cache = view->graphics.lighting;
    const es_observatory *shown = es_view_shown(view);
    cache->drawn = false;
    ES_TRY(es_surround_draw(&cache->surround, &view->graphics, shown, side, north_deg, error));
    ES_TRY(es_light_cube_filter(&cache->surround.cube, error));
    ES_TRY(upload(cache, &view->graphics.gpu, error));
    cache->drawn = true;
    cache->settings = shown->settings;
    cache->subject = es_object_of(shown->system.id, shown->subject);
    cache->north_deg = north_deg;
    cache->skybox_version = skybox_version(&shown->settings);
    cache->star_seen = cache->surround.clear.scene.star_seen;
    cache->eye_m = eye_of(&cache->surround.clear.scene);
    return ES_OK;
}

/* The two lights move on smoothly between cubes. */
static es_status light_now(es_view *view, double north_deg, es_daylight *now, es_error *error) {
    es_surround *surround = &view->graphics.lighting->surround;
    ES_TRY(es_clear_sky_place(&surround->clear, es_view_shown(view), error));
    ES_TRY(es_scene_use_cache(&surround->clear.scene, &view->graphics.cache, error));
    *now = es_direct_light(&surround->clear.scene, north_deg);
    es_daylight_set_sky(now, surround->daylight.skylight_lx, surround->daylight.zenith_cd_m2);
    return ES_OK;
}

es_status es_view_lighting(es_view *view, int side, double north_deg, es_lighting *lighting,
                           es_daylight *daylight, es_error *error) {
    if (!(fabs(north_deg) <= 360))
        return es_fail(error, ES_BAD_INPUT, "north_deg: %g is not accepted; give -360 to 360", north_deg);
    north_deg += es_environment_north_deg(&view->picture.settings.environment);
    ES_TRY(es_graphics_open(&view->graphics, view->picture.settings.display.half_float, error));
    if (!view->graphics.lighting) view->graphics.lighting = calloc(1, sizeof(es_lighting_cache));
    const es_lighting_cache *cache = view->graphics.lighting;
    if (!cache) return es_out_of_memory(error);

    es_daylight now;
    ES_TRY(light_now(view, north_deg, &now, error));
    const bool stale = !cache->drawn || side != cache->surround.cube.side || north_deg != cache->north_deg ||
                       is_stale(cache, es_view_shown(view), &now);
    if (stale) {
        ES_TRY(rebuild(view, side, north_deg, error));
        now = cache->surround.daylight;
    }
    const es_lighting cube = {sizeof cube, cache->texture.id, cache->surround.cube.levels,
                              cache->cd_m2_per_unit, stale};
    es_sized_copy(lighting, &cube, lighting->size, sizeof cube);
    es_sized_copy(daylight, &now, daylight->size, sizeof now);
    return ES_OK;
}
