#include "render/post/highlight.h"

#include "scene/globe_view.h"
#include "scene/points.h"

/* Above this exposed value, the glare of a small disc is wide enough to show the pyramid's grid. */
static const double GRID_SHOWS_ABOVE = 60;

/* 1 inside the frame, falling to 0 a third of its height outside, where the lens's hood shades it. */
static double unshaded(const es_projection *projection, es_image_point point, double radius_px) {
    const double outside = hypot(fmax(0, fabs(point.x - projection->axis_x) - projection->width / 2.0),
                                 fmax(0, fabs(point.y - projection->axis_y) - projection->height / 2.0));
    return es_square(1 - es_smoothstep(0, projection->height / 3.0, outside - radius_px));
}

static bool find(const es_scene *scene, int body, const es_exposure *exposure, double ceiling, double blur_px,
                 es_highlight *highlight) {
    const es_projection *projection = &scene->projection;
    const es_scene_body *seen = &scene->bodies[body];
    es_image_point point;
    if (seen == scene->home || !es_scene_project(scene, seen->sight.apparent, &point)) return false;
    const double radius_px = seen->body->radii_m.x / seen->sight.distance_m * projection->y_per_radian;
    const double in_view = unshaded(projection, point, radius_px);
    if (in_view <= 0) return false;

    const es_rgb lux = es_scene_light_at_lens(scene, body);
    const double solid_angle = 1 / es_square(projection->y_per_radian);
    const double area_px = ES_PI * es_square(fmax(radius_px, 0.5));
    const double disc_cd_m2 = es_lux_of_vmag(seen->sight.vmag) / (ES_PI * es_square(radius_px) * solid_angle);
    const es_disc_glare glare =
        seen->resolved && seen->body->kind == ES_STAR
            ? es_look_disc_glare(exposure, disc_cd_m2)
            : (es_disc_glare){.gain = es_body_gain(scene, seen, exposure), .boost = 1};
    const double flux = es_luminance(lux) / solid_angle * exposure->scale * glare.gain;

    /* A large disc has a shape, and a smooth enough glare: its own pixels serve for as long as they can. */
    const double most =
        fmin(GRID_SHOWS_ABOVE * pow(fmax(1, radius_px / projection->height / 0.006), 4), ceiling / 4);
    *highlight = (es_highlight){.body = body,
                                .ray = es_unproject(projection, point.x, point.y),
                                .radius_px = radius_px,
                                .reach_px = radius_px + blur_px + 3,
                                .flux = es_rgb_with_luminance(lux, flux * glare.boost * in_view),
                                .share = flux > 0 ? es_smoothstep(-2, 0, log2(flux / area_px / most)) : 0};
    highlight->share = fmax(highlight->share, glare.least_share);
    return highlight->share > 0;
}

es_highlights es_highlights_of(const es_scene *scene, const es_exposure *exposure, int most, double ceiling,
                               double blur_px) {
    es_highlights found = {0};
    found.count += find(scene, scene->star->index, exposure, ceiling, blur_px, &found.items[0]);
    if (most < 2) return found;
    int brightest = -1;
    for (int body = 0; body < scene->body_count; body++) {
        const es_scene_body *seen = &scene->bodies[body];
        if (seen == scene->star || seen->angular_radius > 0.1) continue;
        if (brightest < 0 || es_luminance(seen->lux) > es_luminance(scene->bodies[brightest].lux))
            brightest = body;
    }
    if (brightest >= 0)
        found.count += find(scene, brightest, exposure, ceiling, blur_px, &found.items[found.count]);
    return found;
}

es_burnt_body es_burnt_body_of(const es_scene *scene, const es_exposure *exposure) {
    es_burnt_body burnt = {0};
    for (const es_scene_body *seen = scene->bodies; seen < scene->bodies + scene->body_count; seen++) {
        if (seen->body->kind == ES_STAR || seen == scene->home || seen->diameter_px < 8) continue;
        const double lit_share = fmax((1 + cos(seen->sight.phase_angle)) / 2, 0.01);
        const double cd_m2 = es_luminance(seen->lux) /
                             (lit_share * ES_PI * es_square(seen->body->radii_m.x / seen->sight.distance_m));
        const double share =
            exposure->wings.share *
            es_smoothstep(1.5, 6, cd_m2 * exposure->scale * es_body_gain(scene, seen, exposure));
        const es_pixel_box box = share > burnt.share ? es_body_bounds(scene, seen) : (es_pixel_box){0};
        if (box.width) burnt = (es_burnt_body){box, share};
    }
    return burnt;
}
