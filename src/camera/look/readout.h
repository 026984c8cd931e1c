/* What sets the exposure of the frame just drawn. */
#ifndef ES_CAMERA_LOOK_READOUT_H
#define ES_CAMERA_LOOK_READOUT_H

#include "camera/look/look.h"

enum { ES_READOUT_TEXT = 128 };

typedef enum es_meter_state {
    ES_METER_OFF,
    ES_METER_CALIBRATING,
    ES_METER_METERED,
    ES_METER_HELD
} es_meter_state;

typedef struct es_readout {
    es_policy policy;
    es_meter_state meter;
    double ev100;               /* in effect; in Enhanced, that of the subject's surfaces alone */
    double gain_stops;          /* over the lens's own exposure */
    double compensation;        /* in effect */
    double metered_cd_m2;       /* 0 with no reading */
    es_rgb white;               /* the light that came out grey */
    bool terrain_limited;       /* the patch budget left the ground coarser than the lens asked for */
    bool settled;               /* false while drawing the same shot again would give another frame */
    char text[ES_READOUT_TEXT]; /* such as "Automatic: Metered, EV 13.2" */
} es_readout;

/* Of a picture whose surfaces are exposed by `scale`. `meter` is ES_METER_OFF where none is used. It is
 * settled. */
es_readout es_readout_of(const es_policy *policy, const es_lens *lens, double scale, es_meter_state meter,
                         double metered_cd_m2);

/* The shutter with which the lens would give that exposure; 0 for a composite. */
double es_readout_shutter_s(const es_readout *readout, const es_lens *lens);

/* One word for what sets the exposure. */
const char *es_readout_source(const es_readout *readout);

/* Fills `text` from the other members. */
void es_readout_describe(es_readout *readout, const es_lens *lens);

/* The one scale that all of a picture's light has, or NAN: a composite has none, and a meter's is known only
 * from the readout of the `last` frame, which may be NULL. */
double es_single_scale(const es_readout *last, const es_lens *lens, const es_processing *processing);

#endif
