/* Writes a range of a time-lapse's frames, leaving alone those that the same job has already written. */
#ifndef ES_TIMELAPSE_REEL_H
#define ES_TIMELAPSE_REEL_H

#include "native/darkroom.h"
#include "rig/sequence.h"
#include "timelapse/frame_names.h"

/* Large: keep it off the stack. */
typedef struct reel {
    es_sequence sequence;
    frame_names names;
    int first, last; /* frame numbers, which count from 1 */
    int smoothing;   /* es_ramp's reach */
    uint64_t job;    /* differs between any two jobs whose frames would */

    int written, kept;
    es_observatory picture;
    darkroom room;
} reel;

es_status reel_write(reel *film, es_error *error);

#endif
