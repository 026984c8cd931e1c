/* A question that has been read, with the site that it is asked from. */
#ifndef ES_QUERY_PLANNING_QUESTION_H
#define ES_QUERY_PLANNING_QUESTION_H

#include "atmosphere/air.h"
#include "query/almanac/watch.h"
#include "query/planning/planning.h"
#include "settings/request.h"

enum { ES_SKYLINE_STEPS = 1440 };

/* A text is empty, a number NAN and `days` 0 if it was not given. */
typedef struct es_question {
    char object[ES_PHRASE_TEXT], date[ES_PHRASE_TEXT], from[ES_PHRASE_TEXT], to[ES_PHRASE_TEXT];
    char kind[ES_PHRASE_TEXT];
    int days;
    double azimuth, altitude, within, magnitude;
    bool all;

    const es_host *host;
    es_observatory here;
    es_settings for_links; /* the picture's, less what only suited its own subject */
    bool has_site, has_lens, has_fstop, has_exposure, has_terrain;
    es_place eye;      /* on the ground, or at the height that was given */
    double height_m;   /* 0 unless it was given */
    es_object subject; /* what `object` names */
    bool has_air;
    es_air air;
    es_horizon horizon;
    float skyline[ES_SKYLINE_STEPS];
    es_request request;
} es_question;

typedef es_status es_answerer(es_question *question, cJSON **answer, es_error *error);

/* Reads the question and calls `answerer`, whose answer it deletes on failure. With `on_earth`, a site in the
 * question is on the Earth whatever `from` shows. */
es_status es_question_ask(es_answerer *answerer, bool on_earth, const es_world *world,
                          const es_observatory *from, const cJSON *asked, cJSON **answer, es_error *error);

/* Refuses a question with no site on the Earth. Otherwise finds the horizon: the skyline of the user's
 * heights if there are any, or else a level one. */
es_status es_question_stand(es_question *question, es_error *error);

/* What the air adds to an airless altitude. */
double es_question_refracted(const es_question *question, double altitude);

/* The first instant of a day on the site's clock: its zone's, or with none its mean solar time. */
es_status es_question_midnight(const es_question *question, int day_number, es_instant *at, es_error *error);
es_status es_question_day(const es_question *question, es_instant at, int *day_number, es_error *error);

/* `text` is the value of the key `name`. */
es_status es_question_date(const es_question *question, const char *name, const char *text, es_days *days,
                           es_error *error);
es_status es_question_time(const es_question *question, const char *name, const char *text, es_instant *at,
                           es_error *error);

#endif
