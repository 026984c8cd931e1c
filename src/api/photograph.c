/* Finished photographs of a view. */
#include "earthshine/photograph.h"

#include <string.h>

#include "api/truth.h"
#include "api/view.h"
#include "base/sized.h"
#include "earthshine/services.h"
#include "scene/star_limits.h"

_Static_assert(ES_TIME_TEXT <= sizeof((es_image_info *)0)->utc, "an image's time must have room");

/* The tangent plane that fits best across the middle of the picture. */
static es_sky_plane sky_plane_of(const es_scene *scene) {
    const es_projection *projection = &scene->projection;
    const es_vec3 centre = es_scene_astrometric(scene, projection->axis_x, projection->axis_y);
    const double ra = es_longitude(centre);
    const es_vec3 east = es_direction(ra + ES_PI / 2, 0), north = es_cross(centre, east);
    es_sky_plane plane = {.ra_deg = fmod(ra / ES_DEGREE + 360, 360),
                          .dec_deg = es_latitude(centre) / ES_DEGREE,
                          .pixel = {projection->axis_x + 0.5, projection->axis_y + 0.5}};
    const double reach_px = fmin(projection->width, projection->height) / 4.0;
    for (int axis = 0; axis < 2; axis++) {
        const double x = axis ? 0 : reach_px, y = axis ? reach_px : 0;
        const es_vec3 from = es_scene_astrometric(scene, projection->axis_x - x, projection->axis_y - y);
        const es_vec3 to = es_scene_astrometric(scene, projection->axis_x + x, projection->axis_y + y);
        const es_vec3 step =
            es_sub(es_scale(to, 1 / es_dot(to, centre)), es_scale(from, 1 / es_dot(from, centre)));
        plane.degrees[0][axis] = es_dot(step, east) / (2 * reach_px) / ES_DEGREE;
        plane.degrees[1][axis] = es_dot(step, north) / (2 * reach_px) / ES_DEGREE;
    }
    return plane;
}

/* Stands before the caller's sink, since the scene is known only once the first rows have been drawn. */
typedef struct describer {
    es_image_info info, *wanted; /* `wanted` is NULL once it has been filled */
    const es_view *view;
    const es_renderer *renderer;
    es_row_sink *sink;
    void *user;
} describer;

static es_status describe_and_pass_on(void *user, const void *rows, int row_count, es_error *error) {
    describer *work = user;
    if (work->wanted) {
        if (work->info.has_sky_plane) work->info.sky_plane = sky_plane_of(es_renderer_scene(work->renderer));
        es_view_credit(work->view, work->info.credit);
        es_sized_copy(work->wanted, &work->info, work->wanted->size, sizeof work->info);
        work->wanted = NULL;
    }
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
    info->exposure_s = shown == ES_DISPLAY_RADIANCE || shown == ES_DISPLAY_EXPOSED ? 0 : shot->lens.shutter_s;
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
    es_shot shot = es_graphics_shot(&view->graphics, &view->trial);
    shot.override = view->override;
    shot.metered_cd_m2 = options->metered_cd_m2;
    ES_TRY(check_faintest(&shot, error));
    const bool floats = work->info.samples == ES_SAMPLES_FLOAT;
    if (shot.display.view == ES_DISPLAY_BY_OUTPUT)
        shot.display.view = floats ? ES_DISPLAY_RADIANCE : ES_DISPLAY_FINAL;
    if (work->wanted && floats) shot.display.gamut = ES_GAMUT_SRGB;
    if (work->wanted) ES_TRY(describe(view, &shot, &work->info, error));
    work->view = view;
    work->renderer = view->graphics.renderer;
    es_status drawn = es_renderer_photograph(view->graphics.renderer, &shot, work->info.samples,
                                             describe_and_pass_on, work, error);
    if (drawn == ES_OK && options->stars)
        drawn = es_truth_list(work->renderer, options->stars, options->stars_user, error);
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
