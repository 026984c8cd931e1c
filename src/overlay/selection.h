/* The object that the viewer has picked out or aimed at. */
#ifndef ES_OVERLAY_SELECTION_H
#define ES_OVERLAY_SELECTION_H

#include "overlay/labels.h"

/* Where it is in the picture, however faint. False if it is outside or behind a body. */
bool es_selection_find(const es_canvas *canvas, es_object object, const es_sight *sight,
                       es_landmark *landmark);

/* The same wherever it is. What is behind the camera lies far outside the frame, on the side to turn to. */
es_image_point es_selection_place(const es_canvas *canvas, const es_sight *sight);

/* Four corners round it, which leave it clear. */
void es_selection_mark(es_strokes *strokes, const es_canvas *canvas, const es_landmark *landmark);

#endif
