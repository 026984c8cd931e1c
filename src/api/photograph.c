/* Finished photographs of a view. */
#include "earthshine/photograph.h"

#include <string.h>

#include "api/counts.h"
#include "api/describe.h"
#include "api/truth.h"
#include "api/view.h"
#include "base/random.h"
#include "base/sized.h"
#include "earthshine/services.h"
#include "scene/star_limits.h"
#include "settings/equipment.h"

_Static_assert(ES_TIME_TEXT <= sizeof((es_image_info *)0)->utc, "an image's time must have room");

/* Stands before the caller's sink, since the scene is known only once the first rows have been drawn. */
typedef struct describer {
    es_image_info info, *wanted; /* `wanted` may be NULL */
    es_view *view;
    const es_shot *shot;
    es_mat3 midway; /* the camera, half way through the shutter's time */
    es_counter counter;
    bool begun;
    es_row_sink *sink;
    void *user;
} describer;

static bool is_timed(const es_shot *shot) {
    return shot->display.view != ES_DISPLAY_RADIANCE && shot->display.view != ES_DISPLAY_EXPOSED;
}

/* A meter is taken to have chosen the shutter. Frames of another instant or attitude have other noise. */
static es_status begin(describer *work, es_error *error) {
    const es_shot *shot = work->shot;
    const es_renderer *renderer = work->view->graphics.renderer;
    const es_readout *readout = es_renderer_readout(renderer);
    const es_scene *scene = es_renderer_scene(renderer);
    const double exposure_s = es_readout_shutter_s(readout, &shot->lens);
    es_pose pose = scene->pose;
    if (is_timed(shot) && exposure_s > 0)
        ES_TRY(shot->pose_at(shot->user, shot->lens.shutter_s / 2, &pose, error));
    work->midway = pose.icrf_to_camera;
    work->begun = true;
    if (shot->display.view == ES_DISPLAY_RAW) {
        const double apart[] = {pose.observer.at.day, pose.observer.at.fraction, exposure_s,
                                work->midway.row[2].x, work->midway.row[2].z};
        work->counter = (es_counter){
            .raw = es_raw_of(&shot->lens, &shot->sensor, &shot->processing, shot->height, exposure_s),
            .width = shot->width,
            .samples = work->info.samples,
            .sink = work->sink,
            .user = work->user};
        work->counter.raw.seed = es_hash_bytes(shot->seed, apart, sizeof apart);
        work->sink = es_counter_take, work->user = &work->counter;
        es_describe_counts(&work->counter.raw, &shot->sensor, readout->white, &work->info.counts);
        work->info.exposure_s = exposure_s;
    }
    if (!work->wanted) return ES_OK;
    if (work->info.has_sky_plane) es_describe_sky(scene, work->midway, &work->info);
    if (work->info.link)
        es_describe_capture(&work->view->trial, is_timed(shot) ? exposure_s : 0, &work->info.capture);
    es_view_credit(work->view, work->info.credit);
    es_sized_copy(work->wanted, &work->info, work->wanted->size, sizeof work->info);
    return ES_OK;
}

static es_status describe_and_pass_on(void *user, const void *rows, int row_count, es_error *error) {
    describer *work = user;
    if (!work->begun) ES_TRY(begin(work, error));
    return work->sink(work->user, rows, row_count, error);
}

static es_status describe(es_view *view, const es_shot *shot, es_image_info *info, es_error *error) {
    const es_settings *settings = &view->picture.settings;
    const es_display_view shown = shot->display.view;
    info->width = shot->width;
    info->height = shot->height;
    info->display_p3 = shot->display.gamut == ES_GAMUT_P3;
    info->cd_m2 = shown == ES_DISPLAY_RADIANCE;
    info->whole_sphere = shot->projection == ES_EQUIRECT && shot->width == 2 * shot->height;
    info->exposure_s = is_timed(shot) ? shot->lens.shutter_s : 0;
    if (!settings->metadata) return ES_OK;
    es_time_text(settings->time, info->utc);
    info->has_sky_plane = shot->projection == ES_RECTILINEAR;
    info->link = es_view_link(view);
    return *info->link ? ES_OK : es_out_of_memory(error);
}

static es_status check_faintest(const es_shot *shot, es_error *error) {
    const es_projection whole = es_lens_projection(&shot->lens, shot->projection, shot->width, shot->height);
    const double deepest_vmag = es_deepest_vmag(&whole);
    if (!(shot->environment->faintest_vmag > deepest_vmag)) return ES_OK;
    return es_fail(
        error, ES_BAD_INPUT,
        "faintest: a picture this wide could hold more stars than pixels; give at most %g, or a longer lens",
        floor(10 * deepest_vmag) / 10);
}

static es_status photograph(es_view *view, const es_photograph_options *options, describer *work,
                            es_error *error) {
    const int width = options->width, height = options->height;
    if (width < 1 || height < 1 || width > ES_LARGEST_SIDE || height > ES_LARGEST_SIDE ||
        (double)width * height > ES_MOST_PIXELS)
        return es_fail(error, ES_BAD_INPUT,
                       "size: %dx%d is not accepted; give sides of 1 to %d pixels, and %d pixels in all",
                       width, height, ES_LARGEST_SIDE, ES_MOST_PIXELS);
    ES_TRY(es_view_prepare(view, error));
    view->trial = view->picture;
    view->trial.settings.width = width;
    view->trial.settings.height = height;
    if (options->raw) view->trial.settings.display.view = ES_DISPLAY_RAW;
    const bool raw = view->trial.settings.display.view == ES_DISPLAY_RAW;
    if (raw) es_settings_expose_once(&view->trial.settings);
    es_shot shot = es_graphics_shot(&view->graphics, &view->trial);
    shot.override = view->override;
    shot.metered_cd_m2 = options->metered_cd_m2;
    ES_TRY(check_faintest(&shot, error));
    const bool floats = work->info.samples == ES_SAMPLES_FLOAT;
    if (shot.display.view == ES_DISPLAY_BY_OUTPUT)
        shot.display.view = floats ? ES_DISPLAY_RADIANCE : ES_DISPLAY_FINAL;
    if (raw || (work->wanted && floats)) shot.display.gamut = ES_GAMUT_SRGB;
    if (work->wanted) ES_TRY(describe(view, &shot, &work->info, error));
    work->view = view;
    work->shot = &shot;
    es_status drawn =
        es_renderer_photograph(view->graphics.renderer, &shot, raw ? ES_SAMPLES_FLOAT : work->info.samples,
                               describe_and_pass_on, work, error);
    if (drawn == ES_OK && options->stars)
        drawn =
            es_truth_list(view->graphics.renderer, work->midway, options->stars, options->stars_user, error);
    work->shot = NULL;
    view->graphics.overlay_built = false;
    view->frame.stale |= shot.overlay != NULL; /* es_view_labels is about the live view */
    return es_graphics_outcome(&view->graphics, drawn, error);
}

es_status es_view_photograph_rows(es_view *view, const es_photograph_options *options, es_sample_kind samples,
                                  es_image_info *info, es_row_sink *sink, void *user, es_error *error) {
    if ((unsigned)samples > ES_SAMPLES_FLOAT)
        return es_fail(error, ES_BAD_INPUT, "samples: %d is no es_sample_kind", (int)samples);
    ES_TRY(es_view_check_files(view, error));
    es_photograph_options chosen = {0};
    if (options) es_sized_copy(&chosen, options, options->size, sizeof chosen);
    if (!chosen.width && !chosen.height) {
        chosen.width = view->picture.settings.width;
        chosen.height = view->picture.settings.height;
    }
    describer work = {
        .info = {.samples = samples, .mark = chosen.mark}, .wanted = info, .sink = sink, .user = user};
    return photograph(view, &chosen, &work, error);
}

typedef struct canvas {
    char *next;
    size_t row_bytes;
} canvas;

static es_status copy_rows(void *user, const void *rows, int row_count, es_error *error) {
    (void)error;
    canvas *into = user;
    memcpy(into->next, rows, into->row_bytes * row_count);
    into->next += into->row_bytes * row_count;
    return ES_OK;
}

static es_status photograph_whole(es_view *view, int width, int height, es_sample_kind samples, void *pixels,
                                  es_error *error) {
    canvas into = {pixels, ES_PIXEL_BYTES(samples) * width};
    describer work = {.info.samples = samples, .sink = copy_rows, .user = &into};
    return photograph(view, &(es_photograph_options){.width = width, .height = height}, &work, error);
}

es_status es_view_photograph(es_view *view, int width, int height, uint8_t *rgba, es_error *error) {
    return photograph_whole(view, width, height, ES_SAMPLES_8, rgba, error);
}

es_status es_view_photograph_floats(es_view *view, int width, int height, float *rgba, es_error *error) {
    return photograph_whole(view, width, height, ES_SAMPLES_FLOAT, rgba, error);
}
