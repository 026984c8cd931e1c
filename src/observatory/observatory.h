/* Settings at work in a world: the subject is found, and either arm gives a pose for any instant. */
#ifndef ES_OBSERVATORY_OBSERVATORY_H
#define ES_OBSERVATORY_OBSERVATORY_H

#include "observatory/pose.h"
#include "observatory/settings.h"

/* Large: keep it off the stack. It may be copied; a pose points into the one that gave it. */
typedef struct es_observatory {
    es_settings settings;
    es_system system; /* the subject's; it names the world */
    int subject;
    int target; /* -1 for none */
} es_observatory;

/* Copies the settings. ES_PENDING while the subject's part of the catalogue is on its way. */
es_status es_observatory_open(es_observatory *observatory, const es_world *world, const es_settings *settings,
                              es_error *error);

const es_body *es_observatory_subject(const es_observatory *observatory);

/* The camera as it was set at `settings.time`, carried to `at` by what it is fixed to: the ground, the stars,
 * or a targeted pair. To track the sky, keep the `icrf_to_camera` of `settings.time`. */
es_pose es_observatory_pose(const es_observatory *observatory, es_instant at);

#endif
