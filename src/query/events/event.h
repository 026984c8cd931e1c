/* Something that happens in the sky, as one place on the Earth sees it, and the parts that its finder fills
 * it from. */
#ifndef ES_QUERY_EVENTS_EVENT_H
#define ES_QUERY_EVENTS_EVENT_H

#include "query/almanac/watch.h"

typedef enum es_event_kind {
#define KIND(id, name) ES_##id,
#include "query/events/kinds.def"
#undef KIND
    ES_EVENT_KINDS
} es_event_kind;

enum { ES_MOST_CONTACTS = 6, ES_MOST_FIGURES = 6 };

/* A number that only some kinds have, under its key in answers. */
typedef struct es_figure {
    const char *key;
    double value;
    int decimals;
} es_figure;

typedef struct es_contact {
    const char *name; /* such as "c1" or "start" */
    es_instant at;
    es_horizontal toward;
} es_contact;

typedef struct es_event {
    es_event_kind kind;
    const char *type;        /* such as "total" or "perigee"; or NULL */
    es_object object, other; /* the one that is hidden or looked at, and the one that it meets */
    char name[ES_NAME_TEXT]; /* what answers call the object, where it has no address; else empty */
    es_place place;

    es_instant peak;
    es_horizontal toward; /* the object, then */
    double sun_altitude, moon_lit;
    double separation;             /* of the centres; NAN where it means nothing, as the next two may be */
    double magnitude, obscuration; /* shares of the object's diameter and of its area */
    int contact_count;
    es_contact contacts[ES_MOST_CONTACTS];
    double central_s; /* how long it is total, annular or wholly on the Sun; else NAN */
    int figure_count;
    es_figure figures[ES_MOST_FIGURES];

    bool visible;    /* some of it is above the horizon, in a sky dark enough for it */
    es_instant best; /* when to look, or the peak if it is not visible */
    double best_obscuration;
} es_event;

typedef struct es_event_search {
    const es_system *sol;
    bool anywhere; /* no place: each event is seen from where it is greatest */
    es_place place;
    es_horizon horizon;
    es_instant from, to;
    unsigned kinds; /* a bit for each */
    bool hidden_too;
    bool has_object; /* only events that it takes part in */
    es_object object;
    double conjunction_within, faintest_vmag; /* the second is of occulted stars */
    es_horizontal mark;                       /* airless, for alignments */
    double mark_within;
    double red_spot_deg; /* its System II longitude, or NAN for the built-in one */
} es_event_search;

typedef struct es_events {
    int count, capacity;
    es_event *each; /* the caller frees it, whatever the status */
} es_events;

/* Whether the search names no object, or one of these. */
bool es_search_takes(const es_event_search *search, es_object object, es_object other);

/* An event of the target at the search's place, or with none where it is high in the darkest sky. It is
 * visible if it shows at its peak, which is also its best. */
es_event es_event_at(const es_event_search *search, es_event_kind kind, const es_sky_target *target,
                     es_instant peak);
/* An event of the Sun that marks a whole day, and is best at the nearest noon. */
es_event es_event_of_day(const es_event_search *search, es_event_kind kind, es_instant peak);
/* The same within a watch, and not yet visible. */
es_event es_event_watched(es_event_kind kind, const es_watch *watch, const es_sky_target *target,
                          double peak_s);

/* In order of time. `name` and `key` are static. */
void es_event_add_contact(const es_event_search *search, es_event *event, const es_sky_target *target,
                          const char *name, es_instant at);
void es_event_add_figure(es_event *event, const char *key, double value, int decimals);

es_place es_place_beneath(const es_system *sol, const es_sky_target *target, es_instant at);

/* How far down the Sun must be for something of that magnitude, which may be NAN, to show. */
double es_sun_depth_to_show(double vmag);

/* Whether it is over the horizon then, in a sky that is dark enough for it. */
bool es_target_shows(const es_watch *watch, const es_horizon *horizon, const es_sky_target *target,
                     double seconds);

#endif
