/* Eclipses, transits and the other meetings in the sky, as one place on the Earth sees them. */
#ifndef ES_QUERY_ALMANAC_EVENTS_H
#define ES_QUERY_ALMANAC_EVENTS_H

#include "query/almanac/watch.h"

typedef enum es_event_kind {
    ES_SOLAR_ECLIPSE,
    ES_LUNAR_ECLIPSE,
    ES_MERCURY_TRANSIT,
    ES_VENUS_TRANSIT,
    ES_OCCULTATION,
    ES_CONJUNCTION,
    ES_OPPOSITION,
    ES_MOON_PHASE,
    ES_ALIGNMENT,
    ES_EVENT_KINDS
} es_event_kind;

enum { ES_MOST_CONTACTS = 6 };

typedef struct es_contact {
    const char *name; /* "c1" to "c4"; for a lunar eclipse "p1", "u1" to "u4", and "p4" */
    es_instant at;
    es_horizontal toward;
} es_contact;

typedef struct es_event {
    es_event_kind kind;
    const char *type;        /* "total", "annular", "partial", "penumbral", a Moon's phase, or NULL */
    es_object object, other; /* the one that is hidden or looked at, and the one that it meets */
    es_place place;

    es_instant peak;
    es_horizontal toward; /* the object, then */
    double sun_altitude, moon_lit;
    double separation;             /* of the centres; NAN where it means nothing, as the next two may be */
    double magnitude, obscuration; /* shares of the object's diameter and of its area */
    int contact_count;
    es_contact contacts[ES_MOST_CONTACTS];
    double central_s; /* how long it is total, annular or wholly on the Sun; else NAN */

    bool visible;    /* some of it is above the horizon, in a sky dark enough for it */
    es_instant best; /* when to look, or the peak if it is not visible */
    double best_obscuration;
} es_event;

typedef struct es_event_search {
    const es_system *sol;
    bool anywhere; /* no place: each eclipse or transit is seen from where it is greatest */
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
} es_event_search;

typedef struct es_events {
    int count, capacity;
    es_event *each; /* the caller frees it, whatever the status */
} es_events;

/* Those that peak from `from` to `to`, in order. May be ES_PENDING. */
es_status es_events_find(const es_event_search *search, es_events *events, es_error *error);

#endif
