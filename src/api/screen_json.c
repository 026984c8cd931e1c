/* What is where on a view's screen, as JSON: clicks, labels, the selection, the drop, and a description for
 * an agent. */
#include <stdlib.h>

#include "api/json.h"
#include "astro/address.h"
#include "astro/body_names.h"
#include "astro/catalogue/constellations.h"
#include "astro/stars/stars.h"
#include "astro/world.h"
#include "query/almanac/prospect.h"
#include "query/atlas/record.h"
#include "rig/attitude.h"
#include "settings/picture.h"

enum { MOST_OBJECTS = 16, PICKED_STARS = 200 };
static const double FAINTEST_EXPOSED = 0.01; /* of a point, if all its light fell on one pixel */
static const double UNSEEN_VMAG = 11, DISC_PX = 2;
static const double SUNRISE_DEG = -0.8, NIGHT_DEG = -18; /* the star's altitude */

typedef struct es_screen {
    es_scene scene;
    es_canvas canvas;
    es_landmarks landmarks;
} es_screen;

/* In the pixels of the `size` field. May be ES_PENDING, with the stars at hand. */
static es_status screen_open(const es_view *view, int stars, es_screen **screen, es_error *error) {
    const es_observatory *shown = es_view_shown(view);
    const es_settings *settings = &shown->settings;
    const es_pose pose = es_observatory_pose(shown, settings->time);
    const es_projection projection = es_settings_projection(settings);
    es_screen *opened = *screen = calloc(1, sizeof *opened);
    if (!opened) return es_out_of_memory(error);
    ES_TRY(
        es_scene_build(&opened->scene, &pose, &projection, &settings->environment, settings->quality, error));
    es_overlay_canvas(&opened->canvas, shown, &opened->scene);
    return es_landmarks_gather(&opened->landmarks, &opened->canvas, stars, error);
}

static void screen_close(es_screen *screen) {
    if (screen) es_scene_release(&screen->scene);
    free(screen);
}

static void add_pixels(cJSON *json, const char *key, double pixels) {
    es_json_add_number(json, key, round(pixels * 100) / 100);
}

/* NULL while the name is on its way. `shrink` takes the canvas's pixels to those of the `size` field. */
static cJSON *landmark_json(const es_landmark *landmark, const es_canvas *canvas, double shrink) {
    const es_object object = landmark->object;
    char name[ES_NAME_TEXT], address[ES_ADDRESS_TEXT];
    if (es_landmark_name(landmark, canvas, name, NULL) != ES_OK) return NULL;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "name", name);
    const es_system *system = canvas->scene->pose.observer.system;
    if (object.feature) es_object_identify(system->world, system->seed, object, NULL, address, NULL);
    cJSON_AddStringToObject(json, "address",
                            object.feature   ? address
                            : landmark->body ? es_address_format(system, object.body, address)
                                             : es_system_address(object.system, address));
    cJSON_AddStringToObject(json, "kind",
                            object.feature                  ? "feature"
                            : landmark->body                ? es_body_kind_name(landmark->body->body->kind)
                            : es_is_deep_sky(object.system) ? "deep-sky"
                                                            : "star");
    cJSON_AddBoolToObject(json, "projected", es_landmark_is_projected(landmark));
    add_pixels(json, "x", landmark->x * shrink);
    add_pixels(json, "y", (canvas->scene->projection.height - landmark->y) * shrink);
    return json;
}

static double overlay_shrink(const es_view *view) {
    return (double)view->picture.settings.height / view->graphics.overlay.canvas.scene->projection.height;
}

/* What the last frame's label at that place names, or NULL. */
static cJSON *labelled_json(const es_view *view, double x, double y) {
    const es_overlay *overlay = &view->graphics.overlay;
    if (!view->graphics.overlay_built) return NULL;
    const double shrink = overlay_shrink(view);
    x /= shrink, y = (view->picture.settings.height - y) / shrink;
    for (const es_label *label = overlay->labels.items; label < overlay->labels.items + overlay->labels.count;
         label++)
        if (label->has_landmark && x >= label->x && x <= label->x + label->width &&
            fabs(y - label->y - label->em_px / 3) <= label->em_px)
            return landmark_json(&label->landmark, &overlay->canvas, shrink);
    return NULL;
}

const char *es_view_pick(es_view *view, double x, double y, double reach_px) {
    es_screen *screen = NULL;
    cJSON *json = labelled_json(view, x, y);
    if (json) return es_view_keep_json(view, json);
    const es_status status = screen_open(view, PICKED_STARS, &screen, NULL);
    if (status == ES_OK || status == ES_PENDING) {
        const es_landmark *landmark = es_landmark_at(&screen->landmarks, &screen->canvas, x,
                                                     view->picture.settings.height - y, fmax(reach_px, 1));
        if (landmark && !es_landmark_behind_relief(landmark, &screen->canvas))
            json = landmark_json(landmark, &screen->canvas, 1);
    }
    screen_close(screen);
    return es_view_keep_json(view, json);
}

static cJSON *label_json(const es_label *label, const es_canvas *canvas, double shrink) {
    const double height = canvas->scene->projection.height;
    cJSON *json =
        label->has_landmark ? landmark_json(&label->landmark, canvas, shrink) : cJSON_CreateObject();
    if (!label->has_landmark) {
        cJSON_AddStringToObject(json, "name", label->text);
        cJSON_AddStringToObject(json, "kind", label->is_note ? "note" : "constellation");
    }
    if (label->is_note) {
        char colour[sizeof "#rrggbb"];
        es_format(colour, sizeof colour, "#%02lx%02lx%02lx", lroundf(255 * label->ink.r),
                  lroundf(255 * label->ink.g), lroundf(255 * label->ink.b));
        cJSON_AddStringToObject(json, "colour", colour);
    }
    cJSON_AddStringToObject(json, "text", label->text);
    add_pixels(json, "left", label->x * shrink);
    add_pixels(json, "baseline", (height - label->y) * shrink);
    add_pixels(json, "width", label->width * shrink);
    add_pixels(json, "em", label->em_px * shrink);
    if (!label->has_landmark) return json;
    cJSON *leader = cJSON_AddObjectToObject(json, "leader");
    add_pixels(leader, "x1", label->leader.x * shrink);
    add_pixels(leader, "y1", (height - label->leader.y) * shrink);
    add_pixels(leader, "x2", label->leader.end_x * shrink);
    add_pixels(leader, "y2", (height - label->leader.end_y) * shrink);
    return json;
}

const char *es_view_labels(es_view *view) {
    const es_overlay *overlay = &view->graphics.overlay;
    cJSON *list = cJSON_CreateArray();
    for (int i = 0; view->graphics.overlay_built && i < overlay->labels.count; i++)
        cJSON_AddItemToArray(list,
                             label_json(&overlay->labels.items[i], &overlay->canvas, overlay_shrink(view)));
    return es_view_keep_json(view, list);
}

static void add_moment(cJSON *json, const char *key, const es_observatory *picture, double seconds) {
    char text[ES_TIME_TEXT];
    if (isfinite(seconds) &&
        es_time_local(es_world_host(picture->system.world), picture->settings.zone,
                      es_instant_after(picture->settings.time, seconds), text, NULL) == ES_OK)
        cJSON_AddStringToObject(json, key, text);
}

static cJSON *prospect_json(const es_observatory *picture, const es_record *record, es_object object,
                            const es_prospect *prospect) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "name", record->entry.name);
    cJSON_AddStringToObject(json, "address", record->entry.address);
    cJSON_AddStringToObject(json, "summary", record->summary);
    cJSON_AddBoolToObject(json, "projected", record->entry.projected);
    cJSON_AddBoolToObject(json, "can_visit", !es_is_deep_sky(object.system));
    es_json_add_number(json, "vmag", object.feature ? NAN : prospect->sight.vmag);
    cJSON_AddStringToObject(json, "constellation", prospect->constellation->name);
    es_json_add_number(json, "ra_deg",
                       es_wrap_degrees(es_longitude(prospect->sight.astrometric) / ES_DEGREE));
    es_json_add_number(json, "dec_deg", es_latitude(prospect->sight.astrometric) / ES_DEGREE);
    es_json_add_number(json, "az_deg", prospect->toward.azimuth / ES_DEGREE);
    es_json_add_number(json, "alt_deg", prospect->toward.altitude / ES_DEGREE);
    cJSON_AddBoolToObject(json, "under_horizon", prospect->under_horizon);
    cJSON_AddBoolToObject(json, "timed", prospect->timed);
    add_moment(json, "rise", picture, prospect->up.from_s);
    add_moment(json, "set", picture, prospect->up.to_s);
    return json;
}

es_status es_selection_json(const es_view *view, cJSON **json, es_error *error) {
    const es_observatory *picture = &view->picture;
    if (!*picture->settings.framing.selection) {
        *json = cJSON_CreateNull();
        return ES_OK;
    }
    es_object object;
    es_prospect prospect;
    ES_TRY(es_observatory_resolve(picture, picture->settings.framing.selection, &object, error));
    ES_TRY(es_prospect_of(picture, object, &prospect, error));
    es_record *record = malloc(sizeof *record);
    if (!record) return es_out_of_memory(error);
    const es_status status =
        es_record_of(view->world, picture->system.seed, object, picture->settings.time, record, error);
    if (status == ES_OK) *json = prospect_json(picture, record, object, &prospect);
    free(record);
    return status;
}

cJSON *es_selection_place_json(const es_view *view) {
    const es_overlay *overlay = &view->graphics.overlay;
    if (!view->graphics.overlay_built || !overlay->selection_placed) return cJSON_CreateNull();
    const double shrink = overlay_shrink(view);
    const double place[] = {round(overlay->selection_place.x * shrink),
                            round(view->picture.settings.height - overlay->selection_place.y * shrink)};
    return cJSON_CreateDoubleArray(place, 2);
}

cJSON *es_drop_json(const es_drop *drop, const es_projection *projection) {
    const double latitude = drop->landing.latitude / ES_DEGREE,
                 longitude = drop->landing.longitude / ES_DEGREE;
    char site[ES_NAME_TEXT];
    es_format(site, sizeof site, "%.6f,%.6f", latitude, longitude);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "site", site);
    es_json_add_number(json, "latitude_deg", latitude);
    es_json_add_number(json, "longitude_deg", longitude);
    cJSON *curve = cJSON_AddArrayToObject(json, "curve");
    for (int i = 0; curve && i < ES_DROP_POINTS; i++) {
        es_image_point point;
        if (!es_project(projection, drop->rays[i], &point)) continue;
        cJSON *pair = cJSON_CreateArray();
        cJSON_AddItemToArray(curve, pair);
        cJSON_AddItemToArray(pair, es_json_number(point.x));
        cJSON_AddItemToArray(pair, es_json_number(projection->height - point.y));
    }
    return json;
}

static double faintest_shown_vmag(const es_view *view, const es_scene *scene) {
    const es_settings *settings = &es_view_shown(view)->settings;
    const es_readout *last = view->frame.drawn && !view->frame.stale ? &view->frame.readout : NULL;
    const double scale = es_single_scale(last, &settings->lens, &settings->processing);
    if (isnan(scale)) return fmin(UNSEEN_VMAG, es_twilight_limit_vmag(scene));
    return fmin(es_vmag_of_lux(FAINTEST_EXPOSED / scale / es_square(scene->projection.y_per_radian)),
                es_twilight_limit_vmag(scene));
}

static void add_horizontal(cJSON *json, const es_scene *scene, es_vec3 seen) {
    const es_horizontal toward = es_horizontal_of(&scene->pose.observer, seen);
    es_json_add_rounded(json, "azimuth_deg", toward.azimuth / ES_DEGREE, 4);
    es_json_add_rounded(json, "altitude_deg", toward.altitude / ES_DEGREE, 3);
}

static cJSON *object_json(const es_screen *screen, const es_landmark *landmark) {
    const es_scene *scene = &screen->scene;
    cJSON *json = landmark_json(landmark, &screen->canvas, 1);
    cJSON_DeleteItemFromObject(json, "x");
    cJSON_DeleteItemFromObject(json, "y");
    es_json_add_rounded(json, "from_left", landmark->x / scene->projection.width, 2);
    es_json_add_rounded(json, "from_top", 1 - landmark->y / scene->projection.height, 2);
    const bool is_disc = 2 * landmark->radius_px >= DISC_PX;
    cJSON_AddStringToObject(json, "seen_as", is_disc ? "disc" : "point");
    es_json_add_rounded(json, "vmag", landmark->vmag, 3);
    if (scene->pose.on_ground) add_horizontal(json, scene, es_scene_ray(scene, landmark->x, landmark->y));
    const es_scene_body *seen = landmark->body;
    if (!seen) return json;
    es_json_add_rounded(json, "distance_km", seen->sight.distance_m / 1000, 5);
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
                            star_deg > SUNRISE_DEG                  ? "day"
                            : scene->in_air && star_deg > NIGHT_DEG ? "twilight"
                                                                    : "night");
    cJSON_AddBoolToObject(ground, "has_air", scene->in_air);
    if (scene->in_air) es_json_add_number(ground, "cloud_coverage", scene->environment->clouds.coverage);
    add_horizontal(cJSON_AddObjectToObject(ground, "facing"), scene,
                   es_scene_ray(scene, scene->projection.axis_x, scene->projection.axis_y));
    add_horizontal(cJSON_AddObjectToObject(ground, "its_star"), scene, scene->star->sight.apparent);
}

static es_status describe(const es_view *view, const es_screen *screen, cJSON **described, es_error *error) {
    const es_observatory *shown = es_view_shown(view);
    const es_constellation *behind = NULL;
    ES_TRY(es_constellation_at(es_world_pack(view->world), screen->canvas.frame.axis, &behind, error));
    char name[ES_NAME_TEXT];
    for (int i = 0; i < screen->landmarks.count; i++)
        ES_TRY(es_landmark_name(&screen->landmarks.items[i], &screen->canvas, name, error));

    cJSON *json = *described = es_readings_json(shown);
    if (!json) return es_out_of_memory(error);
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

es_status es_screen_json(const es_view *view, cJSON **json, es_error *error) {
    es_screen *screen = NULL;
    es_status status = screen_open(view, MOST_OBJECTS, &screen, error);
    if (status == ES_OK) status = describe(view, screen, json, error);
    screen_close(screen);
    return status;
}
