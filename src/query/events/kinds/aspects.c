/* How the Moon and the planets stand to one another: occultations, conjunctions, oppositions and phases. */
#include <string.h>

#include "base/number.h"
#include "query/events/meetings.h"

static void describe_occultation(const es_event *event, es_event_words *words) {
    es_format(words->title, sizeof words->title, "the Moon hides %s", words->object);
    if (event->visible && event->sun_altitude > 0) es_event_say(words, "by day");
    words->fov_deg = 1.4;
    words->among_stars = true;
}

static void describe_conjunction(const es_event *event, es_event_words *words) {
    es_format(words->title, sizeof words->title, "%s meets %s%s", words->object, es_article(event->other),
              words->other);
    es_event_say(words, "%.2f\u00b0 apart", event->separation / ES_DEGREE);
    words->fov_deg = 2.5 * event->separation / ES_DEGREE + 0.3;
    /* The Moon moves on by half a degree an hour. */
    if (es_is_body(event->other, ES_LUNA))
        words->fov_deg += 2 + fabs(es_seconds_between(event->peak, event->best)) / 3600;
    words->frames_both = words->among_stars = true;
}

static void describe_opposition(const es_event *event, es_event_words *words) {
    es_format(words->title, sizeof words->title, "%s at opposition", words->object);
    words->among_stars = !es_is_solar(event->object) || event->object.body > ES_NEPTUNE;
    words->fov_deg = words->among_stars ? 5 : 0.05;
}

static void describe_phase(const es_event *event, es_event_words *words) {
    es_format(words->title, sizeof words->title, strchr(event->type, '_') ? "%s" : "%s Moon", event->type);
    char *gap = strchr(words->title, '_');
    if (gap) *gap = ' ';
    words->fov_deg = 0.9;
}

const es_event_rules es_occultation_rules = {es_meetings_find, describe_occultation, .is_usual = true,
                                             .has_other = true};
const es_event_rules es_conjunction_rules = {es_meetings_find, describe_conjunction, .is_usual = true,
                                             .has_other = true};
const es_event_rules es_opposition_rules = {es_meetings_find, describe_opposition, .is_usual = true,
                                            .is_date = true};
const es_event_rules es_moon_phase_rules = {es_meetings_find, describe_phase, .is_date = true};
