#include "render/still.h"

#include <stdlib.h>
#include <string.h>

enum {
    WHOLE_PIXELS = 1920 * 1200, /* a picture up to this size is drawn in one piece */
    TILE_SIDE = 2048,
    TILE_PIXELS = 1 << 20,
    STRIP_BYTES = 64 << 20,
    OVERVIEW_PIXELS = 400000, /* at least */
    READ_ROWS = 32,
};

typedef struct still {
    es_frame *frame;
    es_still_memory *memory;
    es_error *error;
    es_sample_kind samples;
    bool tiled;
    int tile_width, tile_height, margin, grid;
    int overview_level; /* of the small copy that serves a tiled picture's meter and its wide glare */
    uint8_t *strip;
    float *floats; /* READ_ROWS of a tile */
} still;

static int smaller(int a, int b) {
    return a < b ? a : b;
}

static void plan_tiles(still *picture) {
    const es_shot *shot = &picture->frame->shot;
    const int largest = picture->frame->memory->gpu->largest_texture;
    const double pixels = (double)shot->width * shot->height;
    picture->tiled = pixels > WHOLE_PIXELS || shot->width > largest || shot->height > largest;
    picture->tile_width = shot->width;
    picture->tile_height = shot->height;
    picture->grid = 1;
    if (!picture->tiled) return;
    picture->overview_level =
        (int)es_clamp(floor(log2(pixels / OVERVIEW_PIXELS) / 2), 1, ES_GLARE_WIDE_LEVEL - 1);
    picture->grid = (int)fmax(es_blur_grid_px(&picture->frame->blur), 1 << ES_GLARE_WIDE_LEVEL);
    picture->margin = es_blur_reach_px(&picture->frame->blur) + picture->frame->flaws.reach_px +
                      (picture->frame->glare_share > 0 ? ES_GLARE_MARGIN_PX + ES_SOFTENING_PX : 0);
    const int widest = (int)fmax(smaller(largest, TILE_SIDE) - 2 * picture->margin - picture->grid, 256);
    const int columns = (shot->width + widest - 1) / widest;
    picture->tile_width = (shot->width + columns - 1) / columns;
    const int tallest =
        (int)fmin((double)STRIP_BYTES / shot->width / (double)ES_PIXEL_BYTES(picture->samples),
                  smaller(TILE_PIXELS / picture->tile_width, widest));
    const int strips = (shot->height + tallest - 1) / tallest;
    picture->tile_height = (shot->height + strips - 1) / strips;
}

static es_projection overview_of(const still *picture) {
    return es_projection_shrunk(picture->frame->memory->whole.projection, 1 << picture->overview_level);
}

/* Half floats span nine decades and the sky seventeen, so radiance is drawn at several scales. Each pixel
 * comes from the greatest scale that did not clip it, which is drawn last. */
static void keep_unclipped(float *kept, const float *read, int count, double scale, double ceiling,
                           bool first) {
    for (int pixel = 0; pixel < count; pixel++, kept += 4, read += 4) {
        if (!first && fmaxf(fmaxf(read[0], read[1]), read[2]) > ceiling / 16) continue;
        for (int channel = 0; channel < 3; channel++) kept[channel] = (float)(read[channel] / scale);
        kept[3] = 1;
    }
}

static uint8_t *strip_row(const still *picture, es_pixel_box kept, int row_from_bottom) {
    const size_t pixel = (size_t)(kept.height - 1 - row_from_bottom) * picture->frame->shot.width + kept.x;
    return picture->strip + pixel * ES_PIXEL_BYTES(picture->samples);
}

/* Copies the `kept` part of the target, which shows `drawn`, to the strip. `bracket` is -1 for a
 * developed picture, and otherwise counts the scales of radiance. */
static void read_tile(const still *picture, const es_target *target, es_pixel_box drawn, es_pixel_box kept,
                      int bracket) {
    const bool bytes = picture->samples == ES_SAMPLES_8;
    const es_frame *frame = picture->frame;
    for (int row = 0; row < kept.height; row++) {
        if (row % READ_ROWS == 0)
            es_target_read(frame->memory->gpu, target,
                           (es_pixel_box){kept.x - drawn.x, kept.y - drawn.y + row, kept.width,
                                          smaller(READ_ROWS, kept.height - row)},
                           picture->floats);
        const float *read = picture->floats + (size_t)(row % READ_ROWS) * kept.width * (bytes ? 1 : 4);
        void *into = strip_row(picture, kept, row);
        if (bracket >= 0)
            keep_unclipped(into, read, kept.width, frame->exposure.scale,
                           es_light_ceiling(frame->memory->gpu), bracket == 0);
        else if (picture->samples == ES_SAMPLES_16)
            for (int at = 0; at < 4 * kept.width; at++)
                ((uint16_t *)into)[at] = (uint16_t)(es_clamp(read[at], 0, 1) * 65535 + 0.5);
        else
            memcpy(into, read, kept.width * ES_PIXEL_BYTES(picture->samples));
    }
}

static bool holds_radiance(const still *picture) {
    return picture->frame->display_view == ES_DISPLAY_RADIANCE && picture->samples == ES_SAMPLES_FLOAT;
}

static es_status draw_radiance_tile(still *picture, const es_projection *part, es_pixel_box kept) {
    static const double HALF_SCALES[] = {0x1p-32, 0x1p-15, 0x1p2, 0x1p19};
    es_frame *frame = picture->frame;
    const bool half = frame->memory->gpu->light_format == ES_RGBA16F;
    for (int bracket = 0; bracket < (half ? ES_COUNT(HALF_SCALES) : 1); bracket++) {
        frame->exposure = es_exposure_plain(half ? HALF_SCALES[bracket] : 1);
        ES_TRY(es_frame_draw_light(frame, part, true, picture->error));
        read_tile(picture, &frame->memory->light, kept, kept, bracket);
    }
    return ES_OK;
}

static es_pixel_box with_margin(const still *picture, es_pixel_box kept) {
    const es_shot *shot = &picture->frame->shot;
    const int x = (int)fmax(kept.x - picture->margin, 0) / picture->grid * picture->grid;
    const int y = (int)fmax(kept.y - picture->margin, 0) / picture->grid * picture->grid;
    return (es_pixel_box){x, y, smaller(kept.x + kept.width + picture->margin, shot->width) - x,
                          smaller(kept.y + kept.height + picture->margin, shot->height) - y};
}

static es_status draw_tile(still *picture, es_pixel_box kept) {
    es_frame *frame = picture->frame;
    es_frame_memory *memory = frame->memory;
    const es_pixel_box drawn = holds_radiance(picture) ? kept : with_margin(picture, kept);
    const es_projection tile =
        es_projection_tile(memory->whole.projection, drawn.x, drawn.y, drawn.width, drawn.height);
    const es_projection *part = picture->tiled ? &tile : &memory->whole.projection;
    if (holds_radiance(picture)) return draw_radiance_tile(picture, part, kept);
    if (picture->tiled) ES_TRY(es_frame_draw_light(frame, part, true, picture->error));
    const es_texel_format format = picture->samples == ES_SAMPLES_8 ? ES_RGBA8 : memory->gpu->light_format;
    es_target_ensure(memory->gpu, &picture->memory->output, drawn.width, drawn.height, format);
    es_frame_develop(frame, part, picture->tiled ? &picture->memory->wide_glare : NULL, picture->samples,
                     &picture->memory->output);
    read_tile(picture, &picture->memory->output, drawn, kept, -1);
    return ES_OK;
}

/* A picture in one piece has its light gathered here. For tiles a small copy serves the meter, and what
 * reaches across them: the wide glare and the starbursts. */
static es_status take(still *picture, bool wanted) {
    es_frame *frame = picture->frame;
    const es_projection overview = overview_of(picture);
    return es_frame_take(frame, picture->tiled ? &overview : &frame->memory->whole.projection, wanted,
                         &ES_NO_LIMIT, picture->error);
}

static es_status expose(still *picture) {
    es_frame *frame = picture->frame;
    if (holds_radiance(picture)) {
        es_frame_expose(frame, 1, ES_METER_CALIBRATING);
        return ES_OK;
    }
    ES_TRY(take(picture, !picture->tiled || es_frame_has_optics(frame)));
    if (picture->tiled) es_frame_read_background(frame);
    const es_glare_setup setup = es_frame_glare(frame);
    if (picture->tiled && frame->glare_share > 0)
        es_glare_draw_wide(&picture->memory->wide_glare, frame->memory->gpu, &setup,
                           &frame->memory->light.colour, picture->overview_level);
    return ES_OK;
}

static es_status draw_strips(still *picture, es_row_sink *sink, void *sink_user) {
    es_frame *frame = picture->frame;
    const es_shot *shot = &frame->shot;
    ES_TRY(expose(picture));
    for (int top = shot->height; top > 0; top -= picture->tile_height) {
        const int rows = smaller(picture->tile_height, top);
        for (int x = 0; x < shot->width; x += picture->tile_width)
            ES_TRY(draw_tile(
                picture, (es_pixel_box){x, top - rows, smaller(picture->tile_width, shot->width - x), rows}));
        ES_TRY(es_frame_end(frame, ES_OK, picture->error));
        ES_TRY(sink(sink_user, picture->strip, rows, picture->error));
    }
    return ES_OK;
}

es_status es_still_photograph(es_frame *frame, es_still_memory *memory, es_sample_kind samples,
                              es_row_sink *sink, void *sink_user, es_error *error) {
    still picture = {.frame = frame, .memory = memory, .error = error, .samples = samples};
    if (samples != ES_SAMPLES_FLOAT) frame->policy.headroom = 1;
    plan_tiles(&picture);
    picture.strip = malloc((size_t)frame->shot.width * picture.tile_height * ES_PIXEL_BYTES(samples));
    picture.floats = calloc((size_t)picture.tile_width * READ_ROWS, ES_PIXEL_BYTES(ES_SAMPLES_FLOAT));
    const es_status status =
        picture.strip && picture.floats ? draw_strips(&picture, sink, sink_user) : es_out_of_memory(error);
    free(picture.strip);
    free(picture.floats);
    return status;
}

es_status es_still_meter(es_frame *frame, double *cd_m2, es_error *error) {
    still picture = {.frame = frame, .error = error};
    plan_tiles(&picture);
    frame->sampler = es_sampler_for_meter(&frame->sampler);
    const es_status status = take(&picture, false);
    *cd_m2 = frame->cd_m2;
    return status;
}
