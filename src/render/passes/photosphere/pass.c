/* The disc of a star. */
#include "render/passes/corona/pass.h"
#include "render/passes/body_plan.h"
#include "scene/points.h"

/* The linear law's coefficient in each channel: the Sun's from Allen's tables, and less for hotter stars. */
static es_rgb limb_darkening(const es_body *star) {
    const double cooler = es_clamp(pow(5772 / fmax(star->temperature_k, 2000), 0.55), 0.4, 1.3);
    return es_rgb_scale((es_rgb){0.54, 0.61, 0.71}, cooler);
}

static void draw(void *memory, es_drawing *drawing, es_body_plan *plan) {
    (void)memory;
    const es_scene_body *seen = plan->seen;
    if (seen->body->kind != ES_STAR) return;
    es_gpu *gpu = drawing->gpu;
    es_drawing_use(drawing, NULL, "");
    es_globe_view_bind(gpu, &plan->view, seen->body);
    es_set_int(gpu, "samples", plan->samples);
    es_set_rgb(gpu, "mean_radiance", es_rgb_scale(seen->lux, es_square(plan->view.distance) / ES_PI));
    es_set_rgb(gpu, "limb_darkening", limb_darkening(seen->body));
    es_eclipser_bind(gpu, drawing->scene, seen);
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
