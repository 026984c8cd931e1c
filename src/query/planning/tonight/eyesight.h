/* What a watcher can make out against a sky, with and without help. */
#ifndef ES_QUERY_PLANNING_TONIGHT_EYESIGHT_H
#define ES_QUERY_PLANNING_TONIGHT_EYESIGHT_H

/* The binoculars are 10 x 50, and the telescope has 150 mm at 50 times. */
typedef enum es_aid { ES_AID_EYE, ES_AID_BINOCULARS, ES_AID_TELESCOPE, ES_AIDS } es_aid;

const char *es_aid_name(es_aid aid);

/* Light that is spread evenly. A star has no area. */
typedef struct es_glow {
    double vmag, steradians;
} es_glow;

/* The faintest star that the eye sees overhead, against a sky of so many magnitudes a square arcsecond. */
double es_limiting_vmag(double sky_mag_arcsec2);

/* By how many magnitudes it is brighter than the faintest such glow that can be seen. */
double es_glow_margin(es_glow glow, double sky_mag_arcsec2, es_aid aid);

#endif
