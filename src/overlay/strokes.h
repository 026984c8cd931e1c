/* Curves in space as short lines in the frame. */
#ifndef ES_OVERLAY_STROKES_H
#define ES_OVERLAY_STROKES_H

#include "overlay/canvas.h"

enum { ES_MOST_CURVE_STROKES = 4096 };

/* As displayed: sRGB-coded, from 0 to 1. */
typedef struct es_ink {
    float r, g, b, opacity;
} es_ink;

typedef struct es_stroke {
    float x, y, end_x, end_y;
    es_ink ink;
} es_stroke;

/* Zero is an empty list. */
typedef struct es_strokes {
    es_stroke *items;
    int count, capacity;
    bool out_of_memory;
} es_strokes;

void es_strokes_add(es_strokes *strokes, es_stroke stroke);
void es_strokes_release(es_strokes *strokes);

typedef struct es_path {
    /* An apparent, airless vector from the eye in metres, for `along` from 0 to 1. */
    es_vec3 (*point)(const void *user, double along);
    const void *user;
    int pieces; /* equal ones, of which none turns by more than a sixth of a circle */
    es_ink ink;
    double tail;    /* the share of the ink's opacity that is lost by the end */
    bool refracted; /* the points are as seen, and not airless */
} es_path;

/* Adds what is in the frame and not hidden, to a quarter of a pixel if ES_MOST_CURVE_STROKES are enough.
 * Returns the least distance from the eye of what was in the frame, or INFINITY. */
double es_strokes_add_path(es_strokes *strokes, const es_canvas *canvas, const es_path *path);

#endif
