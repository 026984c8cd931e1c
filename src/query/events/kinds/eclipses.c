/* Eclipses of the Sun and the Moon, and transits of Mercury and Venus. */
#include "base/number.h"
#include "query/events/meetings.h"

static void describe_eclipse(const es_event *event, es_event_words *words) {
    const bool is_solar = event->kind == ES_SOLAR_ECLIPSE;
    const long seconds = lround(fmax(event->central_s, 0));
    es_format(words->title, sizeof words->title, "%s %s eclipse", event->type, is_solar ? "solar" : "lunar");
    if (seconds > 0)
        es_event_say(words, "%s for %ld min %02ld s", event->obscuration == 1 ? "total" : "annular",
                     seconds / 60, seconds % 60);
    else if (event->obscuration > 0)
        es_event_say(words, "%.1f%% covered", fmin(100 * event->obscuration, 99.9));
    if (event->visible && event->best_obscuration < event->obscuration - 1e-3)
        es_event_say(words, "only %.0f%% while it is up", floor(100 * event->best_obscuration));
    words->fov_deg = is_solar && event->best_obscuration == 1 ? 2.7 : 1.1;
}

static void describe_transit(const es_event *event, es_event_words *words) {
    (void)event;
    es_format(words->title, sizeof words->title, "transit of %s", words->other);
    words->fov_deg = 0.9;
}

#define EVERYWHERE .find = es_meetings_find, .is_usual = true, .needs_no_site = true
const es_event_rules es_solar_eclipse_rules = {EVERYWHERE, .describe = describe_eclipse, .has_other = true};
const es_event_rules es_lunar_eclipse_rules = {EVERYWHERE, .describe = describe_eclipse};
const es_event_rules es_mercury_transit_rules = {EVERYWHERE, .describe = describe_transit, .has_other = true};
const es_event_rules es_venus_transit_rules = {EVERYWHERE, .describe = describe_transit, .has_other = true};
