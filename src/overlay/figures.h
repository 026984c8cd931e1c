/* The constellations. Their lines join the stars themselves, so they shift as the eye travels. */
#ifndef ES_OVERLAY_FIGURES_H
#define ES_OVERLAY_FIGURES_H

#include "overlay/labels.h"

/* Adds the parts that the canvas asks for. `labels` is NULL while there is no font. May be ES_PENDING. */
es_status es_figures_add(es_strokes *strokes, es_labels *labels, const es_canvas *canvas, es_error *error);

#endif
