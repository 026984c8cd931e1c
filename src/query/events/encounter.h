/* The local circumstances of one event, once the search has found when it is near. */
#ifndef ES_QUERY_EVENTS_ENCOUNTER_H
#define ES_QUERY_EVENTS_ENCOUNTER_H

#include "query/events/event.h"

typedef struct es_encounter {
    const es_event_search *search;
    es_event_kind kind;
    es_sky_target object, other;
    es_instant near;
} es_encounter;

/* Moves `near`, by up to a day, to when the two are closest from the Earth's centre. Returns their angle
 * then. For a lunar eclipse the other is the Sun, and the angle is from the axis of the Earth's shadow. */
double es_encounter_centre(es_encounter *encounter);

/* An eclipse, a transit or an occultation. False if the discs do not touch. */
bool es_encounter_discs(const es_encounter *encounter, es_event *event);

/* Any other kind, peaking at `near`, or for the Moon's conjunctions within hours of it. Its best is the best
 * hour of the nearest night. */
es_event es_encounter_moment(const es_encounter *encounter);

#endif
