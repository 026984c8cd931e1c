/* What is drawn over the finished picture. These are the viewer's choices. */
#ifndef ES_SETTINGS_LAYERS_H
#define ES_SETTINGS_LAYERS_H

#include <stdbool.h>

#include "astro/body.h"

typedef enum es_label_density { ES_LABELS_OFF, ES_LABELS_8, ES_LABELS_18, ES_LABELS_40 } es_label_density;
typedef enum es_trace_scope { ES_TRACES_OFF, ES_TRACES_CONTEXTUAL, ES_TRACES_ALL } es_trace_scope;
/* Both is the sum of the two before it. */
typedef enum es_figure_parts {
    ES_FIGURES_OFF,
    ES_FIGURE_LINES,
    ES_FIGURE_NAMES,
    ES_FIGURES_BOTH
} es_figure_parts;

typedef enum es_trail_kind { ES_TRAIL_DAY, ES_TRAIL_STARS, ES_TRAIL_ANALEMMA } es_trail_kind;

typedef struct es_layers {
    es_label_density labels;
    bool minor_bodies; /* asteroids and comets are named too */
    es_trace_scope traces;
    es_figure_parts figures;
    char grid[64]; /* a list, for es_has_word */
    bool compass;
    double ring_deg;                          /* or NAN */
    double frame_width_deg, frame_height_deg; /* the same */
    bool marker;                              /* round the selection */
    char trail[ES_ADDRESS_TEXT];              /* whose; or empty */
    es_trail_kind trail_kind;
    double trail_span_s; /* NAN suits the object */
    bool text;           /* off where the host writes the labels itself */
    double scale;        /* of text and lines; NAN follows the size of the picture */
} es_layers;

#endif
