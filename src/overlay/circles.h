/* Circles on the sky, and grids of them. */
#ifndef ES_OVERLAY_CIRCLES_H
#define ES_OVERLAY_CIRCLES_H

#include "overlay/labels.h"

/* Longitude runs from the first row of `axes` toward the second, and the third is the pole. */
typedef struct es_sky_frame {
    es_mat3 axes;
    bool refracted; /* its directions are as seen, and not airless */
    bool in_hours;  /* its longitudes are written so */
    es_ink ink;
} es_sky_frame;

/* `labels` may be NULL. */
void es_circle_add(es_strokes *strokes, es_labels *labels, const es_canvas *canvas, const es_sky_frame *frame,
                   double latitude, const char *name);

/* As fine as the lens has room for, with each line's value where it leaves the picture. */
void es_grid_add(es_strokes *strokes, es_labels *labels, const es_canvas *canvas, const es_sky_frame *frame);

#endif
