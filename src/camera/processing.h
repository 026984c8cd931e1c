/* What the camera does with the light: three independent choices of mode, tone curve and display. */
#ifndef ES_CAMERA_PROCESSING_H
#define ES_CAMERA_PROCESSING_H

#include <stdbool.h>

#include "camera/lens.h"

typedef enum es_mode { ES_MODE_ENHANCED, ES_MODE_AUTOMATIC, ES_MODE_MANUAL } es_mode;

typedef enum es_curve {
    ES_CURVE_BY_MODE, /* Enhanced's own look in Enhanced, else neutral */
    ES_CURVE_ENHANCED,
    ES_CURVE_NEUTRAL,
    ES_CURVE_GENTLE,
    ES_CURVE_CRISP,
    ES_CURVE_ACES,
    ES_CURVE_HABLE,
    ES_CURVE_LINEAR,
    ES_CURVE_CAMERA,
} es_curve;

/* Saved with a picture. */
typedef struct es_processing {
    es_mode mode;
    es_curve curve;
    double compensation; /* stops, for Automatic */
    double darkest_ev;   /* Automatic's comfort limits, as EV100 */
    double brightest_ev;
    double adaptation_rate; /* multiplies the speed at which the meter adapts */
    double glare;           /* the share of light that the optics scatter */
    int blades;             /* of the aperture; 0 is a round one, with no starburst */
    bool noise;
    double white_balance_k; /* the colour temperature that comes out white; NAN follows the light */
    double tint;            /* stops of green that are taken out as well */
    int stack;              /* frames whose mean is taken */
    bool stretch;
    int exposures; /* on one frame */
    double every_s;
} es_processing;

/* How far through the camera the light is taken before it is shown. */
typedef enum es_display_view {
    ES_DISPLAY_BY_OUTPUT = -1, /* radiance in files that hold light, else final */
    ES_DISPLAY_FINAL,
    ES_DISPLAY_RADIANCE,
    ES_DISPLAY_EXPOSED,
    ES_DISPLAY_OPTICS,
    ES_DISPLAY_GLARE,
    ES_DISPLAY_CLIPPING,
    ES_DISPLAY_STOPS,
    ES_DISPLAY_RAW,
} es_display_view;

typedef enum es_gamut { ES_GAMUT_SRGB, ES_GAMUT_P3 } es_gamut;

typedef enum es_depth { ES_DEPTH_8, ES_DEPTH_16 } es_depth;

typedef struct es_cube es_cube;

/* The viewer's own, and never saved with a picture. */
typedef struct es_display {
    es_display_view view;
    es_gamut gamut;
    es_depth depth;      /* of PNG files */
    bool half_float;     /* for es_gpu_open */
    double headroom;     /* the display's peak over its white: 1, or more for extended range */
    bool hold;           /* the meter stops adapting */
    const es_cube *cube; /* a user's table from camera/cube.h, in place of the curve; or NULL */
} es_display;

/* A host's override. It never rewrites the viewer's choices, so all zero releases it. */
typedef struct es_override {
    bool pinned; /* the exposure is `ev100`, whatever the mode */
    double ev100;
    bool calibrated_light; /* Enhanced's lighting of bodies, ground and sky, in any mode */
    bool aces;
} es_override;

#endif
