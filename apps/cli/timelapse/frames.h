/* Writes a range of a time-lapse's frames, leaving alone those that the same job has already written. */
#ifndef ES_CLI_TIMELAPSE_FRAMES_H
#define ES_CLI_TIMELAPSE_FRAMES_H

#include "command.h"
#include "earthshine/timelapse.h"
#include "timelapse/frame_names.h"

typedef struct frames_job {
    es_view *view;
    es_timelapse *timelapse;
    frame_names names;
    bool owns_folder; /* as a video does, so that whatever has a frame's name there may be replaced */
    int first, last;  /* frame numbers, which count from 1 */
    int written, kept;
} frames_job;

/* ES_BAD_INPUT, before any is drawn, if a frame would replace a file that is no frame. */
es_status frames_write(invocation *call, frames_job *job, es_error *error);

#endif
