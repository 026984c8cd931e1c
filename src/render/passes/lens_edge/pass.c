/* Blacks out the corners of a fisheye's frame that lie past the point behind the camera. */
#include "render/passes/drawing.h"

static void draw(void *memory, es_drawing *drawing) {
    (void)memory;
    const es_projection *frame = &drawing->scene->projection;
    if (frame->kind != ES_FISHEYE ||
        hypot(frame->whole_width, frame->whole_height) * (1 + frame->distortion.swell) <
            ES_TAU * frame->y_per_radian)
        return;
    es_drawing_use(drawing, NULL, "");
    es_drawing_fill(drawing, drawing->strip);
}

const es_pass es_lens_edge_pass = {.name = "lens edge",
                                   .use = ES_FOR_BOTH,
                                   .fragment = "past_the_sphere.frag.glsl",
                                   .inputs = ES_INPUT_PROJECTION,
                                   .blend = ES_OVER,
                                   .draw_front = draw};
