/* The Sun, the Moon or any object passing a mark in the sky. */
#include "astro/world.h"
#include "base/number.h"
#include "query/events/kinds.h"

/* Once a day the object comes to the mark's hour angle, and is then as near to it as it gets. */
static es_status follow(const es_event_search *search, es_object object, es_events *events, es_error *error) {
    const double hour_angle = es_hour_angle(search->place.latitude, search->mark);
    const es_vec3 mark = es_direction(search->mark.azimuth, search->mark.altitude);
    const int days = (int)(search->to.day - search->from.day);
    for (es_instant at = search->from; es_seconds_between(at, search->to) > 0;) {
        es_sky_target target;
        ES_TRY(es_world_prepare(search->sol->world, at, error));
        ES_TRY(es_target_of(search->sol, object, at, &target, error));
        const es_watch watch = es_watch_from(search->sol, search->place, at);
        const double seconds = es_watch_reaches(&watch, &target, hour_angle, 0);
        const es_horizontal toward = es_watch_horizontal(&watch, &target, seconds);
        const double miss = es_angle(mark, es_direction(toward.azimuth, toward.altitude));
        const es_instant peak = es_instant_after(at, seconds);
        at = es_instant_after(at, fmax(seconds, 0) + ES_DAY_S / 2);
        const double done =
            es_seconds_between(search->from, at) / es_seconds_between(search->from, search->to);
        es_world_progress(search->sol->world, es_is_body(object, ES_LUNA) ? "days of the Moon" : "days",
                          (int)(fmin(done, 1) * days), days);
        if (miss > search->mark_within) continue;
        es_event event = es_event_at(search, ES_ALIGNMENT, &target, peak);
        event.separation = miss;
        ES_TRY(es_events_keep(search, events, &event, error));
    }
    return ES_OK;
}

static es_status find(const es_event_search *search, es_events *events, es_error *error) {
    if (search->has_object) return follow(search, search->object, events, error);
    ES_TRY(follow(search, es_solar_object(ES_SUN), events, error));
    return follow(search, es_solar_object(ES_LUNA), events, error);
}

static void describe(const es_event *event, es_event_words *words) {
    es_format(words->title, sizeof words->title, "%s%s on the mark", es_article(event->object),
              words->object);
    es_event_say(words, "%.2f\u00b0 off", event->separation / ES_DEGREE);
    words->fov_deg = 7;
    if (!event->visible) return;
    if (es_is_body(event->object, ES_LUNA)) es_event_say(words, "%.0f%% lit", 100 * event->moon_lit);
    if (!es_is_body(event->object, ES_SUN) && event->sun_altitude > 0) es_event_say(words, "by day");
}

const es_event_rules es_alignment_rules = {find, describe, .most_years = 100};
