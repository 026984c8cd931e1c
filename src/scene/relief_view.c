#include "scene/relief_view.h"

#include <limits.h>

#include "astro/body_class.h"
#include "base/random.h"
#include "scene/reflectance.h"

static const struct {
    int capacity, stride;
    double cell_px;
    int samples_across, samples_up; /* ground seen at a slant needs more of them upward */
    double light_step;              /* shadows are cast again when the light has moved this far */
} BY_QUALITY[] = {[ES_QUALITY_LOW] = {400, 8, 8, 1, 1, 0.004},
                  [ES_QUALITY_MEDIUM] = {500, 4, 6, 1, 2, 0.002},
                  [ES_QUALITY_HIGH] = {1550, 2, 2.9, 2, 4, 0.0005}};

/* While the clock races, the live view casts its shadows a few times a second and keeps its frame rate. */
enum { RESHADED_A_FRAME = 32 };

void es_relief_shape_cache(es_patch_cache *cache, es_quality quality, int most) {
    es_patch_cache_shape(cache, BY_QUALITY[quality].capacity, most, BY_QUALITY[quality].stride);
}

/* The pose's settings, less the pin for any body but its anchor. */
static es_terrain_settings terrain_settings(const es_scene *scene, const es_scene_body *body) {
    es_terrain_settings settings = scene->pose.terrain;
    if (body != scene->home) settings.pinned = settings.sited = false, settings.floor_m = 0;
    return settings;
}

/* Relief begins to show at a pixel or two. A world with no map has all its colours in its terrain. */
static double fade_of(const es_scene *scene, const es_scene_body *seen, double relief_m) {
    const es_body *body = seen->body;
    const double above_m =
        seen == scene->home ? scene->eye.height_m : seen->sight.distance_m - body->radii_m.z;
    if (es_has_deck(body) && (seen != scene->home || (scene->in_air && above_m > scene->air.top_m))) return 0;
    const double per_m = scene->projection.y_per_radian / fmax(above_m, 1);
    const double by_size = es_smoothstep(5, 12, body->radii_m.x * per_m);
    const double by_height = es_smoothstep(1.5, 3, relief_m * per_m),
                 close = es_smoothstep(4 * relief_m, 2 * relief_m, above_m);
    return fmax(close, body->projected ? by_size : fmin(by_size, by_height));
}

static es_vec3 rounded(es_vec3 vector, double step) {
    return (es_vec3){step * round(vector.x / step) + 0.0, step * round(vector.y / step) + 0.0,
                     step * round(vector.z / step) + 0.0};
}

static bool reaches_view(const es_scene *scene, const es_scene_body *seen, const es_light *light,
                         double relief_m) {
    const double radius_m = seen->body->radii_m.x;
    const double horizon = acos(radius_m / (radius_m + fmax(scene->eye.height_m, 0))) +
                           2 * acos(radius_m / (radius_m + 0.5 * relief_m));
    return es_luminance(light->lux) > 0 && es_angle(light->direction, seen->eye_m) < ES_PI / 2 + horizon;
}

static void choose_light(es_relief_view *view, const es_scene *scene, const es_scene_body *seen,
                         double relief_m) {
    const bool by_day = view->from_afar || reaches_view(scene, seen, &seen->star, relief_m);
    view->shadows = by_day                                                  ? ES_SHADOWS_OF_STAR
                    : reaches_view(scene, seen, &seen->neighbour, relief_m) ? ES_SHADOWS_OF_NEIGHBOUR
                                                                            : ES_NO_SHADOWS;
    const es_light *light = by_day ? &seen->star : &seen->neighbour;
    es_shadow_light *cast = &view->ground.light;
    *cast = (es_shadow_light){.direction = {0, 0, 1}, .angular_radius = 1e-3};
    if (view->shadows != ES_NO_SHADOWS) {
        cast->direction = es_unit(rounded(light->direction, BY_QUALITY[scene->quality].light_step));
        cast->angular_radius = exp2(round(4 * log2(es_clamp(light->angular_radius, 1e-3, 0.1))) / 4);
    }
    cast->key = es_hash_bytes(0, cast, sizeof *cast) | 1;
}

/* Rounded far below what shows, so that a camera fixed to the ground has the same view at every instant. */
static void place_camera(es_relief_view *view, const es_scene *scene, const es_scene_body *seen,
                         const es_globe_view *globe) {
    const es_mat3 body_to_globe =
        es_scaling(es_div((es_vec3){globe->radii_m.x, globe->radii_m.x, globe->radii_m.x}, globe->radii_m));
    es_mat3 to_camera =
        es_compose(es_inverse(globe->camera_to_view), es_compose(globe->globe_to_view, body_to_globe));
    view->ground.eye_m = seen->eye_m;
    if (!view->from_afar) {
        view->ground.eye_m = rounded(seen->eye_m, 0x1p-16);
        for (int row = 0; row < 3; row++) to_camera.row[row] = rounded(to_camera.row[row], 0x1p-28);
    }
    view->ground.body_to_camera = to_camera;
    view->ground.projection = es_projection_whole(scene->projection);
    view->radii_m = globe->radii_m;
    view->eye_excess = (globe->distance - 1) * (globe->distance + 1);
}

static void choose_detail(es_relief_view *view, const es_scene *scene, const es_scene_body *seen) {
    const es_projection *whole = &view->ground.projection;
    /* From high up the ground is seen square on, and few levels are in view. */
    const double aloft = es_smoothstep(
        log(1e-3), log(0.1), log(fmax(seen->sight.distance_m / es_mean_radius(seen->body) - 1, 1e-9)));
    view->ground.cell_px = BY_QUALITY[scene->quality].cell_px * es_mix(1, 0.6, aloft) * scene->resolution;
    view->budget_share =
        view->from_afar && scene->home && seen->diameter_px < whole->height / 3.0 ? 0.12 : 0.85;
    const bool small = seen->diameter_px<200, huge = (double)whole->width * whole->height> 1.2e7;
    view->samples_across = small ? 4 : huge ? 1 : BY_QUALITY[scene->quality].samples_across;
    view->samples_up = small ? 4 : huge ? 2 : BY_QUALITY[scene->quality].samples_up;
    if (view->from_afar && view->samples_across == 1) view->samples_across = 2;
}

es_status es_relief_view_of(es_relief_view *view, const es_scene *scene, const es_scene_body *body,
                            const es_globe_view *globe, es_error *error) {
    const es_terrain_settings settings = terrain_settings(scene, body);
    const double relief_m = es_terrain_relief_m(body->body, &settings);
    view->fade = relief_m > 0 ? fade_of(scene, body, relief_m) : 0;
    if (view->fade == 0) return ES_OK;
    const es_status status =
        es_terrain_open(&view->terrain, scene->pose.observer.system, body->index, &settings, error);
    if (view->terrain.smooth) {
        view->fade = 0;
        return status;
    }
    view->from_afar = body != scene->home;
    view->ground.allowance = INT_MAX;
    view->ground.most_reshaded = scene->still ? INT_MAX : RESHADED_A_FRAME;
    place_camera(view, scene, body, globe);
    choose_light(view, scene, body, relief_m);
    choose_detail(view, scene, body);
    return ES_OK;
}
