/* Fills the sky with the Milky Way and the air's light. */
#include <stdio.h>
#include <stdlib.h>

#include "astro/catalogue/diffuse_sky.h"
#include "astro/faint_stars/faint_stars.h"
#include "gpu/resample.h"
#include "render/passes/corona/pass.h"
#include "render/passes/points/pass.h"
#include "render/passes/projection_uniforms.h"

/* The maps hold the square root of radiance over these, which spreads their codes evenly to the eye. */
static const double MILKY_WAY_WHITE_CD_M2 = 8e-3, STAR_GLOW_WHITE_CD_M2 = 2e-4;

typedef struct backdrop_memory {
    es_texture levels[ES_MILKY_WAY_LEVELS]; /* all kept: probes and a live view's scale switch between them */
    es_texture milky_way;                   /* the one of those in use */
    es_texture detail, star_glow;
    es_target coarse;
} backdrop_memory;

static void load_milky_way(backdrop_memory *pass, es_drawing *drawing, int level) {
    enum { WIDEST = 512 << (ES_MILKY_WAY_LEVELS - 1) };
    es_milky_way map;
    es_error error;
    if (!es_drawing_accept(drawing, es_milky_way_open(drawing->pack, level, &map, &error), &error)) return;
    float *row = es_drawing_allocate(drawing, sizeof *row * 4 * WIDEST);
    uint32_t *codes = es_drawing_allocate(drawing, sizeof *codes * map.width * map.height);
    if (row && codes) {
        for (int y = 0; y < map.height; y++) {
            es_milky_way_rows(&map, y, 1, (float)(1 / MILKY_WAY_WHITE_CD_M2), row);
            for (int x = 0; x < map.width; x++) {
                uint32_t packed = 0;
                for (int channel = 0; channel < 3; channel++)
                    packed |= (uint32_t)(1023 * sqrtf((float)es_clamp(row[4 * x + channel], 0, 1)) + 0.5F)
                              << (10 * channel); // NOLINT(bugprone-incorrect-roundings)
                codes[y * map.width + x] = packed;
            }
        }
        es_texture_ensure(
            drawing->gpu, &pass->levels[level],
            (es_texture){
                .width = map.width, .height = map.height, .format = ES_RGB10, .repeats = ES_REPEAT_X});
        es_texture_write(&pass->levels[level], 0, codes);
    }
    free(row);
    free(codes);
}

/* False where it would not show, and while it is on its way. A moving view does without. */
static bool hold_detail(backdrop_memory *pass, es_drawing *drawing) {
    enum { WIDTH = ES_MILKY_WAY_DETAIL_WIDTH };
    const es_scene *scene = drawing->scene;
    const es_cone frame = es_projection_cone(&scene->projection, 0);
    const double latitude =
        asin(es_clamp(es_dot(frame.axis, es_apply(scene->pose.icrf_to_camera, ES_GALACTIC_POLE)), -1, 1));
    if (scene->quality != ES_QUALITY_HIGH || ES_TAU * scene->projection.y_per_radian < WIDTH ||
        fabs(latitude) > frame.half_angle + 0.55)
        return false;
    uint8_t *codes = pass->detail.id ? NULL : es_drawing_allocate(drawing, (size_t)WIDTH * WIDTH / 2);
    es_error error;
    if (codes && es_drawing_accept(drawing, es_milky_way_detail(drawing->pack, codes, &error), &error)) {
        es_texture_ensure(
            drawing->gpu, &pass->detail,
            (es_texture){.width = WIDTH, .height = WIDTH / 2, .format = ES_R8, .repeats = ES_REPEAT_X});
        es_texture_write(&pass->detail, 0, codes);
    }
    free(codes);
    return pass->detail.id;
}

static void load_star_glow(backdrop_memory *pass, es_drawing *drawing, const es_star_glow *glow) {
    enum { VALUES = ES_STAR_GLOW_HEIGHT * ES_STAR_GLOW_WIDTH * ES_STAR_GLOW_BANDS };
    uint8_t *codes = es_drawing_allocate(drawing, VALUES);
    if (!codes) return;
    uint8_t *code = codes;
    for (int y = 0; y < ES_STAR_GLOW_HEIGHT; y++)
        for (int x = 0; x < ES_STAR_GLOW_WIDTH; x++)
            for (int band = 0; band < ES_STAR_GLOW_BANDS; band++)
                *code++ = (uint8_t)lround(
                    255 * sqrt(es_clamp(glow->cd_m2[y][x][band] / STAR_GLOW_WHITE_CD_M2, 0, 1)));
    es_texture_ensure(drawing->gpu, &pass->star_glow,
                      (es_texture){.width = ES_STAR_GLOW_WIDTH,
                                   .height = ES_STAR_GLOW_HEIGHT,
                                   .format = ES_RGBA8,
                                   .repeats = ES_REPEAT_X});
    es_texture_write(&pass->star_glow, 0, codes);
    free(codes);
}

/* NULL while there is nothing to draw. */
static const es_star_glow *load_maps(backdrop_memory *pass, es_drawing *drawing) {
    const double texels_wanted = ES_TAU * drawing->scene->projection.y_per_radian;
    const int level = (int)es_clamp(ceil(log2(texels_wanted / 512)), 0, ES_MILKY_WAY_LEVELS - 1);
    if (!pass->levels[level].id) load_milky_way(pass, drawing, level);
    if (pass->levels[level].id) pass->milky_way = pass->levels[level];
    if (!pass->milky_way.id) {
        load_milky_way(pass, drawing, 0);
        pass->milky_way = pass->levels[0];
    }
    const es_star_glow *glow = NULL;
    es_error error;
    if (!es_drawing_accept(drawing, es_star_glow_open(drawing->pack, &glow, &error), &error)) return NULL;
    if (!pass->star_glow.id) load_star_glow(pass, drawing, glow);
    return pass->milky_way.id ? glow : NULL;
}

static void bind_faint_stars(es_drawing *drawing, double complete_vmag) {
    float shares[ES_SHARE_LATITUDES], sines[ES_SHARE_LATITUDES];
    es_error error;
    es_drawing_accept(drawing, es_faint_star_shares(drawing->pack, complete_vmag, shares, &error), &error);
    for (int at = 0; at < ES_SHARE_LATITUDES; at++)
        sines[at] = (float)sin(es_share_latitudes_deg[at] * ES_DEGREE);
    es_set_vec3(drawing->gpu, "galactic_pole",
                es_apply(drawing->scene->pose.icrf_to_camera, ES_GALACTIC_POLE));
    es_set_vec4s(drawing->gpu, "drawn_shares", shares, 1);
    es_set_vec4s(drawing->gpu, "share_sines", sines, 1);
}

static void use_with_milky_way(backdrop_memory *pass, es_drawing *drawing, const es_star_glow *glow,
                               int step) {
    /* Fainter stars are not drawn as points, so their light is added here. */
    const double complete_vmag = es_drawn_points(drawing->memory)->complete_vmag;
    es_gpu *gpu = drawing->gpu;
    const double gain = es_look_star_glow_gain(drawing->exposure);
    float whites[ES_STAR_GLOW_BANDS];
    for (int band = 0; band < ES_STAR_GLOW_BANDS; band++)
        whites[band] = (float)(STAR_GLOW_WHITE_CD_M2 * gain *
                               es_clamp(ES_STAR_GLOW_FIRST_VMAG + band + 1 - complete_vmag, 0, 1));
    const double level =
        log2(step * pass->milky_way.width / (ES_TAU * drawing->scene->projection.y_per_radian));
    const double magnified_below = drawing->scene->quality == ES_QUALITY_HIGH ? -1 : -2.2;
    const bool faint_stars = complete_vmag > ES_TIERS_VMAG;
    const bool detailed = hold_detail(pass, drawing);
    char defines[64];
    snprintf(defines, sizeof defines, "MILKY_WAY%s%s%s%s", detailed ? " DETAIL" : "",
             es_zodiacal_shows(drawing) ? " ZODIACAL" : "",
             faint_stars                          ? " FAINT_STARS"
             : whites[ES_STAR_GLOW_BANDS - 1] > 0 ? " STAR_GLOW"
                                                  : "",
             level < magnified_below ? " MAGNIFIED" : "");
    es_drawing_use(drawing, NULL, defines);
    const double starlight = drawing->scene->environment->starlight;
    es_zodiacal_bind(drawing);
    if (faint_stars) bind_faint_stars(drawing, complete_vmag);
    es_set_mat3(gpu, "camera_to_icrf", es_transpose(drawing->scene->pose.icrf_to_camera));
    es_set_texture(gpu, "milky_way", &pass->milky_way);
    es_set_float(gpu, "milky_way_white",
                 MILKY_WAY_WHITE_CD_M2 * starlight * es_look_milky_way_gain(drawing->exposure));
    es_set_float(gpu, "milky_way_level", level);
    if (detailed) es_set_texture(gpu, "milky_way_detail", &pass->detail);
    es_set_vec2(gpu, "detail_stops", 255.0 / ES_DETAIL_CODES_PER_STOP,
                (double)-ES_DETAIL_EVEN_CODE / ES_DETAIL_CODES_PER_STOP);
    es_set_texture(gpu, "star_glow", &pass->star_glow);
    es_set_vec4s(gpu, "star_glow_whites", whites, 1);
    es_set_rgb(gpu, "star_glow_tint", es_rgb_scale(glow->tint, starlight));
}

/* How many pixels a side share one sample. From aloft, the air is a thin band with sharp edges. */
static int coarseness(const backdrop_memory *pass, const es_scene *scene, bool milky_way) {
    const bool smooth_air = !scene->in_air || scene->eye.height_m < 2 * scene->air.medium.scale_m[ES_GAS];
    if (scene->quality == ES_QUALITY_HIGH || !smooth_air || scene->projection.y_per_radian < 200) return 1;
    if (!milky_way || scene->quality == ES_QUALITY_LOW) return 4;
    const double texel_px = ES_TAU * scene->projection.y_per_radian / pass->milky_way.width;
    return (int)es_clamp(1.8 * texel_px, 1, 4);
}

/* Runs the current program at a lower resolution, and enlarges the result unless the sky is kept apart. */
static void draw_coarsely(backdrop_memory *pass, es_drawing *drawing, es_pixel_box box, int step) {
    es_gpu *gpu = drawing->gpu;
    const es_projection coarse = es_sky_layer_grid(&drawing->scene->projection, step);
    es_projection_bind(gpu, &coarse);
    const es_pixel_box coarse_box = {box.x / step, box.y / step, box.width / step + 4, box.height / step + 4};
    es_gpu_fill(gpu, (es_draw){.target = &pass->coarse, .clip = &coarse_box});
    if (drawing->sky) {
        *drawing->sky =
            (es_sky_layer){.texture = &pass->coarse.colour, .target = &pass->coarse, .step = step};
        return;
    }
    es_enlarge_use(gpu, &pass->coarse.colour, step, 1);
    es_drawing_fill(drawing, box);
}

static void draw(void *memory, es_drawing *drawing) {
    backdrop_memory *pass = memory;
    const es_scene *scene = drawing->scene;
    const es_cone sky = {es_apply(scene->pose.icrf_to_camera, es_scene_up(scene)),
                         ES_PI / 2 - es_scene_lowest_sky(scene)};
    const es_pixel_box box = es_cone_bounds(&scene->projection, sky);
    const es_star_glow *glow =
        box.width && es_look_shows_diffuse(drawing->exposure) ? load_maps(pass, drawing) : NULL;
    if (!box.width || (!glow && !scene->in_air)) return;
    const int step = coarseness(pass, scene, glow != NULL);
    if (step > 1) {
        const es_projection coarse = es_sky_layer_grid(&scene->projection, step);
        es_target_ensure(drawing->gpu, &pass->coarse, coarse.width, coarse.height,
                         drawing->gpu->light_format);
        es_target_clear(drawing->gpu, &pass->coarse, NULL);
    }
    if (glow)
        use_with_milky_way(pass, drawing, glow, step);
    else
        es_drawing_use(drawing, NULL, "");
    if (step > 1)
        draw_coarsely(pass, drawing, box, step);
    else
        es_drawing_fill(drawing, box);
}

const es_pass es_backdrop_pass = {.name = "sky",
                                  .fragment = "backdrop.frag.glsl",
                                  .inputs = ES_INPUTS_OF_SKY,
                                  .light = ES_LIGHT_DIFFUSE | ES_LIGHT_SURFACE,
                                  .blend = ES_REPLACE,
                                  .memory_size = sizeof(backdrop_memory),
                                  .draw_sky = draw};
