#include "query/planning/event_report.h"

#include "astro/address.h"
#include "astro/world.h"
#include "base/number.h"
#include "time/zone.h"

/* The sky's turning carries a thing out of a narrower frame than this within a quarter of an hour. */
static const double WIDEST_FOLLOWED_DEG = 6;

static es_status find_words(const es_world *world, const es_event *event, es_event_words *words,
                            es_error *error) {
    const es_event_rules *rules = es_event_kind_rules(event->kind);
    *words = (es_event_words){0};
    es_format(words->object, sizeof words->object, "%s", event->name);
    if (!event->name[0])
        ES_TRY(es_object_identify(world, es_world_seed(world), event->object, words->object, NULL, error));
    if (rules->has_other)
        ES_TRY(es_object_identify(world, es_world_seed(world), event->other, words->other, NULL, error));
    rules->describe(event, words);
    if (!event->visible) es_event_say(words, "not visible");
    if (*words->title >= 'a' && *words->title <= 'z') *words->title += 'A' - 'a';
    return ES_OK;
}

es_status es_event_describe(const es_question *question, const es_event *event, es_event_report *report,
                            es_error *error) {
    const es_event_words *words = &report->words;
    ES_TRY(find_words(question->here.system.world, event, &report->words, error));
    report->refracted_altitude = es_question_refracted(question, event->toward.altitude);
    report->plan = (es_picture_plan){.label = words->title,
                                     .at = event->best,
                                     .elsewhere = question->has_site ? NULL : &event->place,
                                     .object = event->object,
                                     .other = words->frames_both ? event->other : event->object,
                                     .fov_deg = words->fov_deg,
                                     .follows = words->fov_deg < WIDEST_FOLLOWED_DEG && !words->frames_both,
                                     .mode = words->among_stars ? ES_MODE_ENHANCED : ES_MODE_AUTOMATIC};
    return es_zone_day(question->host, question->here.settings.zone, event->peak, &report->day_number, error);
}
