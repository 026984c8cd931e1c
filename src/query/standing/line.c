#include "query/standing/line.h"

#include "query/almanac/trend.h"
#include "terrain/earth/skyline.h"

typedef struct trial {
    const es_half_day *half;
    double distance_m, footprint_m;
    const es_air *air; /* or NULL */
} trial;

/* The eye, the landmark's top and the body lie in one upright plane, and the eye is so nearly on the line
 * through the other two that the Moon's parallax between them is under an arcsecond. */
static es_stance stance_at(const trial *t, double seconds, double *body_altitude) {
    const es_standing_search *search = t->half->search;
    const es_body *earth = &search->earth->body;
    const es_place top = t->half->watch.place;
    const es_observer observer = es_watch_observer(&t->half->watch, seconds);
    const es_sight sight = es_see(&observer, search->body);
    const es_vec3 local = es_apply(observer.icrf_to_horizon, sight.apparent);
    const es_vec3 up = es_direction(top.longitude, top.latitude),
                  east = es_direction(top.longitude + ES_PI / 2, 0);
    const es_vec3 level = es_add_scaled(es_scale(east, local.x), es_cross(up, east), local.y);
    const es_vec3 foot_m = es_place_position(earth, (es_place){top.latitude, top.longitude, 0});

    es_stance stance = {.at = observer.at,
                        .ground = es_place_at(earth, es_add_scaled(foot_m, es_unit(level), -t->distance_m))};
    es_place *ground = &stance.ground;
    ground->height_m = es_real_ground_m(search->earth, ground->latitude, ground->longitude, t->footprint_m);
    stance.top = es_marker_bearing(&search->marker, earth, es_stance_eye(search, &stance), t->air);
    const double sine =
        es_dot(es_add_scaled(level, up, local.z), es_direction(ground->longitude, ground->latitude));
    const double radius = es_angular_radius(search->sol, es_solar_object(search->body), sight.distance_m);
    *body_altitude = asin(es_clamp(sine, -1, 1)) - (search->centred ? 0 : radius);
    return stance;
}

/* Of the disc over the landmark's top, from the spot that has the two in line. */
static double clearance(const void *user, double seconds) {
    const trial *t = user;
    double altitude = 0;
    const es_stance stance = stance_at(t, seconds, &altitude);
    const double eye_m = es_stance_eye(t->half->search, &stance).height_m;
    return altitude - stance.top.altitude + (t->air ? es_air_drop(t->air, eye_m, stance.top.altitude) : 0);
}

/* Bisection, since rough ground makes the clearance anything but smooth. */
static double crossing_s(const trial *t, double under_s, double over_s) {
    const es_trend trend = {clearance, t};
    while (fabs(over_s - under_s) > 600) {
        const double middle_s = (under_s + over_s) / 2;
        *(clearance(t, middle_s) > 0 ? &over_s : &under_s) = middle_s;
    }
    return es_trend_crossing(trend, 0, es_trend_at(trend, under_s), es_trend_at(trend, over_s));
}

bool es_stance_at(const es_half_day *half, double distance_m, double footprint_m, es_stance *stance) {
    const double widest_miss = 0.01 * ES_DEGREE; /* a cliff's edge may leave no spot that is right */
    const es_standing_search *search = half->search;
    const double floor_m = fmin(search->marker.elevation_m, 0);
    es_air air;
    const bool has_air = es_air_around(&search->earth->body, search->environment, floor_m, floor_m, &air);
    const trial t = {half, distance_m, footprint_m, has_air ? &air : NULL};
    if (clearance(&t, half->lowest_s) > 0 || clearance(&t, half->highest_s) <= 0) return false;
    const double seconds = crossing_s(&t, half->lowest_s, half->highest_s);
    *stance = stance_at(&t, seconds, &(double){0});
    return fabs(clearance(&t, seconds)) < widest_miss;
}
