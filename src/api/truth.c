#include "api/truth.h"

#include "astro/catalogue/id.h"
#include "astro/catalogue/names.h"
#include "astro/world.h"
#include "scene/points.h"
#include "scene/star_limits.h"

/* A star that cloud or air has dimmed by ten magnitudes is as good as hidden. */
static const double HIDDEN_SHARE = 1e-4;

typedef struct listing {
    const es_scene *scene;
    es_mat3 camera;
    es_star_sink *sink;
    void *user;
    es_status status;
    es_error *error;
} listing;

static es_status list_star(const listing *list, const es_seen_star *star) {
    const es_scene *scene = list->scene;
    const es_projection *frame = &scene->projection;
    const es_vec3 seen = es_scene_bend(scene, es_aberrate(&scene->pose.observer, star->direction));
    es_image_point at;
    if (!es_project(frame, es_apply(list->camera, seen), &at) ||
        !(at.x >= 0 && at.x < frame->width && at.y > 0 && at.y <= frame->height) ||
        es_luminance(es_scene_share_at_lens(scene, seen, 0, INFINITY)) < HIDDEN_SHARE)
        return ES_OK;
    const es_id_kind kind = es_id_kind_of(star->id);
    char name[ES_NAME_TEXT] = "";
    if (kind != ES_ID_FIELD_STAR)
        ES_TRY(es_catalogue_name(es_world_pack(scene->pose.observer.system->world), star->id, name,
                                 list->error));
    const es_drawn_star drawn = {.x = at.x,
                                 .y = frame->height - at.y,
                                 .ra_icrs_deg = fmod(es_longitude(star->direction) / ES_DEGREE + 360, 360),
                                 .dec_icrs_deg = es_latitude(star->direction) / ES_DEGREE,
                                 .vmag = es_vmag_of_lux(es_luminance(star->lux)),
                                 .name = name,
                                 .projected = kind == ES_ID_FIELD_STAR || kind == ES_ID_PROJECTED};
    return list->sink(list->user, &drawn, list->error);
}

static void list_stars(void *user, const es_seen_star *stars, int count) {
    listing *list = user;
    for (int at = 0; at < count && list->status == ES_OK; at++) list->status = list_star(list, &stars[at]);
}

es_status es_truth_list(const es_renderer *renderer, es_mat3 camera, es_star_sink *sink, void *user,
                        es_error *error) {
    const es_scene *scene = es_renderer_scene(renderer);
    listing list = {scene, camera, sink, user, ES_OK, error};
    double complete_vmag;
    if (scene->environment->starlight == 0) return ES_OK;
    es_cone sky = es_sky_in_frame(scene, scene, 0);
    sky.half_angle = fmin(ES_PI, sky.half_angle + es_angle(camera.row[2], scene->pose.icrf_to_camera.row[2]));
    ES_TRY(es_frame_stars_visit(scene, es_renderer_exposure(renderer), sky, list_stars, &list, &complete_vmag,
                                error));
    return list.status;
}
