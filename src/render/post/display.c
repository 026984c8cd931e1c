#include "render/post/display.h"

#include <stdio.h>

#include "base/number.h"
#include "camera/cube.h"
#include "camera/raw.h"
#include "gpu/resample.h"

/* A screen shows a likeness of raw counts. A still's are counted from its floats, by camera/raw.h. */
static bool is_mosaic(const es_display_setup *setup) {
    return setup->view == ES_DISPLAY_RAW && setup->samples != ES_SAMPLES_FLOAT;
}

/* In eight bits, noise under a third of a code is lost in the dither. It peaks near an exposed 0.003. */
static bool noise_shows(const es_display_setup *setup) {
    const bool shown = setup->view == ES_DISPLAY_FINAL || is_mosaic(setup);
    if (!shown || setup->noise.per_value <= 0) return false;
    const double deviation = sqrt(0.003 * setup->noise.per_value + setup->noise.floor);
    return setup->samples != ES_SAMPLES_8 || setup->stretched || deviation * 12.92 * 255 > 1.0 / 3;
}

static void use_variant(es_gpu *gpu, const es_display_setup *setup, bool glare) {
    static const char *const VIEWS[] = {"FINAL", "RADIANCE", "", "", "GLARE_ALONE", "CLIPPING", "STOPS", ""};
    static const char *const TONES[] = {"", "FILM", "ACES", "HABLE", "LINEAR", "CAMERA"};
    static const char *const OUTPUTS[] = {"ENCODED DITHERED", "ENCODED", ""};
    const bool final = setup->view == ES_DISPLAY_FINAL;
    const char *curve = final ? TONES[es_look_tone(&setup->policy).form] : "";
    const bool extended = setup->samples == ES_SAMPLES_8 && setup->policy.headroom > 1;
    char defines[192];
    snprintf(defines, sizeof defines, "%s %s %s %s%s%s%s%s%s",
             gpu->light_format == ES_RGBA16F ? "HALF_FLOAT" : "", VIEWS[setup->view], curve,
             OUTPUTS[extended ? ES_SAMPLES_16 : setup->samples],
             !glare            ? ""
             : setup->sky_step ? " GLARE SKY"
                               : " GLARE",
             noise_shows(setup) ? " NOISE" : "", final && setup->compression > 0 ? " COMPRESSED" : "",
             setup->policy.gamut != ES_GAMUT_SRGB ? " WIDE" : "", final && setup->policy.cube ? " CUBE" : "");
    const bool grey = setup->mosaic == ES_MONOCHROME && (final || is_mosaic(setup));
    es_append(defines, sizeof defines, " ", "%s%s%s%s", es_flaw_defines(&setup->flaws),
              grey               ? " GREY"
              : is_mosaic(setup) ? " MOSAIC"
                                 : "",
              setup->stretched ? " STRETCHED" : "", final && setup->flaws.stop_px > 0 ? " EYE" : "");
    es_gpu_use(gpu, NULL, "display.frag.glsl", defines);
}

static void bind_cube(es_display_pass *pass, es_gpu *gpu, const es_cube *cube) {
    if (!pass->cube.id || pass->cube_hash != cube->hash) {
        es_texture_ensure(gpu, &pass->cube,
                          (es_texture){.kind = ES_TEXTURE_3D,
                                       .width = cube->side,
                                       .height = cube->side,
                                       .depth = cube->side,
                                       .format = gpu->light_format == ES_RGBA32F ? ES_RGB32F : ES_RGB16F});
        es_texture_write(&pass->cube, 0, cube->values);
        pass->cube_hash = cube->hash;
    }
    es_set_texture(gpu, "cube", &pass->cube);
    es_set_float(gpu, "cube_side", cube->side);
    es_set_rgb(gpu, "cube_min", cube->domain_min);
    es_set_rgb(gpu, "cube_max", cube->domain_max);
}

static es_mat3 grading_of(const es_tone *tone) {
    const es_vec3 grey = {es_luminance((es_rgb){1, 0, 0}), es_luminance((es_rgb){0, 1, 0}),
                          es_luminance((es_rgb){0, 0, 1})};
    es_mat3 grading = es_identity();
    for (int row = 0; row < 3; row++)
        grading.row[row] =
            es_scale(es_add_scaled(es_scale(grey, 1 - tone->saturation), grading.row[row], tone->saturation),
                     tone->gain);
    return grading;
}

static void bind_curve(es_display_pass *pass, es_gpu *gpu, const es_display_setup *setup) {
    const es_policy *policy = &setup->policy;
    const double peak = policy->cube ? 1 : policy->headroom;
    es_mat3 mixing = setup->balance;
    es_set_float(gpu, "peak", peak);
    es_set_float(gpu, "compression", setup->compression / policy->headroom);
    if (policy->cube) bind_cube(pass, gpu, policy->cube);
    const es_tone tone = es_look_tone(policy);
    if (tone.form <= ES_TONE_FILM) {
        mixing = es_compose(grading_of(&tone), mixing);
        es_set_vec3(gpu, "shoulder", (es_vec3){tone.knee, peak - tone.knee, tone.whitening / peak});
        es_set_vec2(gpu, "toe", tone.toe, tone.toe_slope - 1);
        es_set_rgb(gpu, "shadows", tone.shadows);
    }
    es_set_mat3(gpu, "mixing", policy->cube ? mixing : es_compose(es_gamut_matrix(policy->gamut), mixing));
}

/* An inverse hyperbolic sine (Lupton et al. 2004), which is straight for as far as the sky's noise reaches.
 */
static void bind_stretch(es_gpu *gpu, const es_display_setup *setup) {
    const double level = es_luminance(setup->background);
    const double deviation = sqrt(level * setup->noise.per_value + setup->noise.floor);
    const double softening = fmax(fmax(6 * deviation, 0.1 * level), 1e-4);
    es_set_rgb(gpu, "background", setup->background);
    es_set_vec2(gpu, "stretch", 1 / softening, 1 / asinh(fmax(1 - level, softening) / softening));
    es_set_mat3(gpu, "mixing", es_compose(es_gamut_matrix(setup->policy.gamut), setup->balance));
}

static void bind_mosaic(es_gpu *gpu, es_mosaic mosaic) {
    es_set_mat3(gpu, "mixing", es_filter_responses);
    es_set_vec4(gpu, "filters", es_mosaic_channel(mosaic, 0, 1), es_mosaic_channel(mosaic, 1, 1),
                es_mosaic_channel(mosaic, 0, 0), es_mosaic_channel(mosaic, 1, 0));
}

void es_display_draw(es_display_pass *pass, es_gpu *gpu, const es_display_setup *setup,
                     const es_texture *light, const es_texture *glare, int x, int y,
                     const es_target *output) {
    use_variant(gpu, setup, glare != NULL);
    es_set_texture(gpu, "light", light);
    es_set_float(gpu, "gain", setup->gain);
    es_set_float(gpu, "cd_m2", 1 / setup->scale);
    es_set_vec2(gpu, "origin", x, y);
    es_set_int(gpu, "seed", (int)(setup->seed >> 1));
    if (glare) {
        es_set_texture(gpu, "glare", glare);
        es_enlarge_place(gpu, glare, setup->sky_step ? setup->sky_step : 4, setup->sky_step > 0);
        es_set_float(gpu, "unscattered", 1 - setup->glare_share);
    }
    if (noise_shows(setup)) es_set_vec2(gpu, "variance", setup->noise.per_value, setup->noise.floor);
    es_flaws_bind(gpu, &setup->flaws);
    es_set_float(gpu, "retina_cd_m2", setup->flaws.retina_share / setup->scale);
    es_set_mat3(gpu, "gamut", es_gamut_matrix(setup->policy.gamut));
    if (setup->view == ES_DISPLAY_FINAL) bind_curve(pass, gpu, setup);
    if (setup->stretched) bind_stretch(gpu, setup);
    if (is_mosaic(setup)) bind_mosaic(gpu, setup->mosaic);
    es_gpu_fill(gpu, (es_draw){.target = output});
}
