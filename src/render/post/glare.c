#include "render/post/glare.h"

#include "camera/scatter.h"
#include "gpu/resample.h"
#include "render/passes/drawing.h"
#include "render/passes/projection_uniforms.h"

/* The widest blur is about half as wide as the picture is tall. What goes farther leaves the frame. */
static int coarsest_level(const es_projection *whole) {
    return (int)es_clamp(round(log2(whole->height / 2.0)), ES_GLARE_WIDE_LEVEL, ES_GLARE_LEVELS - 1);
}

/* A level's blur is nearly a Gaussian of one texel, and takes the octave of light round its mean radius. */
static double weight_of(int level, const es_glare_setup *setup) {
    const double outer_px = 1.25 * sqrt(2) * exp2(level);
    const double inner =
        level > ES_GLARE_FINEST_LEVEL ? es_glare_within(outer_px / 2, setup->whole->height) : 0;
    return setup->share * (es_glare_within(outer_px, setup->whole->height) - inner);
}

/* For a target whose texels are `texel_px` wide and begin at `x`, `y` of the picture. */
static void use_veil(es_gpu *gpu, const es_projection *whole, const es_highlight *highlight, double texel_px,
                     int x, int y) {
    es_gpu_use(gpu, NULL, "veil.frag.glsl", es_projection_defines(whole));
    es_projection_bind(gpu, whole);
    es_set_vec3(gpu, "texels", (es_vec3){x, y, texel_px});
    es_set_vec3(gpu, "ray", highlight->ray);
    es_set_float(gpu, "pixels_per_radian", whole->y_per_radian);
}

/* Takes the highlights out of a level, so that their light is not scattered twice. */
static void remove_highlights(const es_glare *glare, es_gpu *gpu, const es_glare_setup *setup, int level,
                              int x, int y) {
    for (int index = 0; index < setup->highlights->count; index++) {
        const es_highlight *highlight = &setup->highlights->items[index];
        use_veil(gpu, setup->whole, highlight, exp2(level), x, y);
        const int texel = 1 << level;
        const double reach_px = highlight->reach_px + 2 * texel;
        const es_cone cone = {highlight->ray,
                              fmin(1.6 * (reach_px + 2 * texel) / setup->whole->y_per_radian, ES_PI)};
        const es_pixel_box box = es_cone_bounds(setup->whole, cone);
        const es_pixel_box texels = {(box.x - x) / texel - 1, (box.y - y) / texel - 1, box.width / texel + 3,
                                     box.height / texel + 3};
        es_set_vec2(gpu, "removal", reach_px, highlight->share);
        es_gpu_fill(gpu, (es_draw){.target = &glare->reduced[level], .blend = ES_ERASE, .clip = &texels});
    }
}

static void add_veils(const es_glare *glare, es_gpu *gpu, const es_glare_setup *setup, int x, int y) {
    const int height = setup->whole->height;
    const double texel_px = exp2(ES_GLARE_FINEST_LEVEL), soft_px = fmax(es_glare_core_px(height), texel_px);
    for (int index = 0; index < setup->highlights->count; index++) {
        const es_highlight *highlight = &setup->highlights->items[index];
        const double radius_px = highlight->radius_px, peak = es_glare_veil(0, radius_px, soft_px, height);
        const double rest = fmax(0, 1 - es_glare_veil_total(radius_px, soft_px, height));
        const double core_px = hypot(radius_px / 3, 0.7 * texel_px);
        use_veil(gpu, setup->whole, highlight, texel_px, x, y);
        es_set_vec2(gpu, "removal", 0, 0);
        es_set_rgb(gpu, "flux", es_rgb_scale(highlight->flux, setup->share * highlight->share));
        es_set_vec4(gpu, "veil", radius_px, soft_px, peak, ES_GLARE_TAIL);
        es_set_vec3(gpu, "core",
                    (es_vec3){rest / (ES_TAU * core_px * core_px), core_px, 3 * es_light_ceiling(gpu)});
        es_gpu_fill(gpu, (es_draw){.target = &glare->spread[ES_GLARE_FINEST_LEVEL], .blend = ES_ADD});
    }
}

/* A level's own blur plus `coarser`, which may be NULL and in whose texels this level begins at `x`, `y`. */
static void spread(es_glare *glare, es_gpu *gpu, const es_glare_setup *setup, int level,
                   const es_texture *coarser, double x, double y) {
    const es_texture *own = &glare->reduced[level].colour, *wider = coarser ? coarser : own;
    es_target_ensure(gpu, &glare->spread[level], own->width, own->height, gpu->light_format);
    es_gpu_use(gpu, NULL, "glare.frag.glsl", setup->quick && level == ES_GLARE_FINEST_LEVEL ? "QUICK" : "");
    es_set_texture(gpu, "own", own);
    es_set_texture(gpu, "coarser", wider);
    es_set_vec4(gpu, "texel", 1.0 / own->width, 1.0 / own->height, 1.0 / wider->width, 1.0 / wider->height);
    es_set_vec2(gpu, "origin", x, y);
    es_set_vec2(gpu, "weights", weight_of(level, setup), coarser != NULL);
    es_gpu_fill(gpu, (es_draw){.target = &glare->spread[level]});
}

static void reduce_through(es_glare *glare, es_gpu *gpu, int from, int to) {
    for (int level = from + 1; level <= to; level++)
        es_reduce(gpu, &glare->reduced[level - 1].colour, 2, ES_EDGE_BLACK, &glare->reduced[level], NULL);
}

static void spread_through(es_glare *glare, es_gpu *gpu, const es_glare_setup *setup, int from, int to) {
    for (int level = from - 1; level >= to; level--)
        spread(glare, gpu, setup, level, &glare->spread[level + 1].colour, 0, 0);
}

void es_glare_draw_wide(es_glare *wide, es_gpu *gpu, const es_glare_setup *setup, const es_texture *light,
                        int level) {
    const int coarsest = coarsest_level(setup->whole);
    es_reduce(gpu, light, 2, ES_EDGE_BLACK, &wide->reduced[level + 1], NULL);
    remove_highlights(wide, gpu, setup, level + 1, 0, 0);
    reduce_through(wide, gpu, level + 1, coarsest);
    spread(wide, gpu, setup, coarsest, NULL, 0, 0);
    spread_through(wide, gpu, setup, coarsest, ES_GLARE_WIDE_LEVEL);
}

const es_texture *es_glare_draw(es_glare *glare, es_gpu *gpu, const es_glare_setup *setup,
                                const es_texture *light, const es_glare *wide, int x, int y) {
    const int coarsest = wide ? ES_GLARE_WIDE_LEVEL - 1 : coarsest_level(setup->whole);
    const double wide_px = exp2(ES_GLARE_WIDE_LEVEL);
    if (setup->sky)
        es_sky_layer_reduce(setup->sky, gpu, light, &glare->reduced[ES_GLARE_FINEST_LEVEL]);
    else
        es_reduce(gpu, light, 4, ES_EDGE_BLACK, &glare->reduced[ES_GLARE_FINEST_LEVEL], NULL);
    remove_highlights(glare, gpu, setup, ES_GLARE_FINEST_LEVEL, x, y);
    reduce_through(glare, gpu, ES_GLARE_FINEST_LEVEL, coarsest);
    spread(glare, gpu, setup, coarsest, wide ? &wide->spread[ES_GLARE_WIDE_LEVEL].colour : NULL, x / wide_px,
           y / wide_px);
    spread_through(glare, gpu, setup, coarsest, ES_GLARE_FINEST_LEVEL);
    add_veils(glare, gpu, setup, x, y);
    return &glare->spread[ES_GLARE_FINEST_LEVEL].colour;
}
