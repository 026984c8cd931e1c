/* The constellations. Their lines join the stars themselves, so they shift as the eye travels. */
#ifndef ES_OVERLAY_FIGURES_H
#define ES_OVERLAY_FIGURES_H

#include "overlay/labels.h"

/* Adds the parts that the canvas asks for. `labels` is NULL while there is no font. May be ES_PENDING. */
es_status es_figures_add(es_strokes *strokes, es_labels *labels, const es_canvas *canvas, es_error *error);

/* The short way between two apparent directions, up to 60 degrees apart. */
void es_sky_line_add(es_strokes *strokes, const es_canvas *canvas, es_vec3 from, es_vec3 to, es_ink ink);

#endif
