/* Which of a swarm's members a scene holds as full bodies. The rest are drawn as points, like stars. */
#ifndef ES_SCENE_ROSTER_H
#define ES_SCENE_ROSTER_H

#include "astro/solar/swarm_sight.h"
#include "camera/projection.h"
#include "rig/pose.h"

/* A level of detail, not a limit on what is seen. */
enum { ES_DETAILED_MEMBERS = 256 };

typedef struct es_roster {
    int count;
    int bodies[ES_DETAILED_MEMBERS]; /* their indices in the system, rising */
    es_swarm_query frame;            /* what can show in it */
    bool pending;                    /* it was made from less than the host will have */
} es_roster;

/* Promotes the subject and its target; those that are near, or span `least_px`; and then the brightest, for
 * their comas and their labels. */
es_status es_roster_of(const es_pose *pose, const es_projection *projection, double least_px,
                       es_roster *roster, es_error *error);

/* For a body that is always there. Sets `*is_rough` and `*sight` if it is a minor one that cannot show, for
 * which its conic will do. */
es_status es_roster_rough_sight(es_roster *roster, const es_pose *pose, int body, es_sight *sight,
                                bool *is_rough, es_error *error);

#endif
