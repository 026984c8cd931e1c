/* One scene with its overlay, for tests to look at. */
#ifndef TESTS_SUPPORT_OVERLAY_H
#define TESTS_SUPPORT_OVERLAY_H

#include "overlay/overlay.h"

extern es_scene scene;
extern es_overlay overlay;

/* Builds both, and returns its argument. */
const es_observatory *build(const es_observatory *observatory);

es_image_point place_of(es_vec3 apparent);
/* In pixels, to the nearest of them. */
double distance_to(const es_strokes *strokes, es_image_point point);
/* NULL if there is none. */
const es_label *label_of(const char *text);

#endif
