/* The object that the viewer has picked out or aimed at. */
#ifndef ES_OVERLAY_SELECTION_H
#define ES_OVERLAY_SELECTION_H

#include "overlay/labels.h"

/* Where it is in the picture, however faint. `*shows` is false if it is outside or behind a body. */
es_status es_selection_find(const es_canvas *canvas, es_object object, es_landmark *landmark, bool *shows,
                            es_error *error);

/* Four corners round it, which leave it clear. */
void es_selection_mark(es_strokes *strokes, const es_canvas *canvas, const es_landmark *landmark);

#endif
