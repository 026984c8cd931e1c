#include "api/surround.h"

#include <string.h>

#include "base/median.h"
#include "settings/fields.h"

enum { PLUS_Z = 4, MEASURED_ROWS = 180, MEASURED_COLUMNS = 2 * MEASURED_ROWS };

/* The picture's own shot, but for where the camera faces. */
typedef struct turned_shot {
    es_shot shot, own;
    es_mat3 horizon_to_camera;
    es_environment discless;
} turned_shot;

static es_status turned_pose(void *user, double seconds, es_pose *pose, es_error *error) {
    const turned_shot *turned = user;
    ES_TRY(turned->own.pose_at(turned->own.user, seconds, pose, error));
    pose->icrf_to_camera = es_compose(turned->horizon_to_camera, pose->observer.icrf_to_horizon);
    return ES_OK;
}

static void begin_shot(turned_shot *turned, es_graphics *graphics, const es_observatory *observatory) {
    turned->shot = turned->own = es_graphics_shot(graphics, observatory);
    turned->shot.lens = es_settings_defaults().lens;
    turned->shot.lens.focal_mm = es_lens_focal_for_fov(&turned->shot.lens, ES_PI / 2);
    turned->shot.display.view = ES_DISPLAY_RADIANCE;
    turned->shot.display.gamut = ES_GAMUT_SRGB;
    turned->shot.overlay = NULL;
    turned->shot.pose_at = turned_pose;
    turned->shot.user = turned;
}

static void leave_out_discs(turned_shot *turned) {
    turned->discless = *turned->shot.environment;
    turned->discless.sun.disc = turned->discless.moon.disc = false;
    turned->shot.environment = &turned->discless;
}

/* A cube's faces are mirror images of what a camera at its centre sees. */
static void face_toward(turned_shot *turned, int face, double north_deg) {
    es_mat3 camera = es_cube_face_axes(face);
    for (int row = 0; row < 3; row++) camera.row[row] = es_scale(camera.row[row], -1);
    turned->horizon_to_camera = es_compose(camera, es_host_axes(north_deg));
}

typedef struct face_sink {
    float *next;
    int side;
} face_sink;

static es_status mirror_rows(void *user, const void *rows, int row_count, es_error *error) {
    (void)error;
    face_sink *face = user;
    for (size_t pixel = 0; pixel < (size_t)row_count * face->side; pixel++, face->next += 4) {
        const size_t mirrored = pixel - pixel % face->side + (face->side - 1 - pixel % face->side);
        memcpy(face->next, (const float *)rows + 4 * mirrored, 4 * sizeof(float));
    }
    return ES_OK;
}

static es_status draw_faces(es_light_cube *cube, es_graphics *graphics, const es_observatory *observatory,
                            double north_deg, es_error *error) {
    turned_shot turned;
    begin_shot(&turned, graphics, observatory);
    leave_out_discs(&turned);
    turned.shot.projection = ES_RECTILINEAR;
    turned.shot.width = turned.shot.height = cube->side;
    for (int face = 0; face < ES_CUBE_FACES; face++) {
        face_sink sink = {es_light_cube_row(cube, 0, face, 0), cube->side};
        face_toward(&turned, face, north_deg);
        ES_TRY(es_renderer_photograph(graphics->renderer, &turned.shot, ES_SAMPLES_FLOAT, mirror_rows, &sink,
                                      error));
    }
    return ES_OK;
}

static es_status add_lights(es_surround *surround, es_graphics *graphics, const es_observatory *observatory,
                            double north_deg, es_error *error) {
    ES_TRY(es_clear_sky_place(&surround->clear, observatory, error));
    ES_TRY(es_scene_use_cache(&surround->clear.scene, &graphics->cache, error));
    surround->daylight = es_direct_light(&surround->clear.scene, north_deg);
    return ES_OK;
}

typedef struct meter {
    int row;
    es_rgb level_lx;
    double zenith[2 * MEASURED_COLUMNS];
} meter;

static es_status meter_rows(void *user, const void *rows, int row_count, es_error *error) {
    (void)error;
    meter *sum = user;
    const float *pixel = rows;
    for (; row_count > 0 && sum->row < MEASURED_ROWS / 2; row_count--, sum->row++) {
        const double step = ES_PI / MEASURED_ROWS,
                     weight = sin(2 * step * (sum->row + 0.5)) / 2 * step * step;
        for (int column = 0; column < MEASURED_COLUMNS; column++, pixel += 4) {
            const es_rgb light = {pixel[0], pixel[1], pixel[2]};
            sum->level_lx = es_rgb_add(sum->level_lx, es_rgb_scale(light, weight));
            if (sum->row < 2) sum->zenith[sum->row * MEASURED_COLUMNS + column] = es_luminance(light);
        }
    }
    return ES_OK;
}

es_status es_surround_measure(es_surround *surround, es_graphics *graphics, const es_observatory *observatory,
                              double north_deg, es_error *error) {
    turned_shot turned;
    begin_shot(&turned, graphics, observatory);
    leave_out_discs(&turned);
    face_toward(&turned, PLUS_Z, north_deg);
    turned.shot.projection = ES_EQUIRECT;
    turned.shot.width = MEASURED_COLUMNS, turned.shot.height = MEASURED_ROWS;
    meter sum = {0};
    ES_TRY(
        es_renderer_photograph(graphics->renderer, &turned.shot, ES_SAMPLES_FLOAT, meter_rows, &sum, error));
    ES_TRY(add_lights(surround, graphics, observatory, north_deg, error));
    es_daylight_set_sky(&surround->daylight, sum.level_lx, es_median(sum.zenith, ES_COUNT(sum.zenith)));
    return ES_OK;
}

es_status es_surround_draw(es_surround *surround, es_graphics *graphics, const es_observatory *observatory,
                           int side, double north_deg, es_error *error) {
    if (!side || surround->cube.side != side) {
        es_light_cube_release(&surround->cube);
        ES_TRY(es_light_cube_open(&surround->cube, side, error));
    }
    ES_TRY(draw_faces(&surround->cube, graphics, observatory, north_deg, error));
    ES_TRY(add_lights(surround, graphics, observatory, north_deg, error));
    es_daylight_set_sky(&surround->daylight, es_light_cube_level_lux(&surround->cube),
                        es_light_cube_zenith(&surround->cube));
    return ES_OK;
}

void es_surround_release(es_surround *surround) {
    es_clear_sky_release(&surround->clear);
    es_light_cube_release(&surround->cube);
}

es_status es_surround_sphere(es_graphics *graphics, const es_observatory *observatory, double north_deg,
                             es_row_sink *sink, void *sink_user, es_error *error) {
    turned_shot turned;
    begin_shot(&turned, graphics, observatory);
    turned.shot.projection = ES_EQUIRECT;
    face_toward(&turned, PLUS_Z, north_deg);
    return es_renderer_photograph(graphics->renderer, &turned.shot, ES_SAMPLES_FLOAT, sink, sink_user, error);
}
