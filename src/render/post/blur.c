#include "render/post/blur.h"

#include "gpu/resample.h"

/* Smaller than these radii, nine tenths of a point's light stays within a pixel of where it was. */
static const double UNSEEN_DEFOCUS_PX = 0.9, UNSEEN_AIRY_PX = 1.05;
static const double SECOND_DARK_RING = 1.831; /* over the first */

es_blur_plan es_blur_plan_of(const es_lens *lens, int height, double nearest_m, es_quality quality) {
    const double far = es_lens_blur_px(lens, height, 0) / 2,
                 near = es_lens_blur_px(lens, height, 1 / nearest_m) / 2;
    const double defocus = fmin(fmax(fabs(far), fabs(near)), ES_WIDEST_BLUR_PX);
    const double airy = fmin(es_lens_airy_px(lens, height) / 2, ES_WIDEST_BLUR_PX / SECOND_DARK_RING);
    return (es_blur_plan){.defocus_px = defocus > UNSEEN_DEFOCUS_PX ? defocus : 0,
                          .share = 1,
                          .obstruction = lens->optics.obstruction,
                          .far_px = far,
                          .per_nearness = es_lens_blur_px(lens, height, 1) / 2 - far,
                          .by_distance = defocus > UNSEEN_DEFOCUS_PX && near - far > 0.25,
                          .airy_px = airy > UNSEEN_AIRY_PX ? airy : 0,
                          .most_taps = quality == ES_QUALITY_HIGH     ? 9
                                       : quality == ES_QUALITY_MEDIUM ? 6
                                                                      : 4};
}

void es_blur_add_seeing(es_blur_plan *plan, double width_px) {
    const double unseen_px = 0.6, reach = 1.7; /* in widths, as in blur.frag.glsl */
    plan->seeing_px = width_px > unseen_px ? fmin(reach * width_px, ES_WIDEST_BLUR_PX) : 0;
}

static int level_for(double radius_px, const es_blur_plan *plan) {
    return radius_px > plan->most_taps ? (int)ceil(log2(radius_px / plan->most_taps)) : 0;
}

int es_blur_grid_px(const es_blur_plan *plan) {
    return 1 << level_for(fmax(fmax(plan->defocus_px, plan->seeing_px), plan->airy_px * SECOND_DARK_RING),
                          plan);
}

int es_blur_reach_px(const es_blur_plan *plan) {
    const double radius_px = plan->defocus_px + plan->seeing_px + plan->airy_px * SECOND_DARK_RING;
    return radius_px > 0 ? (int)ceil(radius_px) + 4 * es_blur_grid_px(plan) : 0;
}

/* A `clip` is only for a radius that is gathered at full resolution. */
static void gather(es_blur *blur, es_gpu *gpu, const es_blur_plan *plan, const char *kernel, double radius_px,
                   const es_target *light, const es_pixel_box *clip) {
    const int level = level_for(radius_px, plan);
    const es_texture *source = &light->colour;
    for (int step = 0; step < level; step++) {
        es_reduce(gpu, source, 2, ES_EDGE_REPEATED, &blur->reduced[step], NULL);
        source = &blur->reduced[step].colour;
    }
    const double texel = exp2(-level);
    es_target_ensure(gpu, &blur->gathered, source->width, source->height, gpu->light_format);
    es_gpu_use(gpu, NULL, "blur.frag.glsl", kernel);
    es_set_texture(gpu, "source", source);
    es_set_float(gpu, "share", plan->share);
    es_set_float(gpu, "obstruction", plan->obstruction);
    /* Shrinking and enlarging have done some of the air's blurring already. */
    const double done = level > 0 && radius_px == plan->seeing_px ? 2.4 : 0;
    es_set_float(gpu, "widest", sqrt(fmax(es_square(radius_px * texel) - es_square(done), 0.25)));
    es_set_vec3(gpu, "defocus", (es_vec3){plan->far_px * texel, plan->per_nearness * texel, level > 0});
    es_gpu_fill(gpu, (es_draw){.target = &blur->gathered, .clip = clip});

    /* It is laid over the sharp picture by its alpha. */
    es_enlarge_use(gpu, &blur->gathered.colour, 1 << level, 0);
    es_gpu_fill(gpu, (es_draw){.target = light, .blend = ES_MIX, .clip = clip});
}

void es_blur_draw(es_blur *blur, es_gpu *gpu, const es_blur_plan *plan, const es_target *light) {
    if (plan->defocus_px > 0) {
        gather(blur, gpu, plan, plan->by_distance ? "BY_DISTANCE" : "", plan->defocus_px, light, NULL);
        es_gpu_pass_done(gpu, "defocus");
    }
    if (plan->airy_px > 0) {
        gather(blur, gpu, plan, "AIRY", plan->airy_px * SECOND_DARK_RING, light, NULL);
        es_gpu_pass_done(gpu, "diffraction");
    }
    if (plan->seeing_px > 0) {
        gather(blur, gpu, plan, "SEEING", plan->seeing_px, light, NULL);
        es_gpu_pass_done(gpu, "seeing");
    }
}

void es_blur_soften(es_blur *blur, es_gpu *gpu, es_pixel_box box, double share, const es_target *light) {
    const es_pixel_box clip = es_box_overlap(es_box_grown(box, ES_SOFTENING_PX), es_target_box(light));
    gather(blur, gpu, &(es_blur_plan){.most_taps = ES_SOFTENING_PX, .share = share}, "WINGS",
           ES_SOFTENING_PX - 0.6, light, &clip);
    es_gpu_pass_done(gpu, "glare");
}
