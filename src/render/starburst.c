#include "render/starburst.h"

#include "render/exposure_uniforms.h"

/* Far from a source, an aperture leaves 2 lambda N / (pi^2 r) of its light beyond r, and a polygon puts all
 * of that in lines at right angles to its edges. This is that numerator over the Airy diameter. */
static const double FAR_LIGHT = 2 / (ES_PI * ES_PI * 2.43934);
static const double UNSEEN_EXPOSED = 0.001, SHORTEST_PX = 8;

void es_starbursts_begin(es_starbursts *bursts, const es_lens *lens, int blades, int height) {
    bursts->count = 0;
    bursts->spikes = blades < 3 ? 0 : blades % 2 ? 2 * blades : blades; /* opposite edges share a pair */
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

void es_starbursts_gather(es_starbursts *bursts, const es_highlights *highlights, const es_radiance *radiance,
                          const es_scene *drawn, const es_projection *whole) {
    if (!bursts->spikes) return;
    for (int index = 0; index < highlights->count; index++) {
        const es_highlight *highlight = &highlights->items[index];
        es_image_point point;
        if (es_project(whole, highlight->ray, &point))
            add(bursts, point.x, point.y, highlight->radius_px,
                es_rgb_scale(highlight->flux, highlight->share));
    }
    es_bright_point points[ES_MOST_BRIGHT_POINTS];
    const int count = es_radiance_bright_points(radiance, drawn, points);
    const double enlarged = whole->y_per_radian / drawn->projection.y_per_radian;
    for (const es_bright_point *point = points; point < points + count; point++) {
        double left = enlarged * enlarged;
        for (int index = 0; index < highlights->count; index++)
            if (highlights->items[index].body == point->body) left *= 1 - highlights->items[index].share;
        const es_rgb flux = {point->exposed[0], point->exposed[1], point->exposed[2]};
        add(bursts, point->x * enlarged, point->y * enlarged, 0, es_rgb_scale(flux, left));
    }
}

void es_starbursts_draw(es_starbursts *bursts, es_gpu *gpu, const es_target *light, int x, int y) {
    if (!bursts->count) return;
    es_target_bind(light);
    es_gpu_use(gpu, "starburst.vert.glsl", "starburst.frag.glsl", "");
    if (!gpu->current) return;
    es_set_vec4(gpu, "frame", x, y, light->colour.width, light->colour.height);
    es_set_int(gpu, "spikes", bursts->spikes);
    es_set_float(gpu, "far_light", FAR_LIGHT * bursts->airy_px);
    es_set_float(gpu, "ceiling", es_light_ceiling(gpu) / 4);
    if (!bursts->buffer) {
        glGenBuffers(1, &bursts->buffer);
        glGenVertexArrays(1, &bursts->vertex_array);
    }
    glBindVertexArray(bursts->vertex_array);
    es_gpu_stream(bursts->buffer, bursts->items, bursts->count * sizeof(es_starburst));
    es_gpu_attribute(0, 4, sizeof(es_starburst), offsetof(es_starburst, x));
    es_gpu_attribute(1, 3, sizeof(es_starburst), offsetof(es_starburst, flux));
    for (int attribute = 0; attribute < 2; attribute++) glVertexAttribDivisor(attribute, 1);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDrawArraysInstanced(GL_TRIANGLES, 0, 6 * (1 + bursts->spikes), bursts->count);
    glDisable(GL_BLEND);
    es_gpu_pass_done(gpu, "diffraction");
}

void es_starbursts_release(es_starbursts *bursts) {
    if (!bursts->buffer) return;
    glDeleteBuffers(1, &bursts->buffer);
    glDeleteVertexArrays(1, &bursts->vertex_array);
    bursts->buffer = 0;
}
