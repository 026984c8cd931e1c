#include "render/backdrop_pass.h"

#include <stdio.h>
#include <stdlib.h>

#include "astro/catalogue/diffuse_sky.h"
#include "render/corona_pass.h"
#include "render/projection_uniforms.h"
#include "render/reduce.h"

/* The maps hold the square root of radiance over these, which spreads their codes evenly to the eye. */
static const double MILKY_WAY_WHITE_CD_M2 = 8e-3, STAR_GLOW_WHITE_CD_M2 = 2e-4;

static void load_milky_way(es_backdrop_pass *pass, es_stage *stage, int level) {
    enum { WIDEST = 512 << (ES_MILKY_WAY_LEVELS - 1) };
    es_milky_way map;
    es_error error;
    if (!es_stage_accept(stage, es_milky_way_open(stage->pack, level, &map, &error), &error)) return;
    float *row = es_stage_allocate(stage, sizeof *row * 4 * WIDEST);
    uint32_t *codes = es_stage_allocate(stage, sizeof *codes * map.width * map.height);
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
        es_texture_ensure(stage->gpu, &pass->levels[level], map.width, map.height, 1, GL_RGB10_A2);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, map.width, map.height, GL_RGBA,
                        GL_UNSIGNED_INT_2_10_10_10_REV, codes);
    }
    free(row);
    free(codes);
}

static void load_star_glow(es_backdrop_pass *pass, es_stage *stage, const es_star_glow *glow) {
    enum { VALUES = ES_STAR_GLOW_HEIGHT * ES_STAR_GLOW_WIDTH * ES_STAR_GLOW_BANDS };
    uint8_t *codes = es_stage_allocate(stage, VALUES);
    if (!codes) return;
    uint8_t *code = codes;
    for (int y = 0; y < ES_STAR_GLOW_HEIGHT; y++)
        for (int x = 0; x < ES_STAR_GLOW_WIDTH; x++)
            for (int band = 0; band < ES_STAR_GLOW_BANDS; band++)
                *code++ = (uint8_t)lround(
                    255 * sqrt(es_clamp(glow->cd_m2[y][x][band] / STAR_GLOW_WHITE_CD_M2, 0, 1)));
    es_texture_ensure(stage->gpu, &pass->star_glow, ES_STAR_GLOW_WIDTH, ES_STAR_GLOW_HEIGHT, 1, GL_RGBA8);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
    es_texture_write(&pass->star_glow, 0, 0, ES_STAR_GLOW_WIDTH, ES_STAR_GLOW_HEIGHT, codes);
    free(codes);
}

/* NULL while there is nothing to draw. */
static const es_star_glow *load_maps(es_backdrop_pass *pass, es_stage *stage) {
    const double texels_wanted = ES_TAU * stage->scene->projection.y_per_radian;
    const int level = (int)es_clamp(ceil(log2(texels_wanted / 512)), 0, ES_MILKY_WAY_LEVELS - 1);
    if (!pass->levels[level].id) load_milky_way(pass, stage, level);
    if (pass->levels[level].id) pass->milky_way = pass->levels[level];
    if (!pass->milky_way.id) {
        load_milky_way(pass, stage, 0);
        pass->milky_way = pass->levels[0];
    }
    const es_star_glow *glow = NULL;
    es_error error;
    if (!es_stage_accept(stage, es_star_glow_open(stage->pack, &glow, &error), &error)) return NULL;
    if (!pass->star_glow.id) load_star_glow(pass, stage, glow);
    return pass->milky_way.id ? glow : NULL;
}

static void use_with_milky_way(es_backdrop_pass *pass, es_stage *stage, const es_star_glow *glow,
                               double complete_vmag, int step) {
    es_gpu *gpu = stage->gpu;
    /* The glow stands in for points, so it takes their gain. */
    const double gain =
        stage->exposure->composite ? es_exposure_faint_point_scale(stage->exposure) / ES_DIFFUSE_SCALE : 1;
    float whites[ES_STAR_GLOW_BANDS];
    for (int band = 0; band < ES_STAR_GLOW_BANDS; band++)
        whites[band] = (float)(STAR_GLOW_WHITE_CD_M2 * gain *
                               es_clamp(ES_STAR_GLOW_FIRST_VMAG + band + 1 - complete_vmag, 0, 1));
    const double level =
        log2(step * pass->milky_way.width / (ES_TAU * stage->scene->projection.y_per_radian));
    const double magnified_below = stage->scene->quality == ES_QUALITY_HIGH ? -1 : -2.2;
    char defines[64];
    snprintf(defines, sizeof defines, "MILKY_WAY%s%s%s", es_zodiacal_shows(stage) ? " ZODIACAL" : "",
             whites[ES_STAR_GLOW_BANDS - 1] > 0 ? " STAR_GLOW" : "",
             level < magnified_below ? " MAGNIFIED" : "");
    es_stage_use(stage, "screen.vert.glsl", "backdrop.frag.glsl", NULL, defines);
    const double starlight = stage->scene->environment->starlight;
    es_zodiacal_bind(stage);
    es_set_mat3(gpu, "camera_to_icrf", es_transpose(stage->scene->pose.icrf_to_camera));
    es_set_texture(gpu, "milky_way", &pass->milky_way);
    es_set_float(gpu, "milky_way_white",
                 MILKY_WAY_WHITE_CD_M2 * starlight * stage->exposure->magnified_share);
    es_set_float(gpu, "milky_way_level", level);
    es_set_texture(gpu, "star_glow", &pass->star_glow);
    es_set_vec4s(gpu, "star_glow_whites", whites, 1);
    es_set_rgb(gpu, "star_glow_tint", es_rgb_scale(glow->tint, starlight));
}

/* How many pixels a side share one sample. From aloft, the air is a thin band with sharp edges. */
static int coarseness(const es_backdrop_pass *pass, const es_scene *scene, bool milky_way) {
    const bool smooth_air = !scene->in_air || scene->eye.height_m < 2 * scene->air.medium.scale_m[ES_GAS];
    if (scene->quality == ES_QUALITY_HIGH || !smooth_air || scene->projection.y_per_radian < 200) return 1;
    if (!milky_way || scene->quality == ES_QUALITY_LOW) return 4;
    const double texel_px = ES_TAU * scene->projection.y_per_radian / pass->milky_way.width;
    return (int)es_clamp(1.8 * texel_px, 1, 4);
}

/* Runs the current program at a lower resolution, and enlarges the result unless the sky is kept apart.
 */
static void draw_coarsely(es_backdrop_pass *pass, es_stage *stage, es_pixel_box box, int step) {
    es_gpu *gpu = stage->gpu;
    es_projection coarse = es_projection_shrunk(stage->scene->projection, step);
    coarse = es_projection_tile(coarse, -1, -1, coarse.width + 2, coarse.height + 2);
    es_target_ensure(gpu, &pass->coarse, coarse.width, coarse.height, gpu->light_format);
    es_target_bind(&pass->coarse);
    glClearBufferfv(GL_COLOR, 0, (const float[4]){0});
    es_projection_bind(gpu, &coarse);
    es_stage_draw_box(stage, (es_pixel_box){.x = box.x / step,
                                            .y = box.y / step,
                                            .width = box.width / step + 4,
                                            .height = box.height / step + 4});
    if (stage->sky) {
        *stage->sky = (es_sky_layer){.texture = &pass->coarse.colour, .target = &pass->coarse, .step = step};
        return;
    }
    es_target_bind(stage->target);
    es_enlarge_use(gpu, &pass->coarse.colour, step, 1);
    es_stage_draw_box(stage, box);
}

void es_backdrop_pass_draw(es_backdrop_pass *pass, es_stage *stage, double complete_vmag) {
    const es_scene *scene = stage->scene;
    const es_cone sky = {es_apply(scene->pose.icrf_to_camera, es_scene_up(scene)),
                         ES_PI / 2 - es_scene_lowest_sky(scene)};
    const es_pixel_box box = es_cone_bounds(&scene->projection, sky);
    const es_star_glow *glow =
        box.width && es_shows_diffuse_sky(stage->exposure) ? load_maps(pass, stage) : NULL;
    if (!box.width || (!glow && !scene->in_air)) return;
    const int step = coarseness(pass, scene, glow != NULL);
    if (glow)
        use_with_milky_way(pass, stage, glow, complete_vmag, step);
    else
        es_stage_use(stage, "screen.vert.glsl", "backdrop.frag.glsl", NULL, "");
    if (step > 1)
        draw_coarsely(pass, stage, box, step);
    else
        es_stage_draw_box(stage, box);
}

void es_backdrop_pass_release(es_backdrop_pass *pass) {
    for (int level = 0; level < ES_MILKY_WAY_LEVELS; level++) es_texture_release(&pass->levels[level]);
    pass->milky_way = (es_texture){0};
    es_texture_release(&pass->star_glow);
    es_target_release(&pass->coarse);
}
