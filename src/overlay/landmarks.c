#include "overlay/landmarks.h"

#include "scene/scene_clouds.h"
#include <string.h>

#include "astro/address.h"
#include "astro/catalogue/deep_sky_light.h"
#include "astro/catalogue/id.h"
#include "astro/catalogue/names.h"
#include "astro/stars/stars.h"
#include "astro/world.h"
#include "base/number.h"

/* Prominence: a point's is minus its magnitude, and these stand clear above any. */
static const double SUBJECT_RANK = 300, DISC_RANK = 100;
static const double DISC_PX = 2;
static const double FAINTEST_VMAG = 9, DEEP_SKY_HANDICAP = 0.5;
static const double SYSTEM_PX = 12; /* a body nearer than this to its primary is part of the primary's dot */

/* A narrower view has the whole catalogue of the deep sky to label, and a wider one only what has a picture.
 */
static const double NARROW_HALF_ANGLE = 12 * ES_DEGREE;

typedef struct gathering {
    es_landmarks *landmarks;
    const es_canvas *canvas;
} gathering;

static void insert(es_landmarks *landmarks, es_landmark landmark) {
    int slot = landmarks->count;
    while (slot > 0 && landmarks->items[slot - 1].prominence < landmark.prominence) slot--;
    if (slot == ES_MOST_LANDMARKS) return;
    if (landmarks->count < ES_MOST_LANDMARKS) landmarks->count++;
    memmove(landmarks->items + slot + 1, landmarks->items + slot,
            (landmarks->count - 1 - slot) * sizeof landmark);
    landmarks->items[slot] = landmark;
}

double es_twilight_limit_vmag(const es_scene *scene) {
    if (!scene->in_air || scene->eye.height_m > scene->air.top_m / 2) return INFINITY;
    /* Venus by day, first magnitude at the end of civil twilight, and fifth at the end of nautical. */
    const double depression_deg = es_angle(scene->star->sight.apparent, es_scene_up(scene)) / ES_DEGREE - 90;
    return depression_deg > 15 ? INFINITY : fmax(-4, -2.7 + 0.65 * depression_deg);
}

static bool disc_reaches_frame(const es_canvas *canvas, int body, es_image_point centre) {
    const es_projection *projection = &canvas->scene->projection;
    return es_canvas_covered(canvas, body, true, es_clamp(centre.x, 0, projection->width),
                             es_clamp(centre.y, 0, projection->height));
}

static bool merges_with_primary(const es_canvas *canvas, const es_scene_body *seen) {
    if (seen->body->parent < 0) return false;
    const es_scene_body *primary = &canvas->scene->bodies[seen->body->parent];
    const double px_per_radian = canvas->scene->projection.y_per_radian,
                 least_px = SYSTEM_PX * canvas->layers.scale;
    return primary->diameter_px < least_px && seen->diameter_px < DISC_PX &&
           es_angle(seen->sight.apparent, primary->sight.apparent) * px_per_radian < least_px;
}

/* The middle of a disc may be hidden while its limb shows, as in a partial eclipse or a moonrise. */
static bool is_hidden(const es_canvas *canvas, int body, es_vec3 seen_m, double radius_px) {
    const double radius_m = es_largest_radius(canvas->scene->bodies[body].body);
    if (es_canvas_hider(canvas, seen_m, body) < 0) return false;
    for (int eighth = 0; eighth < 8 && radius_px > DISC_PX; eighth++) {
        const es_vec3 outward = es_turn(es_perpendicular(seen_m), es_unit(seen_m), eighth * ES_TAU / 8);
        if (es_canvas_hider(canvas, es_add_scaled(seen_m, outward, 0.9 * radius_m), body) < 0) return false;
    }
    return true;
}

static void add_body(es_landmarks *landmarks, const es_canvas *canvas, int body, double faintest_vmag) {
    const es_scene *scene = canvas->scene;
    const es_scene_body *seen = &scene->bodies[body];
    const double radius_px = asin(fmin(1, es_largest_radius(seen->body) / seen->sight.distance_m)) *
                             scene->projection.y_per_radian;
    const double vmag = es_vmag_of_lux(es_luminance(seen->lux));
    const bool chosen = seen == scene->anchor || body == canvas->target, minor = es_is_minor(seen->body);
    const bool by_size = 2 * radius_px >= DISC_PX || es_canvas_in_context(canvas, body) ||
                         (minor && canvas->layers.minor_bodies);
    if (seen == scene->home || !(by_size || vmag < faintest_vmag)) return;
    if (!chosen && merges_with_primary(canvas, seen)) return;

    const es_vec3 seen_m = es_canvas_body(canvas, body);
    es_image_point centre;
    if (!es_canvas_project(canvas, seen_m, &centre)) return;
    if (!es_canvas_holds(canvas, centre.x, centre.y) && !disc_reaches_frame(canvas, body, centre)) return;
    if (is_hidden(canvas, body, seen_m, radius_px)) return;
    const double prominence = chosen ? SUBJECT_RANK : by_size ? DISC_RANK + log10(radius_px) : -vmag;
    insert(landmarks, (es_landmark){es_system_object(scene->pose.observer.system, seen->index), seen,
                                    centre.x, centre.y, radius_px, vmag, prominence, 0});
}

static void add_far(const gathering *work, es_system_id id, es_vec3 astrometric, double vmag,
                    double prominence, double size) {
    const es_canvas *canvas = work->canvas;
    const es_vec3 seen_m = es_canvas_seen(
        canvas, es_scale(es_aberrate(&canvas->scene->pose.observer, astrometric), ES_SKY_DISTANCE_M));
    es_image_point place;
    if (es_canvas_project(canvas, seen_m, &place) && es_canvas_holds(canvas, place.x, place.y) &&
        es_canvas_hider(canvas, seen_m, -1) < 0)
        insert(work->landmarks, (es_landmark){es_object_of(id, ES_PRIMARY), NULL, place.x, place.y, 0, vmag,
                                              prominence, size / 2 * canvas->scene->projection.y_per_radian});
}

static void add_stars(void *user, const es_seen_star *stars, int count) {
    for (const es_seen_star *star = stars; star < stars + count; star++) {
        const double vmag = es_vmag_of_lux(es_luminance(star->lux));
        if (!es_is_sun(es_object_of(star->id, ES_PRIMARY)))
            add_far(user, star->id, star->direction, vmag, -vmag, 0);
    }
}

/* From any other star, the way home is worth a name however faint it is. */
static void add_sun(const gathering *work, const es_star_eye *eye) {
    es_far_sight sun;
    if (!es_is_solar(es_system_object(eye->system, ES_PRIMARY)) &&
        es_see_far(eye, ES_SOL, &sun, NULL) == ES_OK &&
        sun.vmag < es_twilight_limit_vmag(work->canvas->scene))
        add_far(work, ES_SOL, sun.astrometric, sun.vmag, DISC_RANK / 2, 0);
}

/* Through a long lens they are what is looked for, so they rank with the stars. A nebula of unknown magnitude
 * ranks by its size. */
static es_status add_catalogued(const gathering *work, const es_world *world, double faintest_vmag,
                                es_error *error) {
    const es_canvas *canvas = work->canvas;
    const es_vec3 axis = canvas->frame.axis;
    const double least_cos = cos(canvas->frame.half_angle + 0.02), spare_mag = 2;
    es_table table;
    ES_TRY(es_deep_sky_read(es_world_pack(world), &table, error));
    const es_deep_sky_row *rows = table.rows;
    for (const es_deep_sky_row *row = rows; row < rows + table.row_count; row++) {
        const es_vec3 toward = {row->direction[0], row->direction[1], row->direction[2]};
        if (row->kind > ES_DARK_NEBULA || es_dot(toward, axis) < least_cos) continue;
        const double rank = isnan(row->vmag) ? 9 - 2.5 * log10(row->size / ES_DEGREE) : row->vmag;
        if (rank < faintest_vmag + spare_mag)
            add_far(work, row->id, toward, rank, spare_mag / 2 - rank, fminf(row->size, row->minor));
    }
    return ES_OK;
}

static es_status add_deep_sky(const gathering *work, const es_world *world, double faintest_vmag,
                              es_error *error) {
    es_deep_sky sky;
    ES_TRY(es_deep_sky_open(es_world_pack(world), &sky, error));
    if (work->canvas->frame.half_angle < NARROW_HALF_ANGLE)
        return add_catalogued(work, world, faintest_vmag, error);
    for (const es_deep_sky_object *object = sky.objects;
         object < sky.objects + sky.count && object->vmag + DEEP_SKY_HANDICAP < faintest_vmag; object++)
        if (object->id)
            add_far(work, object->id, es_unit(object->centre), object->vmag,
                    -object->vmag - DEEP_SKY_HANDICAP, es_length(object->right) / 2);
    return ES_OK;
}

/* The whole sky has about 10^(0.48 V + 0.7) stars brighter than V. */
static double vmag_for_count(const es_canvas *canvas, int stars) {
    const double sky_share = es_square(sin(canvas->frame.half_angle / 2));
    return fmin(FAINTEST_VMAG, (log10(stars / sky_share) - 0.7) / 0.48);
}

es_status es_landmarks_gather(es_landmarks *landmarks, const es_canvas *canvas, int stars, es_error *error) {
    const es_scene *scene = canvas->scene;
    const es_observer *observer = &scene->pose.observer;
    const double most_refraction = scene->in_air ? fmin(0.02, canvas->frame.half_angle) : 0;
    gathering work = {landmarks, canvas};
    const es_star_query query = {.eye = {observer->system, observer->state.position_m, observer->at},
                                 .axis = es_unaberrate(observer, es_scene_unbend(scene, canvas->frame.axis)),
                                 .half_angle = fmin(ES_PI, canvas->frame.half_angle + most_refraction),
                                 .faintest_vmag =
                                     fmin(vmag_for_count(canvas, stars), es_twilight_limit_vmag(scene)),
                                 .visit = add_stars,
                                 .user = &work};
    landmarks->count = 0;
    for (int body = 0; body < scene->body_count; body++)
        add_body(landmarks, canvas, body, query.faintest_vmag);
    add_sun(&work, &query.eye);
    ES_TRY(add_deep_sky(&work, observer->system->world, query.faintest_vmag, error));
    return es_stars_visit(&query, NULL, error);
}

const es_landmark *es_landmark_at(const es_landmarks *landmarks, const es_canvas *canvas, double x, double y,
                                  double reach_px) {
    const es_landmark *best = NULL, *disc = NULL, *glow = NULL;
    double least = INFINITY;
    for (const es_landmark *mark = landmarks->items; mark < landmarks->items + landmarks->count; mark++) {
        if (mark->body && es_canvas_covered(canvas, es_landmark_slot(mark, canvas), true, x, y) &&
            (!disc || mark->body->sight.distance_m < disc->body->sight.distance_m))
            disc = mark;
        const double apart_px = hypot(mark->x - x, mark->y - y);
        /* A body beats a star, and a bright star a faint one, unless the pointer is much nearer the other. */
        const double cost = apart_px / reach_px + (mark->body ? 0 : 0.5 + 0.1 * mark->vmag);
        if (apart_px <= reach_px + fmin(mark->radius_px, reach_px) && cost < least) best = mark, least = cost;
        if (apart_px < mark->glow_px && (!glow || mark->glow_px < glow->glow_px)) glow = mark;
    }
    return disc && (!best || !best->body) ? disc : best ? best : glow;
}

bool es_landmark_behind_relief(const es_landmark *landmark, const es_canvas *canvas) {
    const es_vec3 up = es_apply(canvas->scene->pose.icrf_to_camera, es_scene_up(canvas->scene));
    const es_vec3 top = es_scale(es_unit((es_vec3){up.x, up.y, 0}), landmark->radius_px);
    const double least_through = 0.1;
    if (es_scene_past_clouds(canvas->scene, es_scene_ray(canvas->scene, landmark->x, landmark->y)) <
        least_through)
        return true;
    return es_canvas_behind_relief(canvas, landmark->x + top.x, landmark->y + top.y);
}

bool es_landmark_is_projected(const es_landmark *landmark) {
    return landmark->body ? es_is_invented(landmark->body->body)
                          : es_id_kind_of(landmark->object.system) == ES_ID_PROJECTED;
}

es_status es_landmark_name(const es_landmark *landmark, const es_canvas *canvas, char name[ES_NAME_TEXT],
                           es_error *error) {
    const es_system *system = canvas->scene->pose.observer.system;
    if (landmark->object.feature)
        return es_object_identify(system->world, system->seed, landmark->object, name, NULL, error);
    if (!landmark->body)
        return es_catalogue_name(es_world_pack(system->world), landmark->object.system, name, error);
    es_format(name, ES_NAME_TEXT, "%s", landmark->body->body->name);
    return ES_OK;
}
