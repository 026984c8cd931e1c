/* The frames of a time-lapse, shown one at a time in a view. Each depends only on its number, so any of them
 * may be made anywhere and in any order. docs/cli.md says how they ease and smooth their exposure. */
#ifndef EARTHSHINE_TIMELAPSE_H
#define EARTHSHINE_TIMELAPSE_H

#include "earthshine/earthshine.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { ES_MOST_FRAMES = 1000000, ES_WIDEST_SMOOTHING = 500, ES_USUAL_SMOOTHING = -1 };

/* Members are only ever appended. Set `size` to sizeof(es_timelapse_options), and give one or both ends. */
typedef struct es_timelapse_options {
    size_t size;
    int frames;             /* with the first and the last */
    int smoothing;          /* frames to each side over which the meter is smoothed, or ES_USUAL_SMOOTHING */
    const char *to_time;    /* the last frame's, as the `time` field takes it; or NULL */
    const char *to_picture; /* a link or JSON that the camera eases to; or NULL */
    const char *follow;     /* an object to keep in the middle of the frame; or NULL */
} es_timelapse_options;

typedef struct es_timelapse es_timelapse;

/* It starts at the view's picture. The view and its files must outlive it. es_view_notes then lists any
 * fields that cannot be eased. */
ES_API es_status es_timelapse_open(es_view *view, const es_timelapse_options *options,
                                   es_timelapse **timelapse, es_error *error);
/* Accepts NULL. The view stays at the last frame shown. */
ES_API void es_timelapse_close(es_timelapse *timelapse);

/* Cuts the view to a frame, counting from 1. `*metered_cd_m2` is the smoothed reading to photograph it with,
 * as es_photograph_options takes it. Metering needs a current context; with NULL there is none. */
ES_API es_status es_timelapse_show(es_timelapse *timelapse, int frame, double *metered_cd_m2,
                                   es_error *error);

/* Differs between any two whose settings would give different frames, so a job can know its own. */
ES_API uint64_t es_timelapse_digest(const es_timelapse *timelapse);
/* Whether it starts or ends at the present moment, so that another run would give other frames. */
ES_API bool es_timelapse_is_now(const es_timelapse *timelapse);

#ifdef __cplusplus
}
#endif

#endif
