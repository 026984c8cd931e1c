#include "render/sampler.h"

#include "scene/scene_clouds.h"

static const double UNSEEN_PX = 0.25;
/* The diffuse sky is smooth and the stars are streaked, so the sky needs fewer samples than an edge does. */
static const double SKY_STEP_PX = 12, EDGE_STEP_PX = 1.25;
/* Clouds are soft, and a few dozen of their images already merge. */
static const double CLOUD_STEP_PX = 4, MOST_CLOUD_SAMPLES = 32;
static const double LIGHT_STEP_S = 300; /* for twilight and moonrise, which change with nothing moving */
static const double METER_STEP_S = 60, MOST_METER_SAMPLES = 24;
/* Its multiples fall evenly between 0 and 1, however many are taken. */
static const double GOLDEN_SHARE = 0.6180339887498949;

es_sample es_sampler_at(const es_sampler *sampler, int index) {
    const int each = sampler->count / (sampler->repeats + 1), opening = index / each, part = index % each;
    return (es_sample){.from_s = sampler->every_s * opening + sampler->shutter_s * part / each,
                       .to_s = sampler->every_s * opening + sampler->shutter_s * (part + 1) / each,
                       .weight = 1.0 / (index + 1),
                       .dither = fmod(GOLDEN_SHARE * index, 1)};
}

es_sampler es_sampler_repeated(const es_sampler *once, int openings, double every_s, int most) {
    es_sampler sampler = *once;
    sampler.count = openings * (int)es_clamp(floor((double)most / openings), 1, once->count);
    sampler.repeats = openings - 1;
    sampler.every_s = every_s;
    return sampler;
}

es_sampler es_sampler_for_meter(const es_sampler *picture) {
    const int openings = (int)fmin(picture->repeats + 1, MOST_METER_SAMPLES);
    if (openings > 1)
        return es_sampler_repeated(&ES_ONE_SAMPLE, openings,
                                   picture->every_s * picture->repeats / (openings - 1), 1);
    const double count =
        es_clamp(ceil(picture->shutter_s / METER_STEP_S), 1, fmin(MOST_METER_SAMPLES, picture->count));
    return (es_sampler){.count = (int)count, .shutter_s = picture->shutter_s};
}

double es_shutter_trial_s(double shutter_s) {
    return fmin(shutter_s, 30);
}

/* The most that a direction in the frame moves when the camera turns from one attitude to another. */
static double turn_px(const es_projection *projection, es_mat3 from_camera, es_mat3 to_camera) {
    double most = 0;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++) {
            const es_vec3 ray =
                es_unproject(projection, column * projection->width / 2.0, row * projection->height / 2.0);
            const double stretch = projection->kind == ES_RECTILINEAR ? fmin(-1 / ray.z, 3) : 1;
            most = fmax(most, stretch * es_angle(ray, es_apply(to_camera, es_apply(from_camera, ray))));
        }
    return most * projection->y_per_radian;
}

/* Whether the ground stays out of a frame that swings by that much. */
static bool shows_only_sky(const es_scene *scene, double swing_px) {
    const es_projection *frame = &scene->projection;
    const double margin = (2 * swing_px + fmax(frame->width, frame->height) / 4) / frame->y_per_radian;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            if (!es_scene_clear_of_home(
                    scene, es_scene_ray(scene, column * frame->width / 2.0, row * frame->height / 2.0),
                    margin))
                return false;
    return true;
}

static double anchor_px(const es_scene *opening, const es_pose *soon, double trials) {
    const es_observer *before = &opening->pose.observer, *after = &soon->observer;
    const es_mat3 body_before = es_body_orientation(before->system, before->anchor, before->at);
    const es_mat3 body_after = es_body_orientation(after->system, after->anchor, after->at);
    const es_mat3 from_camera = es_compose(body_before, es_transpose(opening->pose.icrf_to_camera));
    const es_mat3 to_camera = es_compose(soon->icrf_to_camera, es_transpose(body_after));
    if (opening->pose.on_ground) {
        const double turned_px = turn_px(&opening->projection, from_camera, to_camera);
        return turned_px * trials > EDGE_STEP_PX && shows_only_sky(opening, turned_px * trials) ? 0
                                                                                                : turned_px;
    }

    /* From orbit the ground under the eye moves fastest. */
    const es_vec3 eye_before = es_apply(body_before, before->offset_m),
                  eye_after = es_apply(body_after, after->offset_m);
    const es_vec3 ground = es_add_scaled(eye_before, es_unit(eye_before), -fmax(opening->eye.height_m, 1));
    const es_vec3 seen_before = es_unapply(from_camera, es_sub(ground, eye_before));
    return es_angle(seen_before, es_apply(to_camera, es_sub(ground, eye_after))) *
           opening->projection.y_per_radian;
}

/* The fastest of the other resolved bodies that the frame holds at some time. */
static double bodies_px(const es_scene *opening, const es_pose *soon, double trials) {
    const es_cone frame = es_projection_cone(&opening->projection, 0);
    const double per_radian = opening->projection.y_per_radian;
    double most = 0;
    for (int body = 0; body < opening->body_count; body++) {
        const es_scene_body *seen = &opening->bodies[body];
        if (seen == opening->anchor || seen->angular_radius * per_radian < 0.5) continue;
        const es_vec3 before = es_apply(opening->pose.icrf_to_camera, seen->sight.apparent);
        const double moved =
            es_angle(before, es_apply(soon->icrf_to_camera, es_see(&soon->observer, seen->index).apparent));
        const double spun = fabs(seen->body->spin.rate_rad_s) * seen->angular_radius *
                            es_seconds_between(opening->pose.observer.at, soon->observer.at);
        if (es_angle(before, frame.axis) < frame.half_angle + seen->angular_radius + moved * trials)
            most = fmax(most, (moved + spun) * per_radian);
    }
    return most;
}

/* They cross a degree in a second. */
static bool has_satellites(const es_scene *scene) {
    for (int body = 0; body < scene->body_count; body++)
        if (scene->bodies[body].body->kind == ES_SATELLITE) return true;
    return false;
}

es_sampler es_sampler_of(const es_scene *opening, const es_pose *soon, double shutter_s, int most) {
    const double trials = shutter_s / es_shutter_trial_s(shutter_s);
    const double sky_px = trials * turn_px(&opening->projection, es_transpose(opening->pose.icrf_to_camera),
                                           soon->icrf_to_camera);
    const double edges_px = trials * fmax(anchor_px(opening, soon, trials), bodies_px(opening, soon, trials));
    const double cloud_px = es_scene_cloud_speed_px(opening) * shutter_s;
    const double for_clouds = fmin(cloud_px / CLOUD_STEP_PX, MOST_CLOUD_SAMPLES);
    const double wanted = fmax(fmax(sky_px / SKY_STEP_PX, edges_px / EDGE_STEP_PX), shutter_s / LIGHT_STEP_S);
    return (es_sampler){.count = (int)es_clamp(ceil(fmax(wanted, for_clouds)), 1, most),
                        .shutter_s = shutter_s,
                        .streaks =
                            fmax(sky_px, edges_px) > UNSEEN_PX || shutter_s > 1 || has_satellites(opening),
                        .sky_px = sky_px,
                        .edges_px = edges_px,
                        .cloud_px = cloud_px};
}
