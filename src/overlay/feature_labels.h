/* The names of surface features, on any body that is large in the frame. */
#ifndef ES_OVERLAY_FEATURE_LABELS_H
#define ES_OVERLAY_FEATURE_LABELS_H

#include "overlay/labels.h"

/* Adds as many again as the canvas's density, the largest in the frame first, so that smaller ones appear as
 * the view closes in. May be ES_PENDING. */
es_status es_labels_add_features(es_labels *labels, const es_canvas *canvas, es_error *error);

#endif
