/* What a camera would record under a view's cloudless sky, and how to set it. */
#ifndef ES_DAYLIGHT_ADVICE_H
#define ES_DAYLIGHT_ADVICE_H

#include "rig/observatory.h"

typedef struct es_exposure_outcome {
    double shutter_s, fstop, iso;
    double sky_histogram; /* how far along a histogram of sRGB codes the sky lies, from 0 to 1 */
    double
        limiting_vmag; /* above the air, of a star at five times the noise; NAN where the sky is burnt out */
} es_exposure_outcome;

typedef struct es_advice {
    double altitude_deg; /* of the sky that it is for; NAN in space */
    double sky_mag_arcsec2;
    es_exposure_outcome as_set, suggested;
} es_advice;

/* For the lens's own exposure, whatever the mode. It takes about a tenth of a second. */
es_status es_advise(const es_observatory *observatory, es_advice *advice, es_error *error);

#endif
