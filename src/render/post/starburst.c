#include "render/post/starburst.h"

#include "render/passes/drawing.h"

/* Far from a source, an aperture leaves 2 lambda N / (pi^2 r) of its light beyond r, and a polygon puts all
 * of that in lines at right angles to its edges. This is that numerator over the Airy diameter. */
static const double FAR_LIGHT = 2 / (ES_PI * ES_PI * 2.43934);
static const double UNSEEN_EXPOSED = 0.001, SHORTEST_PX = 8;

static const es_item_layout BURST = {sizeof(es_starburst),
                                     {{4, offsetof(es_starburst, x)}, {3, offsetof(es_starburst, flux)}}};

void es_starbursts_begin(es_starbursts *bursts, const es_lens *lens, int blades, int height) {
    bursts->count = 0;
    const int edges = lens->optics.vanes ? lens->optics.vanes : blades < 3 ? 0 : blades;
    bursts->spikes = edges % 2 ? 2 * edges : edges; /* opposite edges share a pair */
    bursts->airy_px = es_lens_airy_px(lens, height);
    bursts->longest_px = height;
}

static void add(es_starbursts *bursts, double x, double y, double disc_px, es_rgb flux) {
    /* The spikes of a wide disc overlap into a plain glow. */
    if (disc_px > 0.04 * bursts->longest_px) return;
    flux = es_rgb_scale(flux, 1 - es_smoothstep(0.02, 0.04, disc_px / bursts->longest_px));
    const double radius_px = hypot(hypot(disc_px, 1.2), 0.35 * bursts->airy_px);
    const double at_one_px =
        es_luminance(flux) * FAR_LIGHT * bursts->airy_px / bursts->spikes / (1.25 * radius_px);
    const double length_px = fmin(sqrt(at_one_px / UNSEEN_EXPOSED), bursts->longest_px);
    if (length_px < fmax(SHORTEST_PX, 3 * radius_px)) return;
    bursts->items[bursts->count++] = (es_starburst){(float)x,
                                                    (float)y,
                                                    (float)radius_px,
                                                    (float)length_px,
                                                    {(float)flux.r, (float)flux.g, (float)flux.b}};
}

/* The least of a rising series of levels that few enough points reach. */
static double bright_threshold(const es_points *points) {
    for (int step = 0;; step++) {
        const double threshold = 4 * pow(1.5, step);
        int count = 0;
        for (int index = points->faint_count; index < points->count; index++)
            count += es_point_luminance(&points->items[index]) > threshold;
        if (count <= ES_MOST_BRIGHT_POINTS) return threshold;
    }
}

/* Its exposed light, past whatever stands before it and through the air. */
static es_rgb flux_at_lens(const es_point *point, const es_scene *scene) {
    const es_vec3 seen =
        es_unapply(scene->pose.icrf_to_camera, (es_vec3){point->ray[0], point->ray[1], point->ray[2]});
    const double distance_m = point->body < 0 ? INFINITY : scene->bodies[point->body].sight.distance_m;
    return es_rgb_mul((es_rgb){point->light[0], point->light[1], point->light[2]},
                      es_scene_share_at_lens(scene, seen, 1 / scene->projection.y_per_radian, distance_m));
}

void es_starbursts_gather(es_starbursts *bursts, const es_highlights *highlights, const es_points *points,
                          const es_scene *drawn, const es_projection *whole) {
    if (!bursts->spikes) return;
    for (int index = 0; index < highlights->count; index++) {
        const es_highlight *highlight = &highlights->items[index];
        es_image_point point;
        if (es_project(whole, highlight->ray, &point))
            add(bursts, point.x, point.y, highlight->radius_px,
                es_rgb_scale(highlight->flux, highlight->share));
    }
    if (es_skybox_is_shown(&drawn->environment->skybox)) return;
    const double threshold = bright_threshold(points);
    const double enlarged = whole->y_per_radian / drawn->projection.y_per_radian;
    for (int place = points->faint_count; place < points->count; place++) {
        const es_point *point = &points->items[place];
        if (!(es_point_luminance(point) > threshold)) continue;
        double left = enlarged * enlarged;
        for (int index = 0; index < highlights->count; index++)
            if (highlights->items[index].body == point->body) left *= 1 - highlights->items[index].share;
        add(bursts, point->x * enlarged, point->y * enlarged, 0,
            es_rgb_scale(flux_at_lens(point, drawn), left));
    }
}

void es_starbursts_draw(es_starbursts *bursts, es_gpu *gpu, const es_target *light, int x, int y) {
    if (!bursts->count) return;
    es_gpu_use(gpu, "starburst.vert.glsl", "starburst.frag.glsl", "");
    es_set_vec4(gpu, "frame", x, y, light->colour.width, light->colour.height);
    es_set_int(gpu, "spikes", bursts->spikes);
    es_set_float(gpu, "far_light", FAR_LIGHT * bursts->airy_px);
    es_set_float(gpu, "ceiling", es_light_ceiling(gpu) / 4);
    es_mesh_write(gpu, &bursts->mesh, &BURST, bursts->items, bursts->count);
    es_gpu_draw_items(gpu, (es_draw){.target = light, .blend = ES_OVER}, &bursts->mesh, ES_TRIANGLES,
                      6 * (1 + bursts->spikes), 0, bursts->count);
    es_gpu_pass_done(gpu, "diffraction");
}
