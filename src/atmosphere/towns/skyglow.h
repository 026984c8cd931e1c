/* Light pollution that follows from the site: `--skyglow auto`. */
#ifndef ES_ATMOSPHERE_TOWNS_SKYGLOW_H
#define ES_ATMOSPHERE_TOWNS_SKYGLOW_H

#include "atmosphere/towns/dome.h"

/* The share of today's lamps that light the air for an eye that high above the body's ground, whatever the
 * hour. 0 off the Earth, and where the environment says itself how bright the sky is. */
double es_skyglow_share(const es_environment *environment, bool on_earth, es_instant at,
                        double above_ground_m);

/* To about 30 m and 3% of the height, so that the instants of one exposure share what is made for them. */
es_town_eye es_town_eye_rounded(es_town_eye eye);

/* Whether what was made for one serves the other: exactly, or `loosely` as a draft may have it. */
bool es_town_eye_is_near(es_town_eye a, es_town_eye b, bool loosely);

/* The dome of the last eye that was asked about. Large. Zero is an empty one. */
typedef struct es_skyglow {
    bool complete;
    unsigned version; /* counts the domes that it has held */
    es_town_eye eye;
    es_medium medium;
    es_town_dome dome;
} es_skyglow;

/* With `loosely`, a dome that was made nearby will do. May be ES_PENDING, with the towns at hand. */
es_status es_skyglow_update(es_skyglow *glow, const es_pack *pack, const es_medium *medium, es_town_eye eye,
                            bool loosely, es_error *error);

/* What all of today's lamps add to the zenith, in cd/m2. May be ES_PENDING. */
es_status es_skyglow_zenith(const es_pack *pack, const es_medium *medium, es_town_eye eye, double *cd_m2,
                            es_error *error);

#endif
