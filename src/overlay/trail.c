#include "overlay/trail.h"

#include "astro/world.h"
#include "base/cubic.h"
#include "base/number.h"
#include "base/random.h"
#include "time/calendar.h"
#include "time/zone.h"

static const es_ink INK = {0.6F, 0.95F, 1, 0.9F};
static const double TICK_PX = 4, TICK_SPACING_PX = 5; /* at a scale of 1 */
static const double LOW_ORBIT_M = 1.5e7, PASS_S = 1200, MONTH_S = 27.3 * ES_DAY_S, NEAR_M = 2e9;
/* Ticks are the finest of these that make no more than MOST_TICKS; the last two are months and years. */
static const double TICKS_S[] = {1,     10,       60,           300,           900,           3600,
                                 10800, ES_DAY_S, 5 * ES_DAY_S, 31 * ES_DAY_S, 366 * ES_DAY_S};
enum { MOST_TICKS = 32 };

/* Times are in seconds from the picture's. */
typedef struct course {
    const es_canvas *canvas;
    const es_trail *trail;
    es_trail_kind kind;
    double span_s, step_s, first_s; /* the last is the time of the first sample */
} course;

static es_vec3 point_at(const course *path, double seconds) {
    const double place = es_clamp((seconds - path->first_s) / path->step_s, 1, ES_TRAIL_SAMPLES - 2.000001);
    const es_cubic weights = es_cubic_weights(place - floor(place));
    es_vec3 sum = {0};
    for (int at = 0; at < 4; at++)
        sum = es_add_scaled(sum, path->trail->samples[(int)place - 1 + at], weights.of[at]);
    const es_observer *eye = &path->canvas->scene->pose.observer;
    return es_scale(es_unit(path->kind == ES_TRAIL_STARS ? sum : es_unapply(eye->icrf_to_horizon, sum)),
                    ES_SKY_DISTANCE_M);
}

static es_vec3 path_point(const void *user, double along) {
    const course *path = user;
    return point_at(path, (along - 0.5) * path->span_s);
}

static course plan(const es_trail *trail, const es_canvas *canvas, double distance_m) {
    const es_pose *pose = &canvas->scene->pose;
    course path = {canvas, trail, pose->on_ground ? canvas->layers.trail_kind : ES_TRAIL_STARS,
                   .span_s = canvas->layers.trail_span_s};
    if (isnan(path.span_s))
        path.span_s = path.kind == ES_TRAIL_ANALEMMA ? ES_YEAR_S
                      : distance_m < LOW_ORBIT_M     ? PASS_S
                      : path.kind == ES_TRAIL_DAY    ? ES_DAY_S
                      : distance_m < NEAR_M          ? MONTH_S
                                                     : ES_YEAR_S;
    path.step_s = path.span_s / ES_TRAIL_STEPS;
    /* Whole days keep an analemma's clock time, and keep the eye's daily swing out of a long path. */
    const bool daily =
        path.kind == ES_TRAIL_ANALEMMA || (path.kind == ES_TRAIL_STARS && path.step_s > ES_DAY_S);
    if (daily) path.step_s = ceil(path.step_s / ES_DAY_S) * ES_DAY_S;
    const double past_s =
        daily ? 0
              : fmod(fmod(es_days_since_j2000(pose->observer.at) * ES_DAY_S, path.step_s) + path.step_s,
                     path.step_s);
    path.first_s = -past_s - (0.5 * ES_TRAIL_STEPS + 1) * path.step_s;
    return path;
}

static es_status sample(es_trail *trail, const course *path, es_object object, es_error *error) {
    const es_scene *scene = path->canvas->scene;
    const es_observer *now = &scene->pose.observer;
    const es_instant first = es_instant_after(now->at, path->first_s);
    const es_vec3 place = scene->pose.on_ground
                              ? (es_vec3){scene->eye.latitude, scene->eye.longitude, scene->eye.height_m}
                              : now->offset_m;
    /* A tenth of a second, and a few metres, move no trail. */
    const double facts[] = {round(es_days_since_j2000(first) * ES_DAY_S * 10),
                            path->step_s,
                            path->kind,
                            now->anchor,
                            object.body,
                            object.feature,
                            round(place.x * 1e6),
                            round(place.y * 1e6),
                            round(place.z)};
    const uint64_t key = es_hash_bytes(es_hash(object.system, now->system->id), facts, sizeof facts);
    if (key == trail->key) return ES_OK;
    trail->key = 0;
    for (int at = 0; at < ES_TRAIL_SAMPLES; at++) {
        const es_instant then = es_instant_after(first, at * path->step_s);
        ES_TRY(es_world_prepare(now->system->world, then, error));
        const es_observer eye = scene->pose.on_ground
                                    ? es_observer_on(now->system, now->anchor, scene->eye, then)
                                    : es_observer_near(now->system, now->anchor, now->offset_m, then);
        es_sight sight;
        /* A satellite's elements may not reach that far. */
        if (es_see_object(&eye, object, &sight, NULL) != ES_OK) sight.apparent = (es_vec3){NAN, NAN, NAN};
        trail->samples[at] =
            path->kind == ES_TRAIL_STARS ? sight.apparent : es_apply(eye.icrf_to_horizon, sight.apparent);
    }
    trail->key = key;
    return ES_OK;
}

/* The first tick after `local_s`, which counts as Unix time does but on the local clock. */
static double next_tick(double local_s, double tick_s) {
    if (tick_s < 5 * ES_DAY_S) return (floor(local_s / tick_s) + 1) * tick_s;
    for (int day = (int)floor(local_s / ES_DAY_S) + 1;; day++) {
        const es_date date = es_date_of(day + ES_UNIX_EPOCH_DAY, ES_GREGORIAN);
        if (date.day == 1 ? tick_s < ES_YEAR_S || date.month == 1
                          : tick_s == 5 * ES_DAY_S && date.day % 5 == 0 && date.day < 30)
            return day * ES_DAY_S;
    }
}

static const char *tick_text(double local_s, double tick_s, char text[ES_NAME_TEXT]) {
    const int day = (int)floor(local_s / ES_DAY_S), second = (int)(local_s - day * ES_DAY_S);
    const es_date date = es_date_of(day + ES_UNIX_EPOCH_DAY, ES_GREGORIAN);
    if (tick_s > ES_YEAR_S)
        es_format(text, ES_NAME_TEXT, "%d", date.year);
    else if (tick_s >= ES_DAY_S)
        es_format(text, ES_NAME_TEXT, "%d %.3s", date.day, es_month_name(date.month));
    else
        es_format(text, ES_NAME_TEXT, "%02d:%02d", second / 3600, second / 60 % 60);
    if (tick_s < 60) es_append(text, ES_NAME_TEXT, ":", "%02d", second % 60);
    return text;
}

static bool shows_at(const course *path, double seconds, es_vec3 *pixel) {
    const es_vec3 seen_m = es_canvas_seen(path->canvas, point_at(path, seconds));
    es_image_point place;
    if (!es_canvas_project(path->canvas, seen_m, &place)) return false;
    *pixel = (es_vec3){place.x, place.y, 0};
    return es_canvas_holds(path->canvas, place.x, place.y) && es_canvas_hider(path->canvas, seen_m, -1) < 0;
}

static void add_tick(es_strokes *strokes, es_labels *labels, const course *path, double seconds,
                     double tick_s, const char *text) {
    const double scale = path->canvas->layers.scale, moment_s = 1e-3 * path->step_s;
    es_vec3 at, ahead;
    if (!shows_at(path, seconds, &at) || !shows_at(path, seconds + moment_s, &ahead)) return;
    const es_vec3 run = es_sub(ahead, at),
                  across = es_scale(es_unit((es_vec3){-run.y, run.x, 0}), TICK_PX * scale);
    if (!(es_length(run) * tick_s / moment_s > TICK_SPACING_PX * scale)) return;
    es_strokes_add(strokes, (es_stroke){(float)(at.x - across.x), (float)(at.y - across.y),
                                        (float)(at.x + across.x), (float)(at.y + across.y), INK});
    if (labels && !es_canvas_behind_relief(path->canvas, at.x, at.y))
        es_labels_add_note(labels, path->canvas, text, INK, at.x, at.y);
}

static es_status add_ticks(es_strokes *strokes, es_labels *labels, const course *path, const char *zone,
                           es_error *error) {
    const es_observer *eye = &path->canvas->scene->pose.observer;
    int unit = 0, offset_s = 0;
    while (unit < ES_COUNT(TICKS_S) - 1 && path->span_s / TICKS_S[unit] > MOST_TICKS) unit++;
    const double tick_s = path->kind == ES_TRAIL_ANALEMMA ? fmax(TICKS_S[unit], ES_DAY_S) : TICKS_S[unit];
    const es_host *host = es_world_host(eye->system->world);
    ES_TRY(es_zone_offset(host, zone, eye->at, &offset_s, error));
    const double now_s = es_unix_of(eye->at) + offset_s;
    for (double local_s = now_s - path->span_s / 2;
         (local_s = next_tick(local_s, tick_s)) < now_s + path->span_s / 2;) {
        /* An analemma's marks are the picture's own hour on those dates. */
        const double late_s =
            path->kind == ES_TRAIL_ANALEMMA ? now_s - floor(now_s / ES_DAY_S) * ES_DAY_S : 0;
        int then_s = offset_s; /* the clocks may change during a night */
        if (tick_s < ES_DAY_S)
            ES_TRY(es_zone_offset(host, zone, es_instant_after(eye->at, local_s - now_s), &then_s, error));
        char text[ES_NAME_TEXT];
        add_tick(strokes, labels, path, local_s - now_s + late_s, tick_s,
                 tick_text(local_s + then_s - offset_s, tick_s, text));
    }
    return ES_OK;
}

es_status es_trail_add(es_trail *trail, es_strokes *strokes, es_labels *labels, const es_canvas *canvas,
                       es_object object, const char *zone, es_error *error) {
    const es_observer *eye = &canvas->scene->pose.observer;
    es_sight sight;
    ES_TRY(es_see_object(eye, object, &sight, error));
    const course path = plan(trail, canvas, sight.distance_m);
    ES_TRY(sample(trail, &path, object, error));
    es_strokes_add_path(strokes, canvas,
                        &(es_path){.point = path_point, .user = &path, .pieces = ES_TRAIL_STEPS, .ink = INK});
    return add_ticks(strokes, labels, &path, zone, error);
}
