#include "query/events/kinds.h"

#include <stdlib.h>

#include "astro/world.h"
#include "base/grow.h"

static const struct {
    const char *name;
    const es_event_rules *rules;
} kinds[] = {
#define KIND(id, name) {#name, &es_##name##_rules},
#include "query/events/kinds.def"
#undef KIND
};

const es_event_rules *es_event_kind_rules(es_event_kind kind) {
    return kinds[kind].rules;
}

const char *es_event_kind_name(es_event_kind kind) {
    return kinds[kind].name;
}

const char *es_article(es_object object) {
    return es_is_body(object, ES_SUN) || es_is_body(object, ES_LUNA) ? "the " : "";
}

es_status es_events_keep(const es_event_search *search, es_events *events, const es_event *event,
                         es_error *error) {
    const bool shown = event->visible || search->hidden_too || kinds[event->kind].rules->is_date;
    if (!shown || es_seconds_between(search->from, event->peak) < 0 ||
        es_seconds_between(event->peak, search->to) <= 0)
        return ES_OK;
    es_event *each = es_grow(events->each, &events->capacity, events->count + 1, sizeof *each);
    if (!each) return es_out_of_memory(error);
    events->each = each;
    each[events->count++] = *event;
    return ES_OK;
}

static int by_peak(const void *first, const void *second) {
    const es_event *a = first, *b = second;
    const double lead_s = es_seconds_between(b->peak, a->peak);
    return lead_s != 0 ? (lead_s > 0) - (lead_s < 0) : (int)a->kind - (int)b->kind;
}

static bool is_found_already(const es_event_search *search, int kind) {
    for (int earlier = 0; earlier < kind; earlier++)
        if (search->kinds & 1U << earlier && kinds[earlier].rules->find == kinds[kind].rules->find)
            return true;
    return false;
}

es_status es_events_find(const es_event_search *search, es_events *events, es_error *error) {
    *events = (es_events){0};
    ES_TRY(es_world_prepare(search->sol->world, es_instant_after(search->to, -1), error));
    for (int kind = 0; kind < ES_EVENT_KINDS; kind++)
        if (search->kinds & 1U << kind && !is_found_already(search, kind))
            ES_TRY(kinds[kind].rules->find(search, events, error));
    if (events->count > 0) qsort(events->each, (size_t)events->count, sizeof *events->each, by_peak);
    return ES_OK;
}
