/* Names in the frame, none over another and none over the thing that it names. */
#ifndef ES_OVERLAY_LABELS_H
#define ES_OVERLAY_LABELS_H

#include "overlay/font.h"
#include "overlay/landmarks.h"
#include "overlay/strokes.h"

enum { ES_MOST_LABELS = 2 * 40 + 88 + 128 }; /* names, features, constellations and notes */
;

/* Follows the name of a star or a world that was invented, since a picture has no legend. */
#define ES_PROJECTED_MARK " (projected)"

typedef struct es_label {
    char text[ES_NAME_TEXT + sizeof ES_PROJECTED_MARK];
    double x, y;  /* the start of its baseline */
    double width; /* pixels */
    double em_px;
    double spacing; /* ems between letters */
    es_ink ink;
    bool is_note;      /* it belongs to a line, and names nothing in the sky */
    bool has_landmark; /* notes and constellations' names have neither of the next two */
    es_landmark landmark;
    es_stroke leader; /* from the limb */
} es_label;

typedef struct es_labels {
    es_font font;
    int count;
    es_label items[ES_MOST_LABELS];
} es_labels;

/* One that has yet to be placed. */
es_label es_label_of(const es_labels *labels, const char *text, double em_px, double spacing, es_ink ink);
void es_label_centre(es_label *label, double x, double y);

/* How many the canvas's density asks for. */
int es_labels_wanted(const es_canvas *canvas);

bool es_labels_name(const es_labels *labels, es_object object);

/* Whether a label that has been placed is in the frame and clear of the others. */
bool es_labels_have_room(const es_labels *labels, const es_canvas *canvas, const es_label *label);

/* Adds names up to the canvas's density, most prominent first, after `chosen` unless that is NULL. May be
 * ES_PENDING, with those at hand. */
es_status es_labels_add_landmarks(es_labels *labels, const es_canvas *canvas, const es_landmark *chosen,
                                  es_error *error);

/* Adds a few words beside a place on a line, if there is room. */
void es_labels_add_note(es_labels *labels, const es_canvas *canvas, const char *text, es_ink ink, double x,
                        double y);

/* Adds a constellation's name round a place in the frame, if there is room. */
void es_labels_add_region(es_labels *labels, const es_canvas *canvas, const char *name, es_ink ink, double x,
                          double y);

#endif
