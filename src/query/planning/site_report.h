/* What a place on the Earth is like: its ground, its night sky and its skyline. */
#ifndef ES_QUERY_PLANNING_SITE_REPORT_H
#define ES_QUERY_PLANNING_SITE_REPORT_H

#include "query/planning/question.h"

/* The moonless zenith far from any town. */
#define ES_NATURAL_MAG_ARCSEC2 22.0

/* What lamps add to that, in cd/m2. May be ES_PENDING. */
es_status es_site_townglow(const es_question *question, double *cd_m2, es_error *error);

typedef struct es_site_report {
    double elevation_m;
    const char *surface; /* "land", "water" or "ice" */
    char zone[ES_ZONE_TEXT];
    double skyglow_mag_arcsec2; /* the moonless zenith */
    const char *skyline_from;   /* in words */
} es_site_report;

/* It also surveys the question's skyline. May be ES_PENDING. */
es_status es_site_report_find(es_question *question, es_site_report *report, es_error *error);

#endif
