/* An Earth satellite passes over the site, and may cross the Sun or the Moon as it does. */
#include "astro/satellites/flight.h"
#include "astro/satellites/names.h"
#include "astro/world.h"
#include "base/number.h"
#include "query/almanac/trend.h"
#include "query/events/kinds.h"
#include "time/text.h"

/* A lower pass is lost in haze and behind roofs, and by custom is not listed. */
static const double LOWEST_SEEN = 10 * ES_DEGREE;
/* Unless one is named, only the space stations and their like are large enough to show against a disc. */
static const double LARGE_STANDARD_VMAG = 1.5;
static const double TURNING_RAD_S = ES_TAU / 86164.1;

typedef struct pass {
    const es_event_search *search;
    int body;
    es_watch watch; /* seconds count from its instant, the start of the search */
    double step_s, peak_s, rise_s, set_s;
    bool rises, sets; /* within half a day of its peak */
    int disc;         /* the Sun or the Moon, for a transit */
} pass;

/* Without light time, which is enough to find a pass. Lowest where its elements do not serve. */
static double rough_altitude(const void *user, double seconds) {
    const pass *p = user;
    es_fleet *fleet = es_world_fleet(p->search->sol->world);
    const es_instant at = es_instant_after(p->watch.start.at, seconds);
    es_satellite_set *set = es_satellite_set_at(fleet, p->body, at);
    es_state state;
    if (!es_set_serves(set, at) || !es_set_state(set, at, &state)) return -ES_PI / 2;
    const es_vec3 place_m = es_turn(es_unapply(es_teme_axes(fleet, p->watch.start.at), state.position_m),
                                    p->watch.pole, -TURNING_RAD_S * seconds);
    return asin(
        es_dot(es_unit(es_sub(place_m, p->watch.start.offset_m)), p->watch.start.icrf_to_horizon.row[2]));
}

/* False if it stays up for half a day that way. */
static bool find_end(const pass *p, double way, double *end_s) {
    const es_trend altitude = {rough_altitude, p};
    es_trend_point inner = es_trend_at(altitude, p->peak_s);
    for (int step = 1; step * p->step_s < ES_DAY_S / 2; step++) {
        const es_trend_point outer = es_trend_at(altitude, p->peak_s + way * step * p->step_s);
        if (outer.value <= 0) return *end_s = es_trend_crossing(altitude, 0, inner, outer), true;
        inner = outer;
    }
    *end_s = inner.seconds;
    return false;
}

static double sunlight(const void *user, double seconds) {
    const pass *p = user;
    return es_luminance(
        es_satellite_sunlight(p->search->sol, p->body, es_instant_after(p->watch.start.at, seconds)));
}

static es_event event_of(const pass *p, es_event_kind kind, double seconds) {
    const es_sky_target target = es_target_of_body(p->body);
    const es_watch watch =
        es_watch_from(p->search->sol, p->search->place, es_instant_after(p->watch.start.at, seconds));
    es_event event = es_event_watched(kind, &watch, &target, 0);
    es_event_add_figure(&event, "distance_km", es_see(&watch.start, p->body).distance_m / 1e3, 0);
    return event;
}

static void add_contact(const pass *p, es_event *event, const char *name, double seconds) {
    const es_sky_target target = es_target_of_body(p->body);
    if (event->contact_count < ES_MOST_CONTACTS)
        es_event_add_contact(p->search, event, &target, name, es_instant_after(p->watch.start.at, seconds));
}

/* Its magnitude if it can be seen then, and otherwise INFINITY. */
static double seen_vmag(const pass *p, double seconds) {
    const double share = sunlight(p, seconds);
    if (share < ES_SUNLIT_SHARE || rough_altitude(p, seconds) < LOWEST_SEEN) return INFINITY;
    const es_observer eye = es_watch_observer(&p->watch, seconds);
    const es_sky_target target = es_target_of_body(p->body);
    return es_target_shows(&p->watch, &p->search->horizon, &target, seconds)
               ? es_see(&eye, p->body).vmag - 2.5 * log10(share)
               : INFINITY;
}

enum { LOOKS = 32 }; /* on each side of the peak */

static double look_s(const pass *p, int look) {
    return es_mix(p->peak_s, look < 0 ? p->rise_s : p->set_s, fabs((double)look) / LOOKS);
}

static void add_contacts(const pass *p, es_event *event) {
    const es_trend light = {sunlight, p};
    es_trend_point before = es_trend_at(light, p->rise_s);
    if (p->rises) add_contact(p, event, "rise", p->rise_s);
    for (int look = 1 - LOOKS; look <= LOOKS; look++) {
        const es_trend_point now = es_trend_at(light, look_s(p, look));
        const bool is_lit = now.value >= ES_SUNLIT_SHARE;
        if (is_lit != (before.value >= ES_SUNLIT_SHARE))
            add_contact(p, event, is_lit ? "leaves_shadow" : "enters_shadow",
                        es_trend_crossing(light, ES_SUNLIT_SHARE, before, now));
        before = now;
    }
    if (p->sets) add_contact(p, event, "set", p->set_s);
}

static es_status offer_pass(const pass *p, bool is_named, es_events *events, es_error *error) {
    const es_event_search *search = p->search;
    double brightest = INFINITY, best_s = p->peak_s;
    for (int look = -LOOKS; look <= LOOKS; look++) {
        const double vmag = seen_vmag(p, look_s(p, look));
        if (vmag < brightest) brightest = vmag, best_s = look_s(p, look);
    }
    const bool is_seen = isfinite(brightest) && (is_named || brightest <= search->faintest_vmag);
    if (!is_seen && !search->hidden_too) return ES_OK;
    es_event event = event_of(p, ES_SATELLITE_PASS, p->peak_s);
    event.visible = is_seen;
    event.best = es_instant_after(p->watch.start.at, best_s);
    es_event_add_figure(&event, "vmag", isfinite(brightest) ? brightest : NAN, 1);
    add_contacts(p, &event);
    return es_events_keep(search, events, &event, error);
}

static double chord_to_disc(const void *user, double seconds) {
    const pass *p = user;
    const es_observer eye = es_watch_observer(&p->watch, seconds);
    const es_vec3 apart = es_sub(es_see(&eye, p->body).apparent, es_see(&eye, p->disc).apparent);
    return es_dot(apart, apart); /* squared, so that it is smooth where they meet */
}

/* Where the line from the disc's centre through the satellite comes down to the site's height, in the Earth's
 * own axes. */
static es_vec3 ground_behind(const pass *p, double seconds) {
    const es_system *sol = p->search->sol;
    const es_body *earth = es_system_body(sol, ES_EARTH);
    const es_observer eye = es_watch_observer(&p->watch, seconds);
    const es_mat3 axes = es_body_orientation(sol, ES_EARTH, eye.at);
    const es_sight satellite = es_see(&eye, p->body), disc = es_see(&eye, p->disc);
    const es_vec3 apart_m = es_scale(satellite.apparent, satellite.distance_m);
    const es_vec3 down = es_apply(axes, es_unit(es_add_scaled(apart_m, disc.apparent, -disc.distance_m)));
    es_vec3 place_m =
        es_add_scaled(es_apply(axes, es_add(eye.offset_m, apart_m)), down, satellite.distance_m);
    for (int refinement = 0; refinement < 3; refinement++) {
        const es_place under = es_place_at(earth, place_m);
        const double descent = fmax(0.02, -es_dot(down, es_direction(under.longitude, under.latitude)));
        place_m = es_add_scaled(place_m, down, (under.height_m - p->search->place.height_m) / descent);
    }
    return place_m;
}

/* The nearest place from which it crosses the middle of the disc. */
static void add_centre_line(const pass *p, double seconds, es_event *event) {
    const es_body *earth = es_system_body(p->search->sol, ES_EARTH);
    const es_vec3 site_m = es_place_position(earth, p->search->place), now_m = ground_behind(p, seconds);
    const es_vec3 speed_m_s = es_sub(ground_behind(p, seconds + 0.5), ground_behind(p, seconds - 0.5));
    const es_vec3 nearest_m =
        ground_behind(p, seconds + es_dot(es_sub(site_m, now_m), speed_m_s) / es_dot(speed_m_s, speed_m_s));
    const es_place there = es_place_at(earth, nearest_m);
    es_event_add_figure(event, "centre_line_km", es_length(es_sub(nearest_m, site_m)) / 1e3, 1);
    es_event_add_figure(event, "centre_lat_deg", there.latitude / ES_DEGREE, 4);
    es_event_add_figure(event, "centre_lon_deg", there.longitude / ES_DEGREE, 4);
}

static es_status offer_transit(const pass *p, es_events *events, es_error *error) {
    const es_event_search *search = p->search;
    const es_trend chord = {chord_to_disc, p};
    int nearest = -LOOKS;
    double least = INFINITY;
    for (int look = -LOOKS; look <= LOOKS; look++) {
        const double value = chord_to_disc(p, look_s(p, look));
        if (value < least) least = value, nearest = look;
    }
    const double seconds = es_trend_turning(chord, look_s(p, nearest - 1), look_s(p, nearest + 1));
    if (isnan(seconds)) return ES_OK;
    const double separation = 2 * asin(sqrt(chord_to_disc(p, seconds)) / 2);
    const es_observer eye = es_watch_observer(&p->watch, seconds);
    const double radius =
        es_angular_radius(search->sol, es_solar_object(p->disc), es_see(&eye, p->disc).distance_m);
    if (separation > fmax(radius, search->conjunction_within)) return ES_OK;

    const es_sky_target disc = es_target_of_body(p->disc);
    es_event event = event_of(p, ES_SATELLITE_TRANSIT, seconds);
    event.type = separation < radius ? "transit" : "near_miss";
    event.other = disc.object;
    event.separation = separation;
    event.visible = event.toward.altitude > LOWEST_SEEN / 2 &&
                    es_target_shows(&p->watch, &search->horizon, &disc, seconds);
    const double rate = sqrt((chord_to_disc(p, seconds - 0.5) + chord_to_disc(p, seconds + 0.5)) / 2 -
                             chord_to_disc(p, seconds)) /
                        0.5;
    event.central_s = 2 * sqrt(radius * radius - separation * separation) / rate; /* NAN for a miss */
    add_centre_line(p, seconds, &event);
    return es_events_keep(search, events, &event, error);
}

/* Whether it could reach that magnitude, overhead at perigee and well lit. */
static bool may_reach(const es_satellite *satellite, const es_sgp4 *model, double vmag) {
    const double perigee_m = (model->axis * (1 - model->epoch.eccentricity) - 1) * ES_SGP4_RADIUS_M;
    return satellite->standard_vmag + 5 * log10(fmax(perigee_m, 100e3) / ES_STANDARD_RANGE_M) <= vmag;
}

typedef struct wishes {
    bool is_named, passes, transits[2];
} wishes;

static const int DISCS[] = {ES_SUN, ES_LUNA};

static es_status offer(pass *p, const wishes *wished, es_events *events, es_error *error) {
    const es_system *sol = p->search->sol;
    ES_TRY(es_system_promote(sol, p->body, error));
    p->rises = find_end(p, -1, &p->rise_s), p->sets = find_end(p, 1, &p->set_s);
    if (wished->passes) ES_TRY(offer_pass(p, wished->is_named, events, error));
    for (int i = 0; i < ES_COUNT(DISCS); i++) {
        p->disc = DISCS[i];
        if (wished->transits[i]) ES_TRY(offer_transit(p, events, error));
    }
    return ES_OK;
}

static es_status follow(pass *p, const wishes *wished, double span_s, es_events *events, es_error *error) {
    const es_trend altitude = {rough_altitude, p};
    const double margin_s = 3600;           /* a transit may be in the search while its pass's peak is not */
    const double deepest = -30 * ES_DEGREE; /* no look that is next to a peak above the horizon is lower */
    const int margin = (int)(margin_s / p->step_s);
    double before = -INFINITY, middle = -INFINITY;
    for (int step = -margin; step <= span_s / p->step_s + margin; step++) {
        const double now = rough_altitude(p, step * p->step_s);
        const bool peaks =
            middle > before && middle >= now && middle > deepest && fmin(before, now) > -ES_PI / 2;
        before = middle, middle = now;
        if (!peaks) continue;
        p->peak_s = es_trend_turning(altitude, (step - 2) * p->step_s, step * p->step_s);
        if (!isnan(p->peak_s) && rough_altitude(p, p->peak_s) > 0) ES_TRY(offer(p, wished, events, error));
    }
    return ES_OK;
}

static wishes wishes_for(const es_event_search *search, int body, const es_satellite_set *set) {
    const es_satellite *satellite = es_satellite_of(es_world_fleet(search->sol->world), body);
    wishes wished = {.is_named = search->has_object && es_is_body(search->object, body)};
    wished.passes = search->kinds & 1U << ES_SATELLITE_PASS &&
                    (wished.is_named ||
                     (!search->has_object && may_reach(satellite, &set->model, search->faintest_vmag)));
    for (int i = 0; i < ES_COUNT(DISCS); i++)
        wished.transits[i] =
            search->kinds & 1U << ES_SATELLITE_TRANSIT &&
            (wished.is_named || (satellite->standard_vmag <= LARGE_STANDARD_VMAG &&
                                 es_search_takes(search, es_solar_object(body), es_solar_object(DISCS[i]))));
    return wished;
}

/* A list with no passes in it must not be for want of elements. */
static es_status check_fleet(const es_event_search *search, es_error *error) {
    const es_fleet *fleet = es_world_fleet(search->sol->world);
    const bool is_named =
        search->has_object && es_is_solar(search->object) && es_is_satellite(search->object.body);
    int at_start = 0, at_end = 0;
    for (int body = ES_FIRST_SATELLITE; body < ES_FIRST_SATELLITE + fleet->count; body++) {
        if (is_named && body != search->object.body) continue;
        at_start += es_set_serves(es_satellite_set_at(fleet, body, search->from), search->from);
        at_end += es_set_serves(es_satellite_set_at(fleet, body, search->to), search->to);
    }
    char text[ES_TIME_TEXT];
    if (!at_start)
        return es_fail(error, ES_BAD_INPUT,
                       "there are no elements of satellites from near %s; " ES_SATELLITES_ADVICE,
                       es_time_rounded(search->from, text));
    if (2 * at_end < at_start)
        es_world_warn(search->sol->world,
                      "the satellites' elements do not last until %s, so the list ends sooner",
                      es_time_rounded(search->to, text));
    return ES_OK;
}

static es_status find(const es_event_search *search, es_events *events, es_error *error) {
    const es_fleet *fleet = es_world_fleet(search->sol->world);
    ES_TRY(check_fleet(search, error));
    ES_TRY(es_world_prepare(search->sol->world, search->from, error));
    pass p = {search, .watch = es_watch_from(search->sol, search->place, search->from)};
    for (p.body = ES_FIRST_SATELLITE; p.body < ES_FIRST_SATELLITE + fleet->count; p.body++) {
        const es_satellite_set *set = es_satellite_set_at(fleet, p.body, search->from);
        const wishes wished = set ? wishes_for(search, p.body, set) : (wishes){0};
        if (!wished.passes && !wished.transits[0] && !wished.transits[1]) continue;
        /* About 12 degrees of its orbit, where that is fastest. */
        p.step_s =
            es_clamp(12 * pow(1 - set->model.epoch.eccentricity, 1.5) / set->model.epoch.motion, 60, 1800);
        ES_TRY(follow(&p, &wished, es_seconds_between(search->from, search->to), events, error));
    }
    return ES_OK;
}

static const char *compass_point(double azimuth) {
    static const char *const points[] = {"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
    return points[lround(azimuth / ES_TAU * ES_COUNT(points)) % ES_COUNT(points)];
}

static void describe_pass(const es_event *event, es_event_words *words) {
    es_format(words->title, sizeof words->title, "%s passes over", words->object);
    if (!isnan(event->figures[1].value)) es_event_say(words, "magnitude %.1f", event->figures[1].value);
    es_event_say(words, "%.0f\u00b0 up in the %s", event->toward.altitude / ES_DEGREE,
                 compass_point(event->toward.azimuth));
    for (const es_contact *c = event->contacts; c < event->contacts + event->contact_count; c++) {
        const char *deed = c->name[0] == 'r'   ? "rises"
                           : c->name[0] == 's' ? "sets"
                           : c->name[0] == 'l' ? "leaves the shadow"
                                               : "enters the shadow";
        es_event_say(words, "%s in the %s", deed, compass_point(c->toward.azimuth));
    }
    words->fov_deg = 70;
    words->among_stars = true;
}

static void describe_transit(const es_event *event, es_event_words *words) {
    const bool crosses = !isnan(event->central_s);
    es_format(words->title, sizeof words->title, "%s %s the %s", words->object,
              crosses ? "crosses" : "nearly crosses", words->other);
    if (crosses) es_event_say(words, "for %.1f s", event->central_s);
    es_event_say(words, "%.2f\u00b0 from its centre", event->separation / ES_DEGREE);
    es_event_say(words, "central %.1f km away", event->figures[1].value);
    words->fov_deg = 0.8 + 1.3 * event->separation / ES_DEGREE;
    words->frames_both = true;
}

const es_event_rules es_satellite_pass_rules = {find, describe_pass, .most_years = 1, .usual_days = 7};
const es_event_rules es_satellite_transit_rules = {find, describe_transit, .has_other = true, .most_years = 1,
                                                   .usual_days = 7};
