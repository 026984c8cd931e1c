#include "earthshine/panorama.h"

#include <stdlib.h>

#include "api/surround.h"
#include "api/view.h"
#include "astro/world.h"
#include "base/sized.h"

static const double DARKEST_SCALED_LX = 1e-6; /* keeps the scale finite where there is no light at all */

void es_view_level_ground(es_view *view) {
    es_view_take_camera(view);
    es_settings *settings = &view->picture.settings;
    if (settings->framing.arm != ES_ARM_SURFACE) return;
    settings->terrain.kind = ES_TERRAIN_OFF;
    settings->framing.ground.elevation_m = view->picture.ground_m;
}

typedef struct job {
    es_view *view;
    es_surround surround;
    es_panorama panorama;
    es_panorama_sink *sink;
    void *user;
    float row[4 * ES_LARGEST_SIDE];
} job;

/* Leaves the light in the job's surround. */
typedef es_status job_step(job *work, es_error *error);

static es_status work_out_clear(job *work, es_error *error) {
    const es_observatory *picture = &work->view->picture;
    ES_TRY(es_world_prepare(work->view->world, picture->settings.time, error));
    ES_TRY(es_clear_sky_update(&work->surround.clear, picture, error));
    work->surround.daylight = es_clear_sky_daylight(&work->surround.clear, work->panorama.heading_deg);
    return ES_OK;
}

static es_status measure(job *work, es_error *error) {
    es_view *view = work->view;
    const es_panorama *panorama = &work->panorama;
    ES_TRY(es_view_check_files(view, error));
    ES_TRY(es_view_prepare(view, error));
    if (!panorama->cube_side)
        return es_surround_measure(&work->surround, &view->graphics, &view->picture, panorama->heading_deg,
                                   error);
    return es_surround_draw(&work->surround, &view->graphics, &view->picture, panorama->cube_side,
                            panorama->heading_deg, error);
}

static es_status pass_sphere_rows(void *user, const void *rows, int row_count, es_error *error) {
    job *work = user;
    const int width = work->view->picture.settings.width;
    for (size_t row = 0; row < (size_t)row_count; row++) {
        es_scale_rgb_floats(work->row, (const float *)rows + 4 * row * width, width, work->panorama.scale);
        ES_TRY(work->sink(work->user, 0, work->row, width, error));
    }
    return ES_OK;
}

static es_status pass_cube_level(job *work, int level, es_error *error) {
    const es_light_cube *cube = &work->surround.cube;
    const int side = cube->side >> level;
    for (int row = 0; row < side; row++) {
        for (int face = 0; face < ES_CUBE_FACES; face++)
            es_scale_rgb_floats(work->row + (size_t)4 * side * face,
                                es_light_cube_row(cube, level, face, row), side, work->panorama.scale);
        ES_TRY(work->sink(work->user, level, work->row, ES_CUBE_FACES * side, error));
    }
    return ES_OK;
}

static es_status draw(job *work, es_error *error) {
    es_view *view = work->view;
    es_panorama *panorama = &work->panorama;
    ES_TRY(measure(work, error));
    const es_daylight *light = &work->surround.daylight;
    const bool in_orbit = view->picture.settings.framing.arm == ES_ARM_ORBIT; /* where nothing is level */
    const double lux = fmax(light->illuminance_lx, in_orbit ? light->sun.lux : 0);
    if (panorama->scale == 0) panorama->scale = ES_PI / fmax(lux, DARKEST_SCALED_LX);
    if (!panorama->cube_side)
        return es_surround_sphere(&view->graphics, &view->picture, panorama->heading_deg, pass_sphere_rows,
                                  work, error);
    ES_TRY(es_light_cube_filter(&work->surround.cube, error));
    for (int level = 0; level < work->surround.cube.levels; level++)
        ES_TRY(pass_cube_level(work, level, error));
    return ES_OK;
}

static es_status run(job_step *step, es_view *view, es_panorama *panorama, es_daylight *daylight,
                     es_panorama_sink *sink, void *user, es_error *error) {
    job *work = calloc(1, sizeof *work);
    if (!work) return es_out_of_memory(error);
    work->view = view, work->panorama = *panorama, work->sink = sink, work->user = user;
    const es_status status = es_pack_check(es_world_pack(view->world), step(work, error), error);
    *panorama = work->panorama;
    if (status == ES_OK) es_sized_copy(daylight, &work->surround.daylight, daylight->size, sizeof *daylight);
    es_surround_release(&work->surround);
    free(work);
    return status;
}

static es_status find_daylight(job_step *step, es_view *view, es_daylight *daylight, es_error *error) {
    const es_settings *settings = &view->picture.settings;
    if (settings->framing.arm != ES_ARM_SURFACE)
        return es_fail(error, ES_BAD_INPUT,
                       "site: say where on the ground, as in --site Lisbon or --site 38.7,-9.1");
    es_panorama axes = {.heading_deg = es_environment_north_deg(&settings->environment)};
    return run(step, view, &axes, daylight, NULL, NULL, error);
}

es_status es_view_daylight(es_view *view, es_daylight *daylight, es_error *error) {
    return find_daylight(measure, view, daylight, error);
}

es_status es_view_clear_daylight(es_view *view, es_daylight *daylight, es_error *error) {
    return find_daylight(work_out_clear, view, daylight, error);
}

es_status es_view_panorama(es_view *view, es_panorama *panorama, es_daylight *daylight,
                           es_panorama_sink *sink, void *user, es_error *error) {
    const es_settings *settings = &view->picture.settings;
    es_panorama own = {0};
    es_sized_copy(&own, panorama, panorama->size, sizeof own);
    if (!(own.scale >= 0 && isfinite(own.scale)))
        return es_fail(error, ES_BAD_INPUT, "scale: %g is not accepted; give a factor, or 0", own.scale);
    if (!own.cube_side && settings->width != 2 * settings->height)
        return es_fail(error, ES_BAD_INPUT, "size: %dx%d is not accepted; give a width of twice the height",
                       settings->width, settings->height);
    const double north_deg = settings->environment.north_deg;
    own.heading_deg = isnan(north_deg) ? settings->framing.ground.heading : north_deg;
    ES_TRY(run(draw, view, &own, daylight, sink, user, error));
    es_sized_copy(panorama, &own, panorama->size, sizeof own);
    return ES_OK;
}
