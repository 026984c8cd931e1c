#include "query/events/event.h"

#include "query/almanac/lunation.h"

bool es_search_takes(const es_event_search *search, es_object object, es_object other) {
    return !search->has_object || es_same_object(search->object, object) ||
           es_same_object(search->object, other);
}

es_place es_place_beneath(const es_system *sol, const es_sky_target *target, es_instant at) {
    const es_observer centre = es_geocentre(sol, at);
    const es_vec3 overhead =
        es_apply(es_body_orientation(sol, ES_EARTH, at), es_see_target(&centre, target).apparent);
    return (es_place){es_latitude(overhead), es_longitude(overhead), 0};
}

es_event es_event_watched(es_event_kind kind, const es_watch *watch, const es_sky_target *target,
                          double peak_s) {
    const es_sky_target sun = es_target_of_body(ES_SUN);
    const es_instant peak = es_instant_after(watch->start.at, peak_s);
    return (es_event){.kind = kind,
                      .object = target->object,
                      .other = target->object,
                      .place = watch->place,
                      .peak = peak,
                      .toward = es_watch_horizontal(watch, target, peak_s),
                      .sun_altitude = es_watch_horizontal(watch, &sun, peak_s).altitude,
                      .moon_lit = es_moon_lit(watch->start.system, peak),
                      .separation = NAN,
                      .magnitude = NAN,
                      .obscuration = NAN,
                      .central_s = NAN,
                      .best = peak,
                      .best_obscuration = NAN};
}

/* Low in the sky: 4 degrees for Venus and Jupiter, and nearly full darkness for magnitude 6. */
double es_sun_depth_to_show(double vmag) {
    return es_clamp(7 + 1.2 * (isnan(vmag) ? 6 : vmag), 4, 16) * ES_DEGREE;
}

/* Daylight hides a crescent Moon, and everything fainter. */
bool es_target_shows(const es_watch *watch, const es_horizon *horizon, const es_sky_target *target,
                     double seconds) {
    const es_observer observer = es_watch_observer(watch, seconds);
    const es_sight sight = es_see_target(&observer, target);
    const es_horizontal toward = es_horizontal_of(&observer, sight.apparent);
    if (toward.altitude - es_horizon_altitude(horizon, toward.azimuth) <= -ES_DEGREE / 4) return false;
    if (es_is_body(target->object, ES_SUN) ||
        (es_is_body(target->object, ES_LUNA) && es_moon_lit(observer.system, observer.at) > 0.3))
        return true;
    return -es_horizontal_of(&observer, es_see(&observer, ES_SUN).apparent).altitude >
           es_sun_depth_to_show(sight.vmag);
}

/* Beneath it, or from there away from the Sun until the night is dark or the target is 20 degrees up. */
static es_place place_to_see(const es_system *sol, const es_sky_target *target, es_instant at) {
    const es_sky_target sun = es_target_of_body(ES_SUN);
    const es_place beneath = es_place_beneath(sol, target, at), noon = es_place_beneath(sol, &sun, at);
    if (es_is_sun(target->object)) return beneath;
    const es_vec3 up = es_direction(beneath.longitude, beneath.latitude),
                  sunward = es_direction(noon.longitude, noon.latitude);
    const double further = es_clamp(110 * ES_DEGREE - es_angle(up, sunward), 0, 70 * ES_DEGREE);
    const es_vec3 there = es_turn(up, es_unit(es_cross(sunward, up)), further);
    return (es_place){es_latitude(there), es_longitude(there), 0};
}

es_event es_event_at(const es_event_search *search, es_event_kind kind, const es_sky_target *target,
                     es_instant peak) {
    const es_place place = search->anywhere ? place_to_see(search->sol, target, peak) : search->place;
    const es_watch watch = es_watch_from(search->sol, place, peak);
    es_event event = es_event_watched(kind, &watch, target, 0);
    event.visible = search->anywhere || es_target_shows(&watch, &search->horizon, target, 0);
    return event;
}

es_event es_event_of_day(const es_event_search *search, es_event_kind kind, es_instant peak) {
    const es_sky_target sun = es_target_of_body(ES_SUN);
    es_event event = es_event_at(search, kind, &sun, peak);
    if (search->anywhere) return event;
    const es_watch watch = es_watch_from(search->sol, search->place, peak);
    const double noon_s = es_watch_reaches(&watch, &sun, 0, -ES_DAY_S / 2);
    event.visible = es_target_shows(&watch, &search->horizon, &sun, noon_s);
    if (event.visible) event.best = es_instant_after(peak, noon_s);
    return event;
}

void es_event_add_contact(const es_event_search *search, es_event *event, const es_sky_target *target,
                          const char *name, es_instant at) {
    const es_watch watch = es_watch_from(search->sol, event->place, at);
    event->contacts[event->contact_count++] = (es_contact){name, at, es_watch_horizontal(&watch, target, 0)};
}

void es_event_add_figure(es_event *event, const char *key, double value, int decimals) {
    event->figures[event->figure_count++] = (es_figure){key, value, decimals};
}
