/* What the camera really sees, apart from what is true of the things that it sees. */
#include <stdlib.h>

#include "api/commands/command.h"
#include "api/pointing.h"
#include "astro/catalogue/constellations.h"
#include "astro/world.h"
#include "settings/picture.h"

enum { MOST_OBJECTS = 16, MOST_PICTURE_PIXELS = 1920 * 1200 };
static const double FAINTEST_EXPOSED = 0.01; /* of a point, if all its light fell on one pixel */
static const double UNSEEN_VMAG = 11, DISC_PX = 2;

static double faintest_shown_vmag(const es_view *view, const es_scene *scene) {
    const es_settings *settings = &es_view_shown(view)->settings;
    const es_readout *last = view->frame.drawn && !view->frame.stale ? &view->frame.readout : NULL;
    const double scale = es_single_scale(last, &settings->lens, &settings->processing);
    if (isnan(scale)) return fmin(UNSEEN_VMAG, es_twilight_limit_vmag(scene));
    return fmin(es_vmag_of_lux(FAINTEST_EXPOSED / scale / es_square(scene->projection.y_per_radian)),
                es_twilight_limit_vmag(scene));
}

static es_vec3 ray_at(const es_scene *scene, double x, double y) {
    return es_unapply(scene->pose.icrf_to_camera, es_unproject(&scene->projection, x, y));
}

static void add_horizontal(cJSON *json, const es_scene *scene, es_vec3 seen) {
    const es_horizontal toward = es_horizontal_of(&scene->pose.observer, seen);
    es_json_add_rounded(json, "azimuth_deg", toward.azimuth / ES_DEGREE, 4);
    es_json_add_rounded(json, "altitude_deg", toward.altitude / ES_DEGREE, 3);
}

static cJSON *object_json(const es_screen *screen, const es_landmark *landmark) {
    const es_scene *scene = &screen->scene;
    cJSON *json = es_landmark_json(landmark, &screen->canvas, 1);
    cJSON_DeleteItemFromObject(json, "x");
    cJSON_DeleteItemFromObject(json, "y");
    es_json_add_rounded(json, "from_left", landmark->x / scene->projection.width, 2);
    es_json_add_rounded(json, "from_top", 1 - landmark->y / scene->projection.height, 2);
    const bool is_disc = 2 * landmark->radius_px >= DISC_PX;
    cJSON_AddStringToObject(json, "seen_as", is_disc ? "disc" : "point");
    es_json_add_rounded(json, "vmag", landmark->vmag, 3);
    if (scene->pose.on_ground) add_horizontal(json, scene, ray_at(scene, landmark->x, landmark->y));
    const es_scene_body *seen = landmark->body;
    if (!seen) return json;
    es_json_add_rounded(json, "distance_km", seen->sight.distance_m / 1000, 5);
    cJSON_AddBoolToObject(json, "projected", seen->body->projected);
    if (is_disc)
        es_json_add_rounded(json, "share_of_frame_height", 2 * landmark->radius_px / scene->projection.height,
                            2);
    if (is_disc && seen->body->kind != ES_STAR)
        es_json_add_rounded(json, "lit_share", (1 + cos(seen->sight.phase_angle)) / 2, 2);
    if (is_disc && seen->body->rings != ES_RINGS_NONE)
        es_json_add_rounded(json, "rings_open_deg", fabs(es_latitude(seen->eye_m)) / ES_DEGREE, 2);
    return json;
}

static void add_objects(cJSON *json, const es_view *view, const es_screen *screen) {
    const double faintest_vmag = faintest_shown_vmag(view, &screen->scene);
    cJSON *list = cJSON_AddArrayToObject(json, "on_screen");
    if (es_skybox_is_shown(&screen->scene.environment->skybox)) {
        cJSON_AddTrueToObject(json, "hidden_by_skybox");
        return;
    }
    for (int i = 0, listed = 0; list && i < screen->landmarks.count && listed < MOST_OBJECTS; i++) {
        const es_landmark *landmark = &screen->landmarks.items[i];
        if ((2 * landmark->radius_px >= DISC_PX || landmark->vmag < faintest_vmag) &&
            !es_landmark_behind_relief(landmark, &screen->canvas))
            listed += cJSON_AddItemToArray(list, object_json(screen, landmark));
    }
}

static void add_ground(cJSON *json, const es_screen *screen) {
    const es_scene *scene = &screen->scene;
    const double star_deg =
        es_horizontal_of(&scene->pose.observer, scene->star->sight.apparent).altitude / ES_DEGREE;
    cJSON *ground = cJSON_AddObjectToObject(json, "ground");
    cJSON_AddStringToObject(ground, "light",
                            star_deg > -0.8                   ? "day"
                            : scene->in_air && star_deg > -18 ? "twilight"
                                                              : "night");
    cJSON_AddBoolToObject(ground, "has_air", scene->in_air);
    if (scene->in_air) es_json_add_number(ground, "cloud_coverage", scene->environment->clouds.coverage);
    add_horizontal(cJSON_AddObjectToObject(ground, "facing"), scene,
                   ray_at(scene, scene->projection.axis_x, scene->projection.axis_y));
    add_horizontal(cJSON_AddObjectToObject(ground, "its_star"), scene, scene->star->sight.apparent);
}

static es_status describe(es_call *call, const es_screen *screen) {
    const es_view *view = call->view;
    const es_observatory *shown = es_view_shown(view);
    const es_constellation *behind = NULL;
    ES_TRY(es_constellation_at(es_world_pack(view->world), screen->canvas.frame.axis, &behind, call->error));
    char name[ES_NAME_TEXT];
    for (int i = 0; i < screen->landmarks.count; i++)
        ES_TRY(es_landmark_name(&screen->landmarks.items[i], &screen->canvas, name, call->error));

    ES_TRY(es_call_gives(call, es_readings_json(shown)));
    cJSON *json = call->result;
    cJSON_AddBoolToObject(json, "moving", view->journey.duration_s > 0);
    const es_settings *settings = &shown->settings;
    es_json_add_rounded(
        json, "fov_deg",
        es_lens_read(&settings->lens, settings->projection, settings->width, settings->height).fov_deg, 4);
    if (view->frame.drawn && !view->frame.stale)
        cJSON_AddStringToObject(json, "exposure", view->frame.readout.text);
    cJSON_AddStringToObject(json, "toward_constellation", behind->name);
    if (screen->scene.pose.on_ground) add_ground(json, screen);
    add_objects(json, view, screen);
    if (view->request.notes[0]) cJSON_AddStringToObject(json, "notes", view->request.notes);
    char *link = es_picture_link(settings);
    cJSON_AddStringToObject(json, "link", link);
    free(link);
    return ES_OK;
}

es_status es_describe_view(es_call *call) {
    es_screen *screen = NULL;
    es_status status = es_screen_open(call->view, MOST_OBJECTS, &screen, call->error);
    if (status == ES_OK) status = describe(call, screen);
    es_screen_close(screen);
    if (status != ES_PENDING || call->command->effect == ES_READS) return status;
    /* The move has been made, so the call must not be made again. */
    return es_call_gives(call, es_readings_json(es_view_shown(call->view)));
}

es_status es_describe_move(es_call *call) {
    const double seconds = call->view->journey.duration_s;
    if (seconds <= 0) return es_describe_view(call);
    ES_TRY(es_call_gives(call, cJSON_CreateObject()));
    cJSON_AddTrueToObject(call->result, "moving");
    es_json_add_number(call->result, "seconds", seconds);
    cJSON_AddItemToObjectCS(call->result, "destination", es_readings_json(&call->view->picture));
    return ES_OK;
}

es_status es_describe_transport(es_call *call) {
    es_transport_state state = {.size = sizeof state};
    es_transport_read(es_view_transport(call->view), &state);
    cJSON *json = cJSON_CreateObject();
    if (state.reason) cJSON_AddStringToObject(json, "reason", state.reason);
    cJSON_AddBoolToObject(json, "armed", state.armed);
    cJSON_AddBoolToObject(json, "playing", state.playing);
    cJSON_AddBoolToObject(json, "loop", state.loop);
    es_json_add_number(json, "hour", state.hour);
    es_json_add_number(json, "speed", state.speed);
    cJSON_AddStringToObject(json, "phase", es_day_phase_name(state.phase));
    return es_call_gives(call, json);
}

/* Describes the view at the size that was asked for. `image` then tells the host what to render. */
static es_status take_picture(es_call *call) {
    es_settings *settings = &call->view->picture.settings;
    const int width = call->view->request.settings.width, height = call->view->request.settings.height;
    if ((double)width * height > MOST_PICTURE_PIXELS)
        return es_fail(call->error, ES_BAD_INPUT,
                       "size: %dx%d is not accepted; give up to %d pixels, as 1920x1200 is. `earthshine "
                       "render --picture LINK` takes larger ones",
                       width, height, MOST_PICTURE_PIXELS);
    const int own_width = settings->width, own_height = settings->height;
    settings->width = width, settings->height = height;
    const es_status status = es_describe_view(call);
    settings->width = own_width, settings->height = own_height;
    ES_TRY(status);
    cJSON *image = cJSON_AddObjectToObject(call->result, "image");
    es_json_add_number(image, "width", width);
    es_json_add_number(image, "height", height);
    const bool added =
        cJSON_AddStringToObject(image, "format", es_call_number(call, "format") == 0 ? "png" : "jpeg");
    return added ? ES_OK : es_out_of_memory(call->error);
}

const es_command es_mcp_commands[] = {
    {"take_picture", ES_READS, take_picture, "Renders the present view, and describes what is in it.",
     "Description",
     ES_ARGUMENTS({.field = {.key = "format",
                             .type = ES_FIELD_CHOICE,
                             .choices = "png|jpeg|jpg",
                             .initial = "jpeg",
                             .help = "Of the image"}},
                  {ES_SETTING(SIZE), .field = {.help = "In pixels, up to 1920x1200 in all"}})},
    {0}};
