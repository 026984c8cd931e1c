#include "daylight/transport.h"

#include "astro/world.h"
#include "base/sized.h"
#include "daylight/fields.h"
#include "daylight/phase.h"
#include "time/zone.h"

static const double SLOWEST = 0.25, FASTEST = 16;

es_transport es_transport_over(es_observatory *observatory, double *clock_rate, void (*moved)(void *user),
                               void *user) {
    return (es_transport){
        .observatory = observatory, .clock_rate = clock_rate, .moved = moved, .user = user, .speed = 1};
}

static es_sun_course course_at(const es_observatory *observatory, es_place place, es_instant at) {
    const es_observer observer = es_observer_on(&observatory->system, observatory->subject, place, at);
    return es_sun_course_of(&observer);
}

static es_place place_under_eye(const es_observatory *observatory) {
    const es_instant at = observatory->settings.time;
    const es_mat3 to_body = es_body_orientation(&observatory->system, observatory->subject, at);
    const es_vec3 eye_m = es_apply(to_body, es_observatory_pose(observatory, at).observer.offset_m);
    es_place place = es_place_at(es_observatory_subject(observatory), eye_m);
    place.height_m = 0;
    return place;
}

/* The day that the picture is in, and the hour of it. False where the Sun stands still or is underfoot. */
static bool find_day(const es_observatory *observatory, es_local_day *day, double *hour) {
    const double step_s = 600, longest_s = 10 * ES_YEAR_S;
    const es_settings *settings = &observatory->settings;
    if (es_observatory_subject(observatory)->kind == ES_STAR) return false;
    *day = (es_local_day){.place = place_under_eye(observatory)};
    const es_host *host = es_world_host(observatory->system.world);
    int offset_s = 0;
    day->civil = es_is_earth(es_observatory_object(observatory)) && settings->zone[0] &&
                 es_zone_offset(host, settings->zone, settings->time, &offset_s, NULL) == ES_OK;
    if (day->civil) {
        const es_civil utc = es_civil_of(settings->time);
        const double days = (utc.second + offset_s) / ES_DAY_S;
        day->day_number = utc.day + (int)floor(days);
        *hour = 24 * (days - floor(days));
        return true;
    }
    const double angle = course_at(observatory, day->place, settings->time).hour_angle;
    const double later =
        course_at(observatory, day->place, es_instant_after(settings->time, step_s)).hour_angle;
    day->length_s = step_s * ES_TAU / fabs(remainder(later - angle, ES_TAU));
    if (!(day->length_s < longest_s)) return false;
    *hour = 12 + 24 * angle / ES_TAU;
    day->midnight = es_instant_after(settings->time, -day->length_s * *hour / 24);
    return true;
}

static es_instant instant_of(const es_transport *transport, double hour) {
    const es_local_day *day = &transport->day;
    const es_observatory *observatory = transport->observatory;
    if (!day->civil) return es_instant_after(day->midnight, day->length_s * hour / 24);
    const es_civil local =
        hour < 24 ? (es_civil){day->day_number, 3600 * hour} : (es_civil){day->day_number + 1, 0};
    es_instant at[2] = {transport->found, transport->found};
    int count = 0;
    (void)es_zone_instants(es_world_host(observatory->system.world), observatory->settings.zone, local, at,
                           &count, NULL);
    return at[0];
}

void es_transport_drop(es_transport *transport) {
    transport->armed = transport->playing = false;
}

static bool is_under_skybox(const es_transport *transport) {
    return es_skybox_is_shown(&transport->observatory->settings.environment.skybox);
}

static void notice_writers(es_transport *transport) {
    const es_observatory *observatory = transport->observatory;
    if (*transport->clock_rate != 0 || is_under_skybox(transport) ||
        es_seconds_between(transport->written, observatory->settings.time) != 0 ||
        observatory->subject != transport->subject || observatory->system.id != transport->system)
        es_transport_drop(transport);
}

/* Finds the day, unless it is armed on one already. NULL, or why there is none. */
static const char *obstacle(es_transport *transport) {
    notice_writers(transport);
    if (is_under_skybox(transport))
        return "A skybox is a still picture, with no day. Set its source to atmosphere to preview one";
    if (transport->armed) return NULL;
    transport->found = transport->observatory->settings.time;
    if (find_day(transport->observatory, &transport->day, &transport->hour)) return NULL;
    return "There is no day here. Go to a world that turns under a star";
}

static es_status ready(es_transport *transport, es_error *error) {
    const char *reason = obstacle(transport);
    return reason ? es_fail(error, ES_BAD_INPUT, "%s", reason) : ES_OK;
}

/* After `ready`. */
static void arm(es_transport *transport) {
    if (transport->armed) return;
    const es_observatory *observatory = transport->observatory;
    transport->armed = true;
    transport->written = transport->found;
    transport->found_rate = *transport->clock_rate;
    transport->subject = observatory->subject;
    transport->system = observatory->system.id;
    *transport->clock_rate = 0;
}

static void set_time(es_transport *transport, es_instant at) {
    if (es_time_in_range(at)) es_observatory_set_time(transport->observatory, at);
    transport->written = transport->observatory->settings.time;
    if (transport->moved) transport->moved(transport->user);
}

static void go_to(es_transport *transport, double hour) {
    arm(transport);
    transport->hour = hour;
    set_time(transport, instant_of(transport, hour));
}

void es_transport_read(es_transport *transport, es_transport_state *state) {
    const es_observatory *observatory = transport->observatory;
    es_transport_state now = {.reason = obstacle(transport)};
    now.available = !now.reason;
    now.armed = transport->armed, now.playing = transport->playing;
    now.loop = transport->loop, now.speed = transport->speed;
    if (now.available) {
        now.hour = transport->hour;
        now.phase = es_day_phase_of(course_at(observatory, transport->day.place, observatory->settings.time));
    }
    es_sized_copy(state, &now, state->size, sizeof now);
}

es_status es_transport_scrub(es_transport *transport, double hour, es_error *error) {
    if (!(hour >= 0 && hour <= 24))
        return es_fail(error, ES_BAD_INPUT, "hour: %g is not accepted; give 0 to 24", hour);
    ES_TRY(ready(transport, error));
    go_to(transport, hour);
    return ES_OK;
}

/* It rises through zero at the mark. Almanacs have the Earth's Sun rise with its centre 50 arcmin down. */
static double past_mark(const es_transport *transport, es_day_mark mark, double hour) {
    const es_observatory *observatory = transport->observatory;
    const es_sun_course sun = course_at(observatory, transport->day.place, instant_of(transport, hour));
    const bool earth = es_observatory_subject(observatory)->air == ES_AIR_EARTH;
    const double up = sun.altitude + (earth ? 50 * ES_DEGREE / 60 : 0);
    const double values[] = {up, sin(sun.hour_angle), -up, -sin(sun.hour_angle)};
    return values[mark];
}

static double hour_of_mark(const es_transport *transport, es_day_mark mark) {
    enum { STEPS = 96 };
    double before = past_mark(transport, mark, 0);
    for (int step = 1; step <= STEPS; step++) {
        double low = 24.0 * (step - 1) / STEPS, high = 24.0 * step / STEPS;
        const double after = past_mark(transport, mark, high);
        if (before <= 0 && after > 0) {
            while (high - low > 1e-5) {
                const double middle = (low + high) / 2;
                *(past_mark(transport, mark, middle) > 0 ? &high : &low) = middle;
            }
            return high;
        }
        before = after;
    }
    return mark == ES_TO_MIDNIGHT ? 0 : NAN; /* it can fall just outside both ends of the day */
}

es_status es_transport_jump(es_transport *transport, es_day_mark mark, es_error *error) {
    static const char *const names[] = {"sunrise", "noon", "sunset", "midnight"};
    if ((unsigned)mark > ES_TO_MIDNIGHT)
        return es_fail(error, ES_BAD_INPUT, "mark: give sunrise, noon, sunset or midnight");
    ES_TRY(ready(transport, error));
    const double hour = hour_of_mark(transport, mark);
    if (isnan(hour)) return es_fail(error, ES_BAD_INPUT, "there is no %s here on this day", names[mark]);
    go_to(transport, hour);
    return ES_OK;
}

es_status es_transport_play(es_transport *transport, bool playing, es_error *error) {
    ES_TRY(ready(transport, error));
    arm(transport);
    if (playing && transport->hour >= 24) go_to(transport, 0);
    transport->playing = playing;
    return ES_OK;
}

es_status es_transport_restart(es_transport *transport, es_error *error) {
    ES_TRY(es_transport_scrub(transport, 0, error));
    return es_transport_play(transport, true, error);
}

es_status es_transport_set_loop(es_transport *transport, bool loop, es_error *error) {
    ES_TRY(ready(transport, error));
    arm(transport);
    transport->loop = loop;
    return ES_OK;
}

es_status es_transport_set_speed(es_transport *transport, double speed, es_error *error) {
    if (!(speed >= SLOWEST && speed <= FASTEST))
        return es_fail(error, ES_BAD_INPUT, "speed: %g is not accepted; give %g to %g hours a second", speed,
                       SLOWEST, FASTEST);
    ES_TRY(ready(transport, error));
    arm(transport);
    transport->speed = speed;
    return ES_OK;
}

void es_transport_advance(es_transport *transport, double seconds) {
    if (!transport->armed) return;
    notice_writers(transport);
    if (!transport->playing || !(seconds > 0 && isfinite(seconds))) return;
    const double hour = transport->hour + transport->speed * seconds;
    transport->playing = transport->loop || hour < 24;
    go_to(transport, transport->loop ? fmod(hour, 24) : fmin(hour, 24));
}

bool es_transport_release(es_transport *transport) {
    notice_writers(transport);
    if (!transport->armed) return false;
    set_time(transport, transport->found);
    *transport->clock_rate = transport->found_rate;
    es_transport_drop(transport);
    return true;
}
