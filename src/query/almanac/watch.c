#include "query/almanac/watch.h"

/* The rate of the Earth rotation angle, IAU 2000. */
static const double turning_rad_s = ES_TAU * 1.00273781191135448 / ES_DAY_S;

es_observer es_geocentre(const es_system *sol, es_instant at) {
    return (es_observer){sol, ES_EARTH, at, {0, 0, 0}, es_body_state(sol, ES_EARTH, at), es_identity()};
}

es_status es_target_of(const es_system *sol, es_object object, es_instant at, es_sky_target *target,
                       es_error *error) {
    *target = (es_sky_target){.object = object};
    if (es_is_solar(object)) return ES_OK;
    const es_observer centre = es_geocentre(sol, at);
    return es_see_object(&centre, object, &target->far, error);
}

es_sight es_see_target(const es_observer *observer, const es_sky_target *target) {
    if (es_is_solar(target->object)) return es_see(observer, target->object.body);
    es_sight sight = target->far;
    sight.apparent = es_aberrate(observer, sight.astrometric);
    return sight;
}

double es_angular_radius(const es_system *sol, es_object object, double distance_m) {
    if (object.system != sol->id) return 0;
    return asin(fmin(1, es_largest_radius(es_system_body(sol, object.body)) / distance_m));
}

es_watch es_watch_from(const es_system *sol, es_place place, es_instant at) {
    const es_observer start = es_observer_on(sol, ES_EARTH, place, at);
    const es_vec3 pole = {0, cos(place.latitude), sin(place.latitude)};
    return (es_watch){start, place, es_unapply(start.icrf_to_horizon, pole)};
}

es_observer es_watch_observer(const es_watch *watch, double seconds) {
    const double angle = turning_rad_s * seconds;
    es_observer now = watch->start;
    now.at = es_instant_after(now.at, seconds);
    now.offset_m = es_turn(now.offset_m, watch->pole, angle);
    for (int i = 0; i < 3; i++)
        now.icrf_to_horizon.row[i] = es_turn(now.icrf_to_horizon.row[i], watch->pole, angle);
    const es_state carried = {now.offset_m, es_cross(es_scale(watch->pole, turning_rad_s), now.offset_m)};
    now.state = es_state_add(es_body_state(now.system, ES_EARTH, now.at), carried);
    return now;
}

es_horizontal es_watch_horizontal(const es_watch *watch, const es_sky_target *target, double seconds) {
    const es_observer observer = es_watch_observer(watch, seconds);
    return es_horizontal_of(&observer, es_see_target(&observer, target).apparent);
}

double es_watch_altitude(const es_watch *watch, es_vec3 apparent, double seconds) {
    const es_vec3 up = es_turn(watch->start.icrf_to_horizon.row[2], watch->pole, turning_rad_s * seconds);
    return asin(es_clamp(es_dot(up, apparent), -1, 1));
}

double es_hour_angle(double latitude, es_horizontal toward) {
    const double level = cos(toward.altitude);
    return atan2(-level * sin(toward.azimuth),
                 sin(toward.altitude) * cos(latitude) - level * cos(toward.azimuth) * sin(latitude));
}

double es_watch_reaches(const es_watch *watch, const es_sky_target *target, double hour_angle,
                        double from_s) {
    double seconds = from_s;
    for (int pass = 0; pass < 8; pass++) {
        const double now = es_hour_angle(watch->place.latitude, es_watch_horizontal(watch, target, seconds));
        const double left = remainder(hour_angle - now, ES_TAU);
        const double step_s = (pass == 0 && left < 0 ? left + ES_TAU : left) / turning_rad_s;
        seconds += step_s;
        if (fabs(step_s) < 1) break;
    }
    return seconds;
}

es_horizon es_level_horizon(double height_m) {
    const double mean_radius_m = 6371e3;
    return (es_horizon){.level = -34 * ES_DEGREE / 60 - acos(mean_radius_m / (mean_radius_m + height_m))};
}

double es_horizon_altitude(const es_horizon *horizon, double azimuth) {
    if (!horizon->skyline) return horizon->level;
    const double place = azimuth / ES_TAU * horizon->count;
    const int before = (int)place;
    return es_mix(horizon->skyline[before % horizon->count], horizon->skyline[(before + 1) % horizon->count],
                  place - before);
}
