/* What is on a view's screen, worked out without GL. */
#ifndef ES_API_POINTING_H
#define ES_API_POINTING_H

#include "api/view.h"

typedef struct es_screen {
    es_scene scene;
    es_canvas canvas;
    es_landmarks landmarks;
} es_screen;

/* In the pixels of the `size` field. May be ES_PENDING, with the stars at hand. */
es_status es_screen_open(const es_view *view, int stars, es_screen **screen, es_error *error);
/* Accepts NULL. */
void es_screen_close(es_screen *screen);

/* {"name", "address", "kind", "x", "y"} with y from the top, or NULL while the name is on its way.
 * `shrink` takes the canvas's pixels to those of the `size` field. */
cJSON *es_landmark_json(const es_landmark *landmark, const es_canvas *canvas, double shrink);

#endif
