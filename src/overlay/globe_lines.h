/* The axis, equator, tropics and polar circles of each body that is large in the frame. */
#ifndef ES_OVERLAY_GLOBE_LINES_H
#define ES_OVERLAY_GLOBE_LINES_H

#include "overlay/labels.h"

/* `labels` may be NULL. */
void es_globe_lines_add(es_strokes *strokes, es_labels *labels, const es_canvas *canvas);

#endif
