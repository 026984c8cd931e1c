/* Settings at work in a world: the subject is found, and either arm gives a pose for any instant. */
#ifndef ES_RIG_OBSERVATORY_H
#define ES_RIG_OBSERVATORY_H

#include "rig/pose.h"
#include "settings/settings.h"

/* Large: keep it off the stack. It may be copied; a pose points into the one that gave it. */
typedef struct es_observatory {
    es_settings settings;
    es_system system; /* the subject's; it names the world */
    int subject;
    int target; /* -1 for none */
    bool follows;
    es_object followed;
    double ground_m;  /* the drawn ground under the ground arm */
    double floor_m;   /* es_terrain_settings has its meaning */
    bool provisional; /* measured heights are on their way: call es_observatory_settle when more has come */
} es_observatory;

/* Copies the settings, and finds the subject and the target that they name. ES_PENDING while the subject's
 * part of the catalogue is on its way. The framing is taken as it is: es_request_solve completes it. */
es_status es_observatory_open(es_observatory *observatory, const es_world *world, const es_settings *settings,
                              es_error *error);

/* es_resolve_at, under the picture's seed and at its time. */
es_status es_observatory_resolve(const es_observatory *observatory, const char *text, es_object *object,
                                 es_error *error);

static inline es_object es_observatory_object(const es_observatory *observatory) {
    return es_system_object(&observatory->system, observatory->subject);
}

const es_body *es_observatory_subject(const es_observatory *observatory);

/* The distance from the subject's centre at which the arms meet. */
double es_observatory_floor(const es_observatory *observatory);

/* Call it after changing the framing. It reads the ground again, and past the floor in either direction it
 * hands the same pose to the other arm. */
void es_observatory_settle(es_observatory *observatory);

/* Puts the eye at `offset_m` from the subject's centre and turns it to `icrf_to_camera`, in the arm that
 * reaches there. */
void es_observatory_hold(es_observatory *observatory, es_vec3 offset_m, es_mat3 icrf_to_camera);

/* Turns the head to the followed object, if there is one; and stops following it. */
void es_observatory_follow(es_observatory *observatory);
void es_observatory_let_go(es_observatory *observatory);

/* Moves the picture's time, keeping a targeted pair composed and a followed object in the middle. */
void es_observatory_set_time(es_observatory *observatory, es_instant at);

/* The orbit arm's axes that do not turn: x toward azimuth 0, and z the subject's north pole. */
es_mat3 es_observatory_axes(const es_observatory *observatory);

/* The ground arm's pitch in degrees, which by default is the horizon's. */
double es_observatory_pitch(const es_observatory *observatory);

/* The camera as it was set at `settings.time`, carried to `at` by what it is fixed to: the ground, the stars,
 * or a targeted pair. A camera that tracks the sky keeps its turn among the stars, or to what it follows. */
es_pose es_observatory_pose(const es_observatory *observatory, es_instant at);

#endif
