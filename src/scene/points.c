#include "scene/points.h"

#include "astro/satellites/sightings.h"
#include "astro/solar/swarm_sight.h"
#include "base/grow.h"
#include "scene/meteor_trails.h"
#include "scene/star_limits.h"

enum { LIFTS = 96 };
static const double CORE_REACH_PX = 6;
static const double MOST_LIFT = 0.025; /* radians of refraction that a search of the sky allows for */

/* Takes many astrometric directions to the frame, with refraction from a table over the frame's altitudes. */
typedef struct placer {
    const es_scene *scene;
    es_vec3 up, velocity; /* the eye's, over the speed of light */
    double lowest_sine, sine_span;
    double lifts[LIFTS + 1]; /* how much of `up` to add, at steps that are closest at the lowest altitude */
} placer;

typedef struct gathering {
    es_points *points;
    const es_exposure *exposure;
    placer first, last;
    bool streaked, out_of_memory;
    int pieces;         /* of a satellite's track */
    double margin_px;   /* a point this far outside the frame still touches it */
    double ground_sine; /* the home hides all that is lower */
} gathering;

static void prepare_placer(placer *place, const es_scene *scene, es_cone sky) {
    *place = (placer){.scene = scene,
                      .up = es_scene_up(scene),
                      .velocity = es_scale(scene->pose.observer.state.velocity_m_s, 1 / ES_LIGHT_M_S)};
    if (!scene->in_air) return;
    const double middle = ES_PI / 2 - es_angle(sky.axis, place->up), almost_zenith = 89.9 * ES_DEGREE;
    const double horizon = es_scene_lowest_sky(scene) - MOST_LIFT;
    place->lowest_sine = sin(es_clamp(middle - sky.half_angle, horizon, almost_zenith));
    place->sine_span = fmax(sin(fmin(middle + sky.half_angle, almost_zenith)) - place->lowest_sine, 1e-12);
    for (int step = 0; step <= LIFTS; step++) {
        const double altitude = asin(place->lowest_sine + place->sine_span * es_square((double)step / LIFTS));
        const double lift = es_air_lift(&scene->air, scene->eye.height_m, altitude);
        place->lifts[step] = sin(lift) / cos(altitude + lift);
    }
}

static es_vec3 refracted(const placer *place, es_vec3 apparent) {
    if (!place->scene->in_air) return apparent;
    const double along =
        LIFTS *
        sqrt(es_clamp((es_dot(apparent, place->up) - place->lowest_sine) / place->sine_span, 0, 0.999999));
    const int step = (int)along;
    return es_unit(
        es_add_scaled(apparent, place->up, es_mix(place->lifts[step], place->lifts[step + 1], along - step)));
}

static es_vec3 seen_direction(const placer *place, es_vec3 astrometric) {
    return refracted(place, es_unit(es_add(astrometric, place->velocity)));
}

static bool spans(double from, double to, int size, double margin) {
    return (from > -margin || to > -margin) && (from < size + margin || to < size + margin);
}

static void add_image(gathering *work, es_image_point from, es_image_point to, es_vec3 ray, es_rgb lux,
                      int body) {
    const es_scene *scene = work->first.scene;
    const es_projection *projection = &scene->projection;
    if (!spans(from.x, to.x, projection->width, work->margin_px) ||
        !spans(from.y, to.y, projection->height, work->margin_px))
        return;

    es_points *points = work->points;
    es_point *items = es_grow(points->items, &points->capacity, points->count + 1, sizeof *items);
    if (!items) {
        work->out_of_memory = true;
        return;
    }
    points->items = items;
    const double gain = body < 0 ? es_look_point_gain(work->exposure, es_luminance(lux))
                                 : es_body_gain(scene, &scene->bodies[body], work->exposure);
    const es_rgb light = es_rgb_scale(lux, work->exposure->scale * gain / from.solid_angle);
    items[points->count++] = (es_point){(float)from.x,
                                        (float)from.y,
                                        (float)to.x,
                                        (float)to.y,
                                        {(float)light.r, (float)light.g, (float)light.b},
                                        {(float)ray.x, (float)ray.y, (float)ray.z},
                                        body};
}

/* Keeps a point's image clear of the sphere's poles, where some of its light would fall off the picture. */
static es_image_point off_the_poles(const es_projection *sphere, es_image_point point) {
    const double reach_px = fmax(sphere->y_per_radian * ES_PI / 2 - 1.5, 0);
    point.y = es_clamp(point.y, sphere->axis_y - reach_px, sphere->axis_y + reach_px);
    point.solid_angle = cos((point.y - sphere->axis_y) / sphere->y_per_radian) /
                        (sphere->x_per_radian * sphere->y_per_radian);
    return point;
}

/* The rays are in the camera's axes. `body` is -1 for a star. */
static void add_rays(gathering *work, es_vec3 ray, es_vec3 last_ray, es_rgb lux, int body) {
    const es_projection *projection = &work->first.scene->projection;
    es_image_point from, to;
    if (!es_project(projection, ray, &from)) return;
    to = from;
    if (work->streaked && !es_project(projection, last_ray, &to)) return;
    if (projection->kind != ES_EQUIRECT) {
        add_image(work, from, to, ray, lux, body);
        return;
    }
    /* On the sphere's seam a point shows at both sides. */
    const double round_px = ES_TAU * projection->x_per_radian;
    from = off_the_poles(projection, from), to = off_the_poles(projection, to);
    to.x = from.x + remainder(to.x - from.x, round_px);
    add_image(work, from, to, ray, lux, body);
    const double across_px = from.x < projection->axis_x ? round_px : -round_px;
    from.x += across_px, to.x += across_px;
    add_image(work, from, to, ray, lux, body);
}

/* `seen` and `seen_last` are refracted ICRF directions. */
static void add_point(gathering *work, es_vec3 seen, es_vec3 seen_last, es_rgb lux, int body) {
    const es_vec3 ray = es_apply(work->first.scene->pose.icrf_to_camera, seen);
    add_rays(work, ray, work->streaked ? es_apply(work->last.scene->pose.icrf_to_camera, seen_last) : ray,
             lux, body);
}

static void add_stars(void *user, const es_seen_star *stars, int count) {
    gathering *work = user;
    for (int index = 0; index < count; index++) {
        const es_vec3 seen = seen_direction(&work->first, stars[index].direction);
        if (!work->streaked && es_dot(seen, work->first.up) < work->ground_sine) continue;
        add_point(work, seen, work->streaked ? seen_direction(&work->last, stars[index].direction) : seen,
                  es_rgb_scale(stars[index].lux, work->first.scene->environment->starlight), -1);
    }
}

static es_status add_member(void *user, const es_seen_member *member, es_error *error) {
    gathering *work = user;
    const es_scene *scene = work->first.scene;
    const es_vec3 seen = seen_direction(&work->first, member->direction);
    if (es_scene_slot(scene, member->body) >= 0) return ES_OK;
    const double passed_s = es_seconds_between(scene->pose.observer.at, work->last.scene->pose.observer.at);
    add_point(work, seen,
              seen_direction(&work->last, es_unit(es_add_scaled(member->direction, member->drift, passed_s))),
              member->lux, -1);
    return work->out_of_memory ? es_out_of_memory(error) : ES_OK;
}

/* A satellite's track bends and fades within one sample, so it is drawn in pieces, apart from its body. */
static bool is_in_pieces(const gathering *work, const es_scene_body *body) {
    return body->body->kind == ES_SATELLITE && work->pieces > 1 && !body->resolved &&
           body != work->first.scene->anchor;
}

/* `share` of the way through the sample. */
static es_vec3 ray_between(const gathering *work, es_vec3 apparent, double share) {
    const es_vec3 first = es_apply(work->first.scene->pose.icrf_to_camera, refracted(&work->first, apparent));
    const es_vec3 last = es_apply(work->last.scene->pose.icrf_to_camera, refracted(&work->last, apparent));
    return es_unit(es_add_scaled(first, es_sub(last, first), share));
}

/* One that shines for only `share` of the sample. */
static void add_brief_rays(gathering *work, es_vec3 ray, es_vec3 last_ray, es_rgb lux, double share) {
    const int first = work->points->count;
    add_rays(work, ray, last_ray, lux, -1);
    for (es_point *point = work->points->items + first; point < work->points->items + work->points->count;
         point++)
        for (int channel = 0; channel < 3; channel++) point->light[channel] *= (float)share;
}

static void add_sighting(void *user, const es_sighting *sighting) {
    gathering *work = user;
    const es_scene *scene = work->first.scene;
    const int slot = es_scene_slot(scene, sighting->body);
    if (slot >= 0 && !is_in_pieces(work, &scene->bodies[slot])) return;
    const double share = 1.0 / work->pieces;
    const es_rgb lux = es_rgb_mul(sighting->lux, es_rgb_with_luminance(scene->star->body->tint, 1));
    add_brief_rays(work, ray_between(work, sighting->from, sighting->step * share),
                   ray_between(work, sighting->to, (sighting->step + 1) * share), lux, share);
}

static void add_satellites(gathering *work, es_cone sky, double faintest_vmag) {
    const double piece_s = 0.5, most_in_a_draft = 16;
    const es_scene *scene = work->first.scene;
    const es_observer *first = &scene->pose.observer, *last = &work->last.scene->pose.observer;
    work->pieces = (int)es_clamp(ceil(es_seconds_between(first->at, last->at) / piece_s), 1,
                                 scene->still ? ES_MOST_SIGHTING_STEPS : most_in_a_draft);
    if (work->exposure->surroundings_only) return;
    es_sightings_visit(&(es_sighting_query){first, last, work->pieces, sky.axis, sky.half_angle,
                                            faintest_vmag, add_sighting, work});
}

static void add_trail_piece(void *user, const es_trail_piece *piece) {
    add_brief_rays(user, ray_between(user, piece->from, 0), ray_between(user, piece->to, 0), piece->lux,
                   piece->share);
}

static es_status add_meteors(gathering *work, es_cone sky, double faintest_vmag, es_error *error) {
    const es_scene *scene = work->first.scene;
    if (work->exposure->surroundings_only) return ES_OK;
    const double sample_s = es_seconds_between(scene->pose.observer.at, work->last.scene->pose.observer.at);
    return es_meteor_trails_visit(
        &(es_trail_query){scene, sample_s, scene->shutter_s, sky, faintest_vmag, add_trail_piece, work},
        error);
}

double es_disc_share(const es_scene_body *body) {
    return es_smoothstep(ES_POINT_DIAMETER_PX, 3, body->diameter_px);
}

/* Only where the error could be seen: in the frame, and clear of its planet or as a disc. */
static void warn_of_extrapolation(const es_scene *scene, const es_scene_body *seen) {
    const double noticed_px = 2, noticed_vmag = 15, naked_eye_vmag = 5;
    const es_observer *eye = &scene->pose.observer;
    const es_motion_kind kind = seen->body->motion.kind;
    if (kind != ES_MOTION_SERIES && kind != ES_MOTION_MINOR && kind != ES_MOTION_SATELLITE) return;
    if (!seen->resolved && seen->sight.vmag > (kind == ES_MOTION_MINOR       ? naked_eye_vmag
                                               : kind == ES_MOTION_SATELLITE ? 1
                                                                             : noticed_vmag))
        return;
    const es_cone frame = es_projection_cone(&scene->projection, 0);
    const double off_axis = es_angle(es_apply(scene->pose.icrf_to_camera, seen->sight.apparent), frame.axis);
    const double apart = es_angle(seen->sight.apparent, scene->bodies[seen->body->parent].sight.apparent);
    if (seen == scene->anchor ||
        (off_axis < frame.half_angle && apart * scene->projection.y_per_radian > noticed_px))
        es_body_check_date(eye->system, seen->index, eye->at, NULL);
}

static es_vec3 apparent_in(const es_scene *scene, int index) {
    const int slot = es_scene_slot(scene, index);
    return slot >= 0 ? scene->bodies[slot].sight.apparent : es_see(&scene->pose.observer, index).apparent;
}

static void add_bodies(gathering *work, double faintest_vmag) {
    const es_scene *scene = work->first.scene, *last = work->last.scene;
    const double faintest_lux = es_lux_of_vmag(faintest_vmag);
    for (int rank = 0; rank < scene->body_count; rank++) {
        const int index = scene->far_to_near[rank];
        const es_scene_body *body = &scene->bodies[index];
        const es_rgb lux =
            es_rgb_scale(body->lux, (1 - es_disc_share(body)) * (body == scene->star ? scene->star_seen : 1));
        if (!work->exposure->surroundings_only) warn_of_extrapolation(scene, body);
        if (!(es_luminance(lux) > faintest_lux) || is_in_pieces(work, body) ||
            (work->exposure->surroundings_only && body != scene->home))
            continue;
        const es_vec3 seen = es_scene_bend(scene, body->sight.apparent);
        add_point(work, seen, work->streaked ? es_scene_bend(last, apparent_in(last, body->index)) : seen,
                  lux, index);
    }
}

static void put_faint_stars_first(es_points *points) {
    es_point *first = points->items;
    for (int low = 0, high = points->count - 1; low <= high;) {
        if (es_point_luminance(&first[low]) < ES_WINGLESS_EXPOSED) {
            points->faint_count = ++low;
            continue;
        }
        const es_point bright = first[low];
        first[low] = first[high];
        first[high--] = bright;
    }
}

es_cone es_sky_in_frame(const es_scene *scene, const es_scene *last, double margin_px) {
    const es_cone frame = es_projection_cone(&scene->projection, margin_px);
    const es_vec3 axis = es_scene_unbend(scene, es_unapply(scene->pose.icrf_to_camera, frame.axis));
    double swing = 0;
    for (int row = 0; row < 3; row++)
        swing =
            fmax(swing, es_angle(scene->pose.icrf_to_camera.row[row], last->pose.icrf_to_camera.row[row]));
    /* Near the horizon a frame holds up to half as much sky again. */
    const double squeezed = scene->in_air ? fmin(MOST_LIFT, 0.5 * frame.half_angle) : 0;
    const double aberration = 2e-4;
    return (es_cone){axis, fmin(ES_PI, frame.half_angle + 1.3 * swing + squeezed + aberration)};
}

es_status es_points_gather(es_points *points, const es_scene *scene, const es_scene *later,
                           const es_exposure *exposure, es_error *error) {
    const es_observer *observer = &scene->pose.observer;
    const bool streaked = later && later->pose.observer.system->id == observer->system->id;
    const double margin_px = fmax(CORE_REACH_PX, es_wings_reach_px(exposure->wings));
    const es_cone sky = es_sky_in_frame(scene, streaked ? later : scene, margin_px);
    gathering work = {.points = points,
                      .exposure = exposure,
                      .streaked = streaked,
                      .margin_px = margin_px,
                      .ground_sine = sin(es_scene_lowest_sky(scene))};
    prepare_placer(&work.first, scene, sky);
    work.last = work.first;
    if (streaked) prepare_placer(&work.last, later, sky);

    points->count = points->faint_count = 0;
    es_status status =
        es_frame_stars_visit(scene, exposure, sky, add_stars, &work, &points->complete_vmag, error);
    const double shown_vmag = es_shown_vmag(scene, exposure);
    const es_swarm_query members = {observer, sky.axis, sky.half_angle, shown_vmag, shown_vmag,
                                    0,        INFINITY, add_member,     &work,      false};
    if (status == ES_OK || status == ES_PENDING) {
        const es_status visited = es_swarm_visit(&members, error);
        if (visited != ES_OK) status = visited;
    }
    if (status == ES_OK && scene->pending)
        status = es_fail(error, ES_PENDING, "some orbits are on their way");
    add_satellites(&work, sky, shown_vmag);
    if (status == ES_OK) status = add_meteors(&work, sky, shown_vmag, error);
    if (exposure->wings.share > 0) put_faint_stars_first(points);
    points->sky_count = points->count;
    add_bodies(&work, shown_vmag);
    return work.out_of_memory ? es_out_of_memory(error) : status;
}

int es_points_behind(const es_points *points, const es_scene *scene, const es_scene_body *body) {
    int count = points->sky_count;
    for (const int *slot = scene->far_to_near; &scene->bodies[*slot] != body; slot++)
        while (count < points->count && points->items[count].body == *slot) count++;
    return count;
}

void es_points_release(es_points *points) {
    free(points->items);
    *points = (es_points){0};
}
