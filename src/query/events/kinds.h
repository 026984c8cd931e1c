/* What each kind of event supplies, and the search over all of them. kinds.def lists the kinds. */
#ifndef ES_QUERY_EVENTS_KINDS_H
#define ES_QUERY_EVENTS_KINDS_H

#include "query/events/event.h"
#include "settings/settings.h"

/* An event in words, and how to frame it. */
typedef struct es_event_words {
    char object[ES_NAME_TEXT]; /* these two come filled in, and may be changed */
    char other[ES_NAME_TEXT];  /* empty where the object meets nothing */
    char title[ES_LABEL_TEXT]; /* its first letter is made a capital */
    char summary[ES_LABEL_TEXT];
    double fov_deg;   /* vertical */
    bool frames_both; /* the camera points between the object and the other */
    bool among_stars; /* the picture is Enhanced, and not metered for a bright disc */
} es_event_words;

typedef struct es_event_rules {
    /* Offers each event of the search to es_events_keep, in any order. Kinds that share one are found by a
     * single call. May be ES_PENDING. */
    es_status (*find)(const es_event_search *search, es_events *events, es_error *error);
    void (*describe)(const es_event *event, es_event_words *words);
    bool is_usual;      /* listed when no kind is named */
    bool needs_no_site; /* with none, the search's `anywhere` is set */
    bool is_date;       /* worth listing whether or not it can be seen */
    bool has_other;     /* its `other` is named in answers */
    double most_years;  /* of one search, if that is fewer than for the rest; else 0 */
    int usual_days;     /* the same for a search that names no end */
} es_event_rules;

#define KIND(id, name) extern const es_event_rules es_##name##_rules;
#include "query/events/kinds.def"
#undef KIND

const es_event_rules *es_event_kind_rules(es_event_kind kind);
/* "solar_eclipse" and so on. */
const char *es_event_kind_name(es_event_kind kind);

/* Those that peak from `from` to `to`, in order. May be ES_PENDING. */
es_status es_events_find(const es_event_search *search, es_events *events, es_error *error);

/* Adds the event if it peaks within the search, and can be seen or need not be. */
es_status es_events_keep(const es_event_search *search, es_events *events, const es_event *event,
                         es_error *error);

/* Adds a phrase to the summary, after a comma if it is not the first. */
#define es_event_say(words, ...) es_append((words)->summary, sizeof(words)->summary, ", ", __VA_ARGS__)

/* "the " before the Sun and the Moon. */
const char *es_article(es_object object);

#endif
