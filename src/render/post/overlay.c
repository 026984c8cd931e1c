#include "render/post/overlay.h"

#include "base/grow.h"

enum { QUAD_CORNERS = 6 };
static const double LINE_PX = 1.1; /* at a scale of 1 */

/* A stroke's `u` is in pixels across it. A letter's `u` and `v` are texels, and `w` is pixels to a texel. */
typedef struct es_overlay_corner {
    float x, y, u, v, w;
    es_ink ink;
} corner;

static const es_item_layout CORNER = {
    sizeof(corner), {{2, offsetof(corner, x)}, {3, offsetof(corner, u)}, {4, offsetof(corner, ink)}}};
static const int quad_order[QUAD_CORNERS] = {0, 1, 2, 2, 1, 3};

static void add_stroke(es_overlay_pass *pass, const es_stroke *stroke, double reach_px) {
    const es_vec3 across = es_unit((es_vec3){stroke->y - stroke->end_y, stroke->end_x - stroke->x, 0});
    for (int i = 0; i < QUAD_CORNERS; i++) {
        const bool last = quad_order[i] & 1;
        const double side = quad_order[i] & 2 ? reach_px : -reach_px;
        pass->corners[pass->count++] = (corner){(float)((last ? stroke->end_x : stroke->x) + across.x * side),
                                                (float)((last ? stroke->end_y : stroke->y) + across.y * side),
                                                (float)side,
                                                0,
                                                0,
                                                stroke->ink};
    }
}

static void add_text(es_overlay_pass *pass, const es_font *font, const es_label *label) {
    const double texel_px = label->em_px / ES_FONT_EM;
    const char *text = label->text;
    double pen = label->x;
    for (const es_glyph *glyph = es_font_next(font, &text); glyph; glyph = es_font_next(font, &text)) {
        for (int i = 0; i < QUAD_CORNERS; i++) {
            const int right = quad_order[i] & 1 ? glyph->width : 0,
                      down = quad_order[i] & 2 ? glyph->height : 0;
            pass->corners[pass->count++] = (corner){(float)(pen + (glyph->left + right) * texel_px),
                                                    (float)(label->y + (glyph->top - down) * texel_px),
                                                    (float)(glyph->x + right),
                                                    (float)(glyph->y + down),
                                                    (float)texel_px,
                                                    label->ink};
        }
        pen += glyph->advance * texel_px + label->spacing * label->em_px;
    }
}

/* Gives the corners at which the sky's lines, the leaders and the letters end. */
static void lay_out(es_overlay_pass *pass, const es_overlay *overlay, double reach_px, int ends[3]) {
    const es_labels *labels = &overlay->labels;
    const int written = overlay->canvas.layers.text ? labels->count : 0;
    pass->count = 0;
    for (int i = 0; i < overlay->figures.count; i++) add_stroke(pass, &overlay->figures.items[i], reach_px);
    for (int i = 0; i < overlay->traces.strokes.count; i++)
        add_stroke(pass, &overlay->traces.strokes.items[i], reach_px);
    ends[0] = pass->count;
    for (int i = 0; i < overlay->marks.count; i++) add_stroke(pass, &overlay->marks.items[i], reach_px);
    for (int i = 0; i < written; i++)
        if (labels->items[i].has_landmark) add_stroke(pass, &labels->items[i].leader, reach_px);
    ends[1] = pass->count;
    for (int i = 0; i < written; i++) add_text(pass, &labels->font, &labels->items[i]);
    ends[2] = pass->count;
}

static void upload(es_overlay_pass *pass, es_gpu *gpu, const es_labels *labels) {
    if (labels->count && !pass->atlas.id) {
        es_texture_ensure(gpu, &pass->atlas,
                          (es_texture){.width = ES_FONT_ATLAS_WIDTH,
                                       .height = (int)labels->font.group_count,
                                       .format = ES_R8});
        es_texture_write(&pass->atlas, 0, labels->font.groups);
    }
    es_mesh_write(gpu, &pass->mesh, &CORNER, pass->corners, pass->count);
}

void es_overlay_pass_draw(es_overlay_pass *pass, es_gpu *gpu, const es_target *output,
                          const es_overlay *overlay, const es_projection *tile, const es_texture *ground,
                          double opacity) {
    const es_projection *whole = &overlay->canvas.scene->projection;
    const int quads = overlay->figures.count + overlay->marks.count + overlay->traces.strokes.count +
                      overlay->labels.count * (int)sizeof overlay->labels.items->text;
    if (!quads) return;
    corner *corners = es_grow(pass->corners, &pass->capacity, quads * QUAD_CORNERS, sizeof *corners);
    if (!corners) {
        es_gpu_out_of_memory(gpu);
        return;
    }
    pass->corners = corners;
    const double half_width_px = LINE_PX * overlay->canvas.layers.scale / 2;
    int ends[3];
    lay_out(pass, overlay, half_width_px + 1, ends);
    if (!pass->count) return;
    upload(pass, gpu, &overlay->labels);

    /* Every letter's shade goes under every letter's ink. */
    const struct {
        const char *defines;
        int first, end;
    } layers[] = {{ground ? "GROUNDED" : "", 0, ends[0]},
                  {"", ends[0], ends[1]},
                  {"SHADE", ends[1], ends[2]},
                  {"LETTER", ends[1], ends[2]}};
    for (int layer = 0; layer < ES_COUNT(layers); layer++) {
        if (layers[layer].first == layers[layer].end) continue;
        es_gpu_use(gpu, "overlay.vert.glsl", "overlay.frag.glsl", layers[layer].defines);
        es_set_vec4(gpu, "tile", whole->axis_x - tile->axis_x, whole->axis_y - tile->axis_y, tile->width,
                    tile->height);
        es_set_float(gpu, "opacity", opacity);
        es_set_float(gpu, "half_width", half_width_px);
        es_set_float(gpu, "spread", ES_FONT_SPREAD);
        es_set_texture(gpu, "atlas", &pass->atlas);
        if (ground) es_set_texture(gpu, "ground", ground);
        es_gpu_draw_items(gpu, (es_draw){.target = output, .blend = ES_OVER_KEEPING}, &pass->mesh,
                          ES_TRIANGLES, 0, layers[layer].first, layers[layer].end - layers[layer].first);
    }
    es_gpu_pass_done(gpu, "overlay");
}

void es_overlay_pass_release(es_overlay_pass *pass) {
    free(pass->corners);
    *pass = (es_overlay_pass){0};
}
