/* An MP4 from numbered frames, through ffmpeg. */
#ifndef ES_CLI_TIMELAPSE_VIDEO_H
#define ES_CLI_TIMELAPSE_VIDEO_H

#include <stdbool.h>

#include "earthshine/earthshine.h"
#include "timelapse/frame_names.h"

bool video_is_named(const char *path);

/* Its frames wait in a folder beside it, so that a job that is killed can go on. */
frame_names video_frames(const char *path);

/* Says at once what would fail at the end: an odd size, a missing ffmpeg, or an unwritable path. */
es_status video_check(const char *path, es_view *view, es_error *error);

/* Frames count from 1. `first` shows the first, whose link is the video's comment. The video appears once it
 * has been read back whole, and only then are they removed. */
es_status video_encode(const char *path, es_view *first, int frames, double frames_per_s, es_error *error);

#endif
