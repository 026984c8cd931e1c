/* The disc of a star. */
#include "render/passes/corona/pass.h"
#include "astro/solar/activity.h"
#include "render/passes/body_plan.h"
#include "scene/points.h"

/* The linear law's coefficient in each channel: the Sun's from Allen's tables, and less for hotter stars. */
static es_rgb limb_darkening(const es_body *star) {
    const double cooler = es_clamp(pow(5772 / fmax(star->temperature_k, 2000), 0.55), 0.4, 1.3);
    return es_rgb_scale((es_rgb){0.54, 0.61, 0.71}, cooler);
}

static void bind_spots(es_gpu *gpu, const es_scene_body *seen) {
    es_starspot spots[ES_MOST_STARSPOTS];
    float rows[ES_MOST_STARSPOTS][4] = {{0}};
    const int count = es_starspots(seen->body, seen->sight.emitted, es_unit(seen->eye_m), spots);
    for (int index = 0; index < count; index++) {
        const es_starspot *spot = &spots[index];
        const double row[4] = {spot->place.x, spot->place.y, spot->place.z, spot->radius};
        for (int part = 0; part < 4; part++) rows[index][part] = (float)row[part];
    }
    es_set_vec4s(gpu, "spots", rows[0], ES_MOST_STARSPOTS);
    es_set_int(gpu, "spot_count", count);
    /* A granule lasts some ten minutes. */
    es_set_float(gpu, "granule_age", fmod(es_days_since_j2000(seen->sight.emitted) * 144, 512));
}

static void draw(void *memory, es_drawing *drawing, es_body_plan *plan) {
    (void)memory;
    const es_scene_body *seen = plan->seen;
    if (seen->body->kind != ES_STAR) return;
    es_gpu *gpu = drawing->gpu;
    const char *const defines[2][2] = {{"", "LIMB_PROFILE"}, {"SPOTS", "SPOTS LIMB_PROFILE"}};
    const bool spotted = es_star_shows_spots(seen->body, seen->diameter_px);
    const bool profiled = es_eclipser_prepare(drawing, seen);
    es_drawing_use(drawing, NULL, defines[spotted][profiled]);
    if (spotted) bind_spots(gpu, seen);
    es_globe_view_bind(gpu, &plan->view, seen->body);
    es_set_int(gpu, "samples", plan->samples);
    es_set_rgb(gpu, "mean_radiance", es_rgb_scale(seen->lux, es_square(plan->view.distance) / ES_PI));
    es_set_rgb(gpu, "limb_darkening", limb_darkening(seen->body));
    es_eclipser_bind(drawing, seen);
    const bool hidden = seen == drawing->scene->star && drawing->scene->star_seen <= 0;
    es_set_float(gpu, "disc_share", hidden ? 0 : es_disc_share(seen));
    es_drawing_fill(drawing, plan->bounds);
}

const es_pass es_photosphere_pass = {.name = "bodies",
                                     .fragment = "photosphere.frag.glsl",
                                     .inputs = ES_INPUTS_OF_SKY,
                                     .light = ES_LIGHT_SURFACE | ES_LIGHT_EMISSIVE,
                                     .blend = ES_OVER,
                                     .draw_body = draw};
