#include "api/pointing.h"

#include <stdlib.h>

#include "base/number.h"

#include "astro/address.h"
#include "astro/body_names.h"
#include "astro/stars/stars.h"

enum { PICKED_STARS = 200 };

es_status es_screen_open(const es_view *view, int stars, es_screen **screen, es_error *error) {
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

void es_screen_close(es_screen *screen) {
    if (screen) es_scene_release(&screen->scene);
    free(screen);
}

static void add_pixels(cJSON *json, const char *key, double pixels) {
    es_json_add_number(json, key, round(pixels * 100) / 100);
}

cJSON *es_landmark_json(const es_landmark *landmark, const es_canvas *canvas, double shrink) {
    const es_object object = landmark->object;
    char name[ES_NAME_TEXT], address[ES_ADDRESS_TEXT];
    if (es_landmark_name(landmark, canvas, name, NULL) != ES_OK) return NULL;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "name", name);
    cJSON_AddStringToObject(json, "address",
                            landmark->body
                                ? es_address_format(canvas->scene->pose.observer.system, object.body, address)
                                : es_system_address(object.system, address));
    cJSON_AddStringToObject(json, "kind",
                            landmark->body                  ? es_body_kind_name(landmark->body->body->kind)
                            : es_is_deep_sky(object.system) ? "deep-sky"
                                                            : "star");
    cJSON_AddBoolToObject(json, "projected", es_landmark_is_projected(landmark));
    add_pixels(json, "x", landmark->x * shrink);
    add_pixels(json, "y", (canvas->scene->projection.height - landmark->y) * shrink);
    return json;
}

const char *es_view_pick(es_view *view, double x, double y, double reach_px) {
    es_screen *screen = NULL;
    cJSON *json = NULL;
    const es_status status = es_screen_open(view, PICKED_STARS, &screen, NULL);
    if (status == ES_OK || status == ES_PENDING) {
        const es_landmark *landmark = es_landmark_at(&screen->landmarks, &screen->canvas, x,
                                                     view->picture.settings.height - y, fmax(reach_px, 1));
        if (landmark && !es_landmark_behind_relief(landmark, &screen->canvas))
            json = es_landmark_json(landmark, &screen->canvas, 1);
    }
    es_screen_close(screen);
    return es_view_keep_json(view, json);
}

static cJSON *label_json(const es_label *label, const es_canvas *canvas, double shrink) {
    const double height = canvas->scene->projection.height;
    cJSON *json =
        label->has_landmark ? es_landmark_json(&label->landmark, canvas, shrink) : cJSON_CreateObject();
    if (!label->has_landmark) {
        cJSON_AddStringToObject(json, "name", label->text);
        cJSON_AddStringToObject(json, "kind", "constellation");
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
    const es_overlay *overlay = &view->studio.overlay;
    cJSON *list = cJSON_CreateArray();
    for (int i = 0; view->studio.overlay_built && i < overlay->labels.count; i++)
        cJSON_AddItemToArray(list, label_json(&overlay->labels.items[i], &overlay->canvas,
                                              (double)view->picture.settings.height /
                                                  overlay->canvas.scene->projection.height));
    return es_view_keep_json(view, list);
}
