#include "query/standing/standing.h"

#include "astro/world.h"
#include "base/grow.h"
#include "query/almanac/lunation.h"
#include "query/events/event.h"
#include "query/standing/line.h"
#include "terrain/earth/skyline.h"

/* Between the distances of neighbouring points of a line. */
static const double rung_ratio = 1.13;
/* At this altitude the disc is a sixth of the landmark's height, and clear of the worst haze. */
static const double usual_altitude = 3 * ES_DEGREE;
static const double lowest_altitude = 0.2 * ES_DEGREE, highest_altitude = 40 * ES_DEGREE;

static double apart_m(const es_standing_search *search, es_place a, es_place b) {
    return search->earth->radius_m *
           es_angle(es_direction(a.longitude, a.latitude), es_direction(b.longitude, b.latitude));
}

static double wanted_distance_m(const es_standing_search *search) {
    return search->near ? apart_m(search, *search->near, es_marker_top(&search->marker)) : search->distance_m;
}

/* The rungs pass through any distance that is wanted. They end where the top sinks to a sea-level horizon. */
static void trace_line(const es_half_day *half, es_standing *standing, double distances_m[ES_MOST_STANCES]) {
    const es_standing_search *search = half->search;
    const double wanted_m = wanted_distance_m(search), anchor_m = isnan(wanted_m) ? 1000 : wanted_m;
    const double nearest_m = fmax(search->marker.height_m > 0 ? search->marker.height_m : 500, 10);
    const double top_m = fmax(es_marker_top(&search->marker).height_m, search->marker.height_m);
    const double farthest_m = fmax(sqrt(2 * search->earth->radius_m * fmax(top_m, 1)), anchor_m) * 1.001;
    for (int rung = (int)fmin(0, ceil(log(nearest_m / anchor_m) / log(rung_ratio)));
         standing->count < ES_MOST_STANCES; rung++) {
        const double distance_m = anchor_m * pow(rung_ratio, rung);
        es_stance *stance = &standing->line[standing->count];
        if (distance_m > fmin(farthest_m, ES_FARTHEST_STANCE_M)) return;
        if (!es_stance_at(half, distance_m, distance_m / 100, stance)) continue;
        const bool is_wanted = rung == 0 && !isnan(wanted_m);
        if (is_wanted || (stance->top.altitude > lowest_altitude && stance->top.altitude < highest_altitude))
            distances_m[standing->count++] = distance_m;
    }
}

/* Lower is better, and infinite will not do. */
static double drawback(const es_standing_search *search, const es_stance *stance, double distance_m) {
    if (search->near) {
        const double off_m = apart_m(search, *search->near, stance->ground);
        return off_m <= search->reach_m ? off_m : INFINITY;
    }
    if (isnan(search->distance_m)) return fabs(log(stance->top.altitude / usual_altitude));
    const double rungs = fabs(log(distance_m / search->distance_m) / log(rung_ratio));
    return rungs < 2.5 ? rungs : INFINITY;
}

/* A summit's own flank is no obstacle to it, so the last stretch of the way is left out. */
static es_status look_from(const es_standing_search *search, es_standing *standing, es_error *error) {
    const es_stance *stance = &standing->best;
    const es_place eye = es_stance_eye(search, stance);
    const es_bearing top = stance->top;
    const bool is_summit = search->marker.height_m == 0;
    const double before =
        es_crest_toward(search->earth, eye, top.azimuth, top.distance_m * (is_summit ? 0.85 : 0.97)).seen;
    const double beyond = es_crest_toward(search->earth, eye, top.azimuth, ES_SKYLINE_REACH_M).seen;
    const double foot = atan(tan(top.altitude) - search->marker.height_m / top.distance_m);
    standing->blocked = before >= top.altitude || beyond > top.altitude + standing->radius / 2;
    standing->lowest_shown = fmin(fmax(before, foot), top.altitude);
    standing->shown_share = is_summit ? NAN : (top.altitude - standing->lowest_shown) / (top.altitude - foot);
    return es_real_water_at(search->sol, search->earth, stance->ground, &standing->in_water, error);
}

/* Dry land counts for more than a clear view, which may only be in doubt. */
static int faults_of(const es_standing *standing) {
    return 4 * standing->in_water + 2 * standing->blocked + (standing->shown_share < 0.5);
}

/* Tries the spots from the most suitable on, until one has no fault. `*chosen` is false if none will do. */
static es_status choose_spot(const es_half_day *half, es_standing *standing, const double *distances_m,
                             bool *chosen, es_error *error) {
    const es_standing_search *search = half->search;
    double drawbacks[ES_MOST_STANCES] = {0};
    es_standing tried = *standing;
    for (int i = 0; i < standing->count; i++)
        drawbacks[i] = drawback(search, &standing->line[i], distances_m[i]);
    for (*chosen = false; !*chosen || faults_of(standing) > 0;) {
        int next = 0;
        for (int i = 1; i < standing->count; i++)
            if (drawbacks[i] < drawbacks[next]) next = i;
        if (!standing->count || isinf(drawbacks[next])) return ES_OK;
        drawbacks[next] = INFINITY;
        if (!es_stance_at(half, distances_m[next], 0, &tried.best)) continue;
        ES_TRY(look_from(search, &tried, error));
        if (*chosen && faults_of(&tried) >= faults_of(standing)) continue;
        tried.line[next] = tried.best;
        *standing = tried, *chosen = true;
    }
    return ES_OK;
}

static void find_light(const es_standing_search *search, es_standing *standing) {
    const es_sky_target body = es_target_of_body(search->body), sun = es_target_of_body(ES_SUN);
    const es_watch watch = es_watch_from(search->sol, standing->best.ground, standing->best.at);
    standing->sun_altitude = es_watch_horizontal(&watch, &sun, 0).altitude;
    standing->moon_lit = es_moon_lit(search->sol, standing->best.at);
    standing->outshines_sky = es_target_shows(&watch, &(es_horizon){.level = -ES_PI / 2}, &body, 0) &&
                              (search->body == ES_SUN || standing->moon_lit > 0.01);
}

static es_status add_half_day(const es_half_day *half, es_standings *found, es_error *error) {
    const es_standing_search *search = half->search;
    double distances_m[ES_MOST_STANCES];
    bool chosen = false;
    es_standing *each = es_grow(found->each, &found->capacity, found->count + 1, sizeof *each);
    if (!each) return es_out_of_memory(error);
    found->each = each;
    es_standing *standing = &each[found->count];
    const es_observer observer = es_watch_observer(&half->watch, (half->lowest_s + half->highest_s) / 2);
    *standing = (es_standing){.rising = half->lowest_s < half->highest_s,
                              .radius = es_angular_radius(search->sol, es_solar_object(search->body),
                                                          es_see(&observer, search->body).distance_m)};
    trace_line(half, standing, distances_m);
    ES_TRY(choose_spot(half, standing, distances_m, &chosen, error));
    if (!chosen || es_seconds_between(search->from, standing->best.at) < 0 ||
        es_seconds_between(standing->best.at, search->to) <= 0)
        return ES_OK;
    find_light(search, standing);
    found->count += standing->outshines_sky || search->hidden_too;
    return ES_OK;
}

/* From each of the body's lower culminations to its upper one, and on to the next. */
es_status es_standings_find(const es_standing_search *search, es_standings *found, es_error *error) {
    const es_sky_target body = es_target_of_body(search->body);
    const int days = (int)ceil(es_seconds_between(search->from, search->to) / ES_DAY_S);
    *found = (es_standings){0};
    for (es_instant at = es_instant_after(search->from, -1.1 * ES_DAY_S);
         es_seconds_between(at, search->to) > 0;) {
        ES_TRY(es_world_prepare(search->sol->world, at, error));
        es_half_day half = {search, es_watch_from(search->sol, es_marker_top(&search->marker), at), 0, 0};
        half.lowest_s = es_watch_reaches(&half.watch, &body, ES_PI, -ES_DAY_S / 4);
        half.highest_s = es_watch_reaches(&half.watch, &body, 0, half.lowest_s);
        ES_TRY(add_half_day(&half, found, error));
        half.lowest_s = es_watch_reaches(&half.watch, &body, ES_PI, half.highest_s);
        ES_TRY(add_half_day(&half, found, error));
        at = es_instant_after(at, half.lowest_s);
        es_world_progress(search->sol->world, "days",
                          (int)es_clamp(es_seconds_between(search->from, at) / ES_DAY_S, 0, days), days);
    }
    return ES_OK;
}
