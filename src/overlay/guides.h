/* Lines to find one's way by: grids, great circles, constellations' bounds, the compass, a ring for a field
 * of view, and bodies' axes. */
#ifndef ES_OVERLAY_GUIDES_H
#define ES_OVERLAY_GUIDES_H

#include "overlay/labels.h"

/* `labels` is NULL while there is no font. May be ES_PENDING, with what was at hand. */
es_status es_guides_add(es_strokes *strokes, es_labels *labels, const es_canvas *canvas, es_error *error);

/* These come before any other label, since nothing else says which way the picture faces. */
void es_compass_add(es_strokes *strokes, es_labels *labels, const es_canvas *canvas);

#endif
