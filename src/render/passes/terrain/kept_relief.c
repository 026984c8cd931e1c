#include "render/passes/terrain/kept_relief.h"

#include "base/random.h"

enum { MOST_USES = 90, SIZE_STEP_PX = 24 };
/* How far ahead the map faces, and what it has to spare all round, in shares of the frame's wider field. */
static const double AHEAD = 0.04, SPARE = 0.006;

static uint64_t subject_of(const es_scene *scene, const es_relief_view *view, uint64_t ground_key, int step) {
    const es_vec3 eye_m = view->ground.eye_m;
    const double parts[] = {
        round(eye_m.x * 1e3),    round(eye_m.y * 1e3),        round(eye_m.z * 1e3),
        scene->projection.width, scene->projection.height,    scene->projection.y_per_radian,
        scene->quality,          scene->environment->seasons, step};
    return es_hash_bytes(es_hash(ground_key, view->ground.light.key), parts, sizeof parts);
}

/* How far from the axis the frame's corners fall, in focal lengths, for a camera that is turned so. */
static es_vec3 reach_of(const es_projection *frame, es_mat3 turn, es_vec3 reach) {
    for (int corner = 0; corner < 4; corner++) {
        const es_vec3 ray = es_apply(
            turn, es_unproject(frame, corner & 1 ? frame->width : 0, corner & 2 ? frame->height : 0));
        const double ahead = fmax(-ray.z, 1e-3);
        reach = es_most(reach, (es_vec3){fabs(ray.x) / ahead, fabs(ray.y) / ahead, 0});
    }
    return reach;
}

static bool holds(const es_projection *wide, es_vec3 reach) {
    return reach.x * wide->x_per_radian < wide->axis_x && reach.y * wide->y_per_radian < wide->axis_y;
}

static es_mat3 turn_about(es_vec3 axis, double angle) {
    es_mat3 turn = es_identity();
    for (int row = 0; row < 3; row++) turn.row[row] = es_turn(turn.row[row], axis, angle);
    return turn;
}

/* False for a turn so quick, or a frame so wide, that the map would cost more than it saves. */
static bool face_ahead(es_kept_relief *kept, const es_projection *frame, es_mat3 camera, es_mat3 last_turn) {
    const es_vec3 *rows = last_turn.row;
    const es_vec3 turning = {(rows[1].z - rows[2].y) / 2, (rows[2].x - rows[0].z) / 2,
                             (rows[0].y - rows[1].x) / 2};
    const double field = 2 * atan(fmax(frame->width, frame->height) / 2 / frame->y_per_radian);
    if (es_length(turning) > AHEAD * field) return false;
    const es_mat3 ahead =
        es_length(turning) > 1e-9 ? turn_about(es_unit(turning), AHEAD * field) : es_identity();
    const es_vec3 reach = reach_of(frame, es_transpose(ahead), reach_of(frame, ahead, (es_vec3){0}));
    const double spare_px = SPARE * fmax(frame->width, frame->height);
    const double width = SIZE_STEP_PX * ceil(2 * (reach.x * frame->x_per_radian + spare_px) / SIZE_STEP_PX),
                 height = SIZE_STEP_PX * ceil(2 * (reach.y * frame->y_per_radian + spare_px) / SIZE_STEP_PX);
    if (width * height > 1.7 * frame->width * frame->height) return false;
    kept->camera = es_compose(ahead, camera);
    kept->wide = es_projection_of(frame->kind, (int)width, (int)height, frame->y_per_radian);
    return true;
}

bool es_kept_relief_plan(es_kept_relief *kept, const es_scene *scene, const es_relief_view *view,
                         uint64_t ground_key, es_body_plan *plan) {
    const es_mat3 camera = es_transpose(plan->seen->camera_to_body);
    const es_mat3 last_turn = es_compose(camera, es_transpose(kept->last_camera));
    const uint64_t subject =
        scene->still || plan->step == 1 ? 0 : subject_of(scene, view, ground_key, plan->step);
    const bool turned = es_length(es_sub(last_turn.row[2], es_identity().row[2])) > 1e-7;
    const bool goes_on = subject && subject == kept->subject && turned;
    kept->subject = subject, kept->last_camera = camera;
    const bool serves =
        goes_on && kept->uses_left > 0 &&
        holds(&kept->wide, reach_of(&scene->projection, es_compose(kept->camera, plan->seen->camera_to_body),
                                    (es_vec3){0}));
    kept->uses_left = serves ? kept->uses_left - 1 : 0;
    if (!serves && goes_on && face_ahead(kept, &scene->projection, camera, last_turn))
        kept->uses_left = MOST_USES;
    if (serves || kept->uses_left)
        es_body_plan_turn_grid(plan, kept->wide, es_compose(kept->camera, plan->seen->camera_to_body));
    plan->grid_stays = kept->uses_left > 0, plan->grid_is_old = serves;
    return serves;
}
