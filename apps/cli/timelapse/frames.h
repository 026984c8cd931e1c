/* Writes a range of a time-lapse's frames, leaving alone those that the same job has already written. */
#ifndef ES_CLI_TIMELAPSE_FRAMES_H
#define ES_CLI_TIMELAPSE_FRAMES_H

#include "command.h"
#include "mark.h"
#include "native/darkroom.h"
#include "rig/sequence.h"
#include "timelapse/frame_names.h"

/* Large: keep it off the stack. */
typedef struct frames_job {
    es_sequence sequence;
    frame_names names;
    bool owns_folder; /* as a video does, so that whatever has a frame's name there may be replaced */
    bool is_now;      /* it starts or ends at the moment that it was run */
    int first, last;  /* frame numbers, which count from 1 */
    int smoothing;    /* es_ramp's reach */
    mark mark;

    int written, kept;
    es_observatory picture;
    darkroom room;
} frames_job;

/* ES_BAD_INPUT, before any is drawn, if a frame would replace a file that is no frame. */
es_status frames_write(const invocation *call, frames_job *job, es_error *error);

#endif
