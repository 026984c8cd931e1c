#include "query/events/encounter.h"

#include <stddef.h>

#include "base/disc.h"
#include "query/almanac/trend.h"

#define HOUR_S 3600.0

/* Contacts take the radii of NASA's predictions. The Sun's visible edge is 300 km outside its nominal one.
 * Its light comes through the valleys of the Moon's limb, so totality is reckoned with a smaller Moon. */
static const double sun_edge_share = 696000e3 / ES_SUN_RADIUS_M;
static const double valley_share = 0.272281 * 6378.137 / 1737.4;

/* Angles. In a lunar eclipse the front disc is the umbra. */
typedef struct discs {
    double apart, behind, front, penumbra;
    double solid; /* the part of the front disc that no light gets past */
    bool front_is_nearer;
} discs;

typedef enum touch { TOUCH_PENUMBRA, TOUCH_OUTSIDE, TOUCH_INSIDE, TOUCHES } touch;

typedef struct meeting {
    const es_encounter *encounter;
    const es_watch *watch; /* NULL for the Earth's centre */
    touch touch;
} meeting;

/* Danjon's rule: the air makes the Earth 1% larger. */
static discs shadow_discs(const es_system *sol, const es_sight *moon, const es_sight *sun) {
    const double earth_m = es_system_body(sol, ES_EARTH)->radii_m.x;
    const double parallaxes = 1.01 * asin(earth_m / moon->distance_m) + earth_m / sun->distance_m;
    const double sun_radius = es_angular_radius(sol, es_solar_object(ES_SUN), sun->distance_m);
    return (discs){es_angle(moon->apparent, es_scale(sun->apparent, -1)),
                   es_angular_radius(sol, es_solar_object(ES_LUNA), moon->distance_m),
                   parallaxes - sun_radius,
                   parallaxes + sun_radius,
                   parallaxes - sun_radius,
                   true};
}

static discs discs_at(const meeting *m, double seconds) {
    const es_encounter *e = m->encounter;
    const es_system *sol = e->search->sol;
    const es_observer observer = m->watch && e->kind != ES_LUNAR_ECLIPSE
                                     ? es_watch_observer(m->watch, seconds)
                                     : es_geocentre(sol, es_instant_after(e->near, seconds));
    const es_sight behind = es_see_target(&observer, &e->object), front = es_see_target(&observer, &e->other);
    if (e->kind == ES_LUNAR_ECLIPSE) return shadow_discs(sol, &behind, &front);
    const double radius = es_angular_radius(sol, e->other.object, front.distance_m);
    return (discs){es_angle(behind.apparent, front.apparent),
                   es_angular_radius(sol, e->object.object, behind.distance_m) *
                       (es_is_body(e->object.object, ES_SUN) ? sun_edge_share : 1),
                   radius,
                   radius,
                   e->kind == ES_SOLAR_ECLIPSE ? radius * valley_share : radius,
                   !(front.distance_m > behind.distance_m)};
}

static double square_apart(const void *user, double seconds) {
    return es_square(discs_at(user, seconds).apart);
}

static double gap_of(discs d, touch kind) {
    if (kind == TOUCH_INSIDE) return d.apart - fabs(d.solid - d.behind);
    return d.apart - d.behind - (kind == TOUCH_PENUMBRA ? d.penumbra : d.front);
}

static double gap_at(const void *user, double seconds) {
    const meeting *m = user;
    return gap_of(discs_at(m, seconds), m->touch);
}

static double covered(discs d) {
    return d.behind > 0 ? es_disc_overlap(d.behind, d.front, d.apart) : d.apart < d.front;
}

double es_encounter_centre(es_encounter *encounter) {
    const meeting m = {.encounter = encounter};
    const double closest_s = es_trend_lowest((es_trend){square_apart, &m}, -ES_DAY_S, ES_DAY_S);
    encounter->near = es_instant_after(encounter->near, closest_s);
    return discs_at(&m, 0).apart;
}

/* The axis of the Moon's shadow on the Earth's own axes, in units of its radii, which make it a sphere. */
typedef struct shadow_axis {
    es_vec3 foot; /* its nearest point to the Earth's centre */
    es_vec3 sunward;
} shadow_axis;

static shadow_axis axis_at(const es_encounter *e, double seconds) {
    const es_system *sol = e->search->sol;
    const es_instant at = es_instant_after(e->near, seconds);
    const es_vec3 radii_m = es_system_body(sol, ES_EARTH)->radii_m;
    const es_observer centre = es_geocentre(sol, at);
    const es_mat3 axes = es_body_orientation(sol, ES_EARTH, at);
    const es_sight sun = es_see(&centre, ES_SUN), luna = es_see(&centre, ES_LUNA);
    const es_vec3 moon = es_div(es_scale(es_apply(axes, luna.apparent), luna.distance_m), radii_m);
    const es_vec3 sunward =
        es_unit(es_sub(es_div(es_scale(es_apply(axes, sun.apparent), sun.distance_m), radii_m), moon));
    return (shadow_axis){es_add_scaled(moon, sunward, -es_dot(moon, sunward)), sunward};
}

/* Where that axis meets the Earth, or passes nearest. */
static es_place central_place(const es_encounter *e, double seconds) {
    const es_body *earth = es_system_body(e->search->sol, ES_EARTH);
    const shadow_axis axis = axis_at(e, seconds);
    const double depth = sqrt(fmax(0, 1 - es_dot(axis.foot, axis.foot)));
    const es_vec3 ground = es_unit(es_add_scaled(axis.foot, axis.sunward, depth));
    es_place place = es_place_at(earth, es_mul(ground, earth->radii_m));
    place.height_m = 0;
    return place;
}

static es_place greatest_place(const es_encounter *e) {
    return e->kind == ES_SOLAR_ECLIPSE ? central_place(e, 0)
                                       : es_place_beneath(e->search->sol, &e->object, e->near);
}

static double axis_past_limb(const void *encounter, double seconds) {
    return es_length(axis_at(encounter, seconds).foot) - 1;
}

/* Total where it is greatest, and annular at an end of its central line, where the ground is an Earth's
 * radius further from the Moon. */
static bool is_hybrid(const es_encounter *e, discs greatest) {
    const double widest_margin = 0.02; /* that radius, over the Moon's distance */
    const es_trend past_limb = {axis_past_limb, e};
    if (greatest.solid <= greatest.behind || greatest.solid > (1 + widest_margin) * greatest.behind)
        return false;
    const es_trend_point middle = es_trend_at(past_limb, 0);
    for (int side = -1; side <= 1 && middle.value < 0; side += 2) {
        const double end_s =
            es_trend_crossing(past_limb, 0, middle, es_trend_at(past_limb, side * 3 * HOUR_S));
        const es_watch watch = es_watch_from(e->search->sol, central_place(e, end_s), e->near);
        const discs end = discs_at(&(meeting){.encounter = e, .watch = &watch}, end_s);
        if (end.solid < end.behind) return true;
    }
    return false;
}

static void add_contact(es_event *event, meeting m, double peak_s, bool ending) {
    static const char *const of_shadow[2][TOUCHES] = {{"p1", "u1", "u2"}, {"p4", "u4", "u3"}};
    static const char *const of_discs[2][TOUCHES] = {{NULL, "c1", "c2"}, {NULL, "c4", "c3"}};
    const char *name = (event->kind == ES_LUNAR_ECLIPSE ? of_shadow : of_discs)[ending][m.touch];
    const es_trend gap = {gap_at, &m};
    const es_trend_point inside = es_trend_at(gap, peak_s);
    const bool is_point = !es_is_solar(event->object);
    if (!name || inside.value >= 0 || (is_point && m.touch == TOUCH_INSIDE)) return;
    const double seconds =
        es_trend_crossing(gap, 0, inside, es_trend_at(gap, peak_s + (ending ? 6 : -6) * HOUR_S));
    const es_instant at = es_instant_after(m.encounter->near, seconds);
    if (ending && m.touch == (is_point ? TOUCH_OUTSIDE : TOUCH_INSIDE))
        event->central_s = es_seconds_between(event->contacts[event->contact_count - 1].at, at);
    event->contacts[event->contact_count++] =
        (es_contact){name, at, es_watch_horizontal(m.watch, &m.encounter->object, seconds)};
}

static void describe_depth(es_event *event, discs d) {
    const bool central = gap_of(d, TOUCH_INSIDE) < 0, lunar = event->kind == ES_LUNAR_ECLIPSE;
    const bool transit = event->kind == ES_MERCURY_TRANSIT || event->kind == ES_VENUS_TRANSIT;
    event->separation = d.apart;
    event->obscuration = covered(d);
    if (lunar || event->kind == ES_SOLAR_ECLIPSE)
        event->magnitude =
            central && !lunar ? d.front / d.behind : -gap_of(d, TOUCH_OUTSIDE) / (2 * d.behind);
    if (!central)
        event->type = gap_of(d, TOUCH_OUTSIDE) < 0 ? "partial" : "penumbral";
    else if (!transit)
        event->type = d.solid > d.behind ? "total" : "annular";
}

/* Of the object's centre over the horizon. */
static double clearance(const meeting *m, double seconds) {
    const es_horizontal toward = es_watch_horizontal(m->watch, &m->encounter->object, seconds);
    return toward.altitude - es_horizon_altitude(&m->encounter->search->horizon, toward.azimuth);
}

/* The peak, or failing that the nearest time to it with the whole disc up, or with as much as ever is. */
static void choose_best_phase(const meeting *m, es_event *event, double peak_s) {
    enum { STEPS = 240 };
    const double radius = ES_DEGREE / 4, enough = 2 * radius;
    const double first_s = es_seconds_between(m->encounter->near, event->contacts[0].at);
    const double last_s =
        es_seconds_between(m->encounter->near, event->contacts[event->contact_count - 1].at);
    double best_s = peak_s, best = fmin(clearance(m, peak_s), enough);
    const bool peak_shows = best > radius;
    for (int step = 1; step < STEPS && !peak_shows; step++) {
        const double seconds = es_mix(first_s, last_s, (double)step / STEPS);
        const double height = fmin(clearance(m, seconds), enough);
        if (height > best || (height == best && fabs(seconds - peak_s) < fabs(best_s - peak_s)))
            best_s = seconds, best = height;
    }
    event->visible = best > -radius;
    if (!event->visible) return;
    event->best = es_instant_after(m->encounter->near, best_s);
    event->best_obscuration = covered(discs_at(m, best_s));
}

/* Just before it goes in or just after it comes out. By day a telescope shows only the brightest. */
static void choose_best_limb(const meeting *m, es_event *event) {
    const es_encounter *e = m->encounter;
    const es_sight sun = es_see(&m->watch->start, ES_SUN),
                   object = es_see_target(&m->watch->start, &e->object);
    double best = -INFINITY;
    if (es_angle(sun.apparent, object.apparent) < 10 * ES_DEGREE) return;
    for (int ending = 0; ending < 2; ending++) {
        const es_contact *contact = &event->contacts[ending ? event->contact_count - 1 : 0];
        const double seconds = es_seconds_between(e->near, contact->at) + (ending ? 45 : -45);
        const double sun_altitude = es_watch_altitude(m->watch, sun.apparent, seconds);
        const double height = clearance(m, seconds);
        const double merit = fmin(height, 10 * ES_DEGREE) + es_clamp(-sun_altitude, 0, 12 * ES_DEGREE);
        if (height < 0 || (sun_altitude > -4 * ES_DEGREE && object.vmag > 1.5) || merit <= best) continue;
        best = merit;
        event->visible = true;
        event->best = es_instant_after(e->near, seconds);
    }
}

bool es_encounter_discs(const es_encounter *e, es_event *event) {
    const es_event_search *search = e->search;
    const es_watch watch =
        es_watch_from(search->sol, search->anywhere ? greatest_place(e) : search->place, e->near);
    meeting m = {.encounter = e, .watch = &watch};
    const double peak_s = es_trend_lowest((es_trend){square_apart, &m}, -4 * HOUR_S, 4 * HOUR_S);
    const discs deepest = discs_at(&m, peak_s);
    if (gap_of(deepest, TOUCH_PENUMBRA) >= 0 || !deepest.front_is_nearer) return false;
    *event = es_event_watched(e->kind, &watch, &e->object, peak_s);
    event->other = e->other.object;
    describe_depth(event, deepest);
    if (search->anywhere && e->kind == ES_SOLAR_ECLIPSE && is_hybrid(e, deepest)) event->type = "hybrid";
    for (int i = 0; i < 2 * TOUCHES; i++) {
        m.touch = i < TOUCHES ? i : 2 * TOUCHES - 1 - i;
        add_contact(event, m, peak_s, i >= TOUCHES);
    }
    if (e->kind == ES_OCCULTATION)
        choose_best_limb(&m, event);
    else
        choose_best_phase(&m, event, peak_s);
    return true;
}

/* Within half a day of the peak, with both up in a dark enough sky: high, dark and soon all count. */
static void choose_best_hour(const es_encounter *e, const es_watch *watch, es_event *event, double peak_s) {
    const es_observer observer = es_watch_observer(watch, peak_s);
    const es_sight sun = es_see(&observer, ES_SUN), object = es_see_target(&observer, &e->object);
    const es_sight other = e->kind == ES_CONJUNCTION ? es_see_target(&observer, &e->other) : object;
    const double least_depth =
        es_sun_depth_to_show(isnan(object.vmag + other.vmag) ? NAN : fmax(object.vmag, other.vmag));
    const double step_s = 600, high = (e->kind == ES_OPPOSITION ? 90 : 20) * ES_DEGREE;
    double best = -INFINITY, best_s = peak_s;
    if (es_angle(sun.apparent, other.apparent) < 12 * ES_DEGREE) return;
    for (int step = -72; step <= 72; step++) {
        const double seconds = peak_s + step * step_s,
                     depth = -es_watch_altitude(watch, sun.apparent, seconds);
        if (depth < least_depth) continue;
        const double altitude = fmin(es_watch_altitude(watch, object.apparent, seconds),
                                     es_watch_altitude(watch, other.apparent, seconds));
        const double merit = fmin(altitude, high) + fmin(depth - least_depth, 6 * ES_DEGREE) -
                             fabs(step * step_s) / HOUR_S * ES_DEGREE / 2;
        if (altitude > 3 * ES_DEGREE && merit > best) best = merit, best_s = seconds;
    }
    event->visible = isfinite(best) && clearance(&(meeting){.encounter = e, .watch = watch}, best_s) > 0;
    if (event->visible) event->best = es_instant_after(e->near, best_s);
}

es_event es_encounter_moment(const es_encounter *e) {
    const es_watch watch = es_watch_from(e->search->sol, e->search->place, e->near);
    const meeting m = {.encounter = e, .watch = &watch};
    const bool shifted = e->kind == ES_CONJUNCTION && es_is_body(e->other.object, ES_LUNA);
    const double peak_s =
        shifted ? es_trend_lowest((es_trend){square_apart, &m}, -5 * HOUR_S, 5 * HOUR_S) : 0;
    es_event event = es_event_watched(e->kind, &watch, &e->object, peak_s);
    event.other = e->other.object;
    if (e->kind == ES_CONJUNCTION) event.separation = discs_at(&m, peak_s).apart;
    choose_best_hour(e, &watch, &event, peak_s);
    return event;
}
