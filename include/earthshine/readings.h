/* What a view's drawing came to, and what it costs. */
#ifndef EARTHSHINE_READINGS_H
#define EARTHSHINE_READINGS_H

#include "earthshine/earthshine.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Members are only ever appended. Set `size` to sizeof(es_drawing_report). */
typedef struct es_drawing_report {
    size_t size;
    const char *driver;   /* the GL renderer's name, which lasts as long as the context */
    char exposure[128];   /* such as "Automatic: Metered, EV 13.2" */
    double ev100;         /* in effect; in Enhanced, that of the subject's surfaces alone */
    bool terrain_limited; /* the ground is coarser than the lens could show */
} es_drawing_report;

/* Of the last frame or photograph. False if the view has not drawn. */
ES_API bool es_view_last_drawing(const es_view *view, es_drawing_report *report);

/* Is told a pass's name, which lasts for ever, as soon as the GPU has finished it. */
typedef void es_pass_listener(void *user, const char *pass);

/* For a benchmark: es_view_draw into a framebuffer of the view's own, returning once the GPU has finished.
 * `listener` may be NULL; waiting after each pass for it slows the frame. */
ES_API es_status es_view_draw_timed(es_view *view, es_pass_listener *listener, void *user, es_error *error);

#ifdef __cplusplus
}
#endif

#endif
