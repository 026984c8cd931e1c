/* Labels, traces and constellations of one frame, as lines and text in its pixels. Needs no GL. */
#ifndef ES_OVERLAY_OVERLAY_H
#define ES_OVERLAY_OVERLAY_H

#include "overlay/labels.h"
#include "overlay/traces.h"
#include "overlay/trail.h"
#include "rig/observatory.h"

/* An address, with what it was found to mean. */
typedef struct es_kept_object {
    char address[ES_ADDRESS_TEXT];
    es_object object;
} es_kept_object;

/* Large: keep it off the stack. Zero is an empty one. */
typedef struct es_overlay {
    es_canvas canvas;
    es_traces traces;
    es_strokes figures; /* and all other lines that the ground hides */
    es_strokes marks;   /* which nothing hides */
    es_trail trail;
    es_kept_object selected, trailed;
    bool selection_placed;
    es_image_point selection_place; /* as es_selection_place gives it */
    es_labels labels;
    es_relief_memory relief;
} es_overlay;

bool es_overlay_is_wanted(const es_settings *settings);
/* Whether it has lines that the ground must hide. */
bool es_overlay_has_lines(const es_settings *settings);

/* The canvas of an observatory's scene, which may have more or fewer pixels than the `size` field. */
void es_overlay_canvas(es_canvas *canvas, const es_observatory *observatory, const es_scene *scene);

/* The scene must outlive the overlay's use. May be ES_PENDING, with what was at hand. */
es_status es_overlay_build(es_overlay *overlay, const es_observatory *observatory, const es_scene *scene,
                           es_error *error);
void es_overlay_release(es_overlay *overlay);

/* Before a still picture, which must not depend on those before it. */
void es_overlay_forget(es_overlay *overlay);

#endif
