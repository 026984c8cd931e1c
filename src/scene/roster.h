/* Which of a swarm's members a scene holds as full bodies. The rest are drawn as points, like stars. */
#ifndef ES_SCENE_ROSTER_H
#define ES_SCENE_ROSTER_H

#include "camera/projection.h"
#include "rig/pose.h"

/* A level of detail, not a limit on what is seen. */
enum { ES_DETAILED_MEMBERS = 256 };

typedef struct es_roster {
    int count;
    int bodies[ES_DETAILED_MEMBERS]; /* their indices in the system, rising */
} es_roster;

/* Promotes the subject and its target; those that are near, or span `least_px`; and then the brightest, for
 * their comas and their labels. */
es_status es_roster_of(const es_pose *pose, const es_projection *projection, double least_px,
                       es_roster *roster, es_error *error);

#endif
