/* Each world's air, as the coefficients that a picture may replace. */
#ifndef ES_ATMOSPHERE_PROFILE_H
#define ES_ATMOSPHERE_PROFILE_H

#include "astro/body.h"
#include "atmosphere/environment.h"

typedef struct es_profile {
    es_air_settings is;   /* no NANs; `airglow` is in cd/m2 here */
    double over_the_deck; /* the share of all this that lies above the cloud which is seen from outside */
    double aureole;       /* as in es_medium */
} es_profile;

/* Measured for the Solar System's worlds, and otherwise derived from pressure, temperature and gravity. */
es_profile es_profile_of(const es_body *body);

#endif
