/* The frames of a time-lapse. Each is a function of its number alone, so any of them may be made anywhere. */
#ifndef ES_RIG_SEQUENCE_H
#define ES_RIG_SEQUENCE_H

#include "rig/observatory.h"

enum { ES_RAMP_READINGS = 16 };

/* Large: keep it off the stack. */
typedef struct es_sequence {
    es_observatory first, last;
    bool travels; /* the camera eases from one to the other; otherwise only the last one's time counts */
    int frames;
} es_sequence;

/* Gives the last picture the first one's values of what cannot be eased, such as the mode, and lists the keys
 * that this changed. */
void es_sequence_reconcile(es_sequence *sequence, char keys[ES_FIELD_TEXT]);

/* `frame` counts from 0. Time runs evenly, and the last frame is at the last picture's. */
es_status es_sequence_frame(const es_sequence *sequence, int frame, es_observatory *picture, es_error *error);

/* Exposure without flicker: a weighted straight line through the logarithms of the meter's readings round a
 * frame. It looks ahead as far as behind, so it never lags a sunset. Set the first four members and zero the
 * rest. */
typedef struct es_ramp {
    int frames;
    int reach; /* frames to each side */
    void *user;
    es_status (*meter)(void *user, int frame, double *cd_m2, es_error *error); /* 0 where no meter is used */

    struct {
        int after; /* its frame + 1 */
        double cd_m2;
    } readings[ES_RAMP_READINGS];
} es_ramp;

/* 0 where no frame within reach is metered. */
es_status es_ramp_at(es_ramp *ramp, int frame, double *cd_m2, es_error *error);

#endif
