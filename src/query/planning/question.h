/* A question that has been read, with the site that it is asked from. */
#ifndef ES_QUERY_PLANNING_QUESTION_H
#define ES_QUERY_PLANNING_QUESTION_H

#include "atmosphere/air.h"
#include "query/almanac/watch.h"
#include "rig/solve.h"
#include "terrain/earth/skyline.h"

enum { ES_MOST_ALMANAC_DAYS = 3660, ES_MOST_EVENT_YEARS = 1000 };

typedef enum es_map_format { ES_MAP_NONE, ES_MAP_GPX, ES_MAP_GEOJSON } es_map_format;

/* A text is empty, a number NAN and a count 0 if it was not given. */
typedef struct es_question {
    char object[ES_PHRASE_TEXT], date[ES_PHRASE_TEXT], from[ES_PHRASE_TEXT], to[ES_PHRASE_TEXT];
    char kind[ES_PHRASE_TEXT];
    int days, most_days;
    double azimuth, altitude, within, magnitude;
    bool all;
    char near[ES_PHRASE_TEXT];
    double away, reach;
    bool centred;
    es_map_format map;

    const es_host *host;
    es_observatory here;
    es_settings for_links; /* the picture's, less what only suited its own subject */
    bool has_site, has_lens, has_fstop, has_exposure, has_terrain;
    es_place eye;      /* on the ground, or at the height that was given */
    double height_m;   /* 0 unless it was given */
    es_object subject; /* what `object` names */
    char object_name[ES_NAME_TEXT];
    bool has_air;
    es_air air;
    es_horizon horizon;
    bool has_real_heights; /* its crests are from more than the coarse built-in ones */
    es_crest crests[ES_SKYLINE_STEPS];
    float skyline[ES_SKYLINE_STEPS]; /* airless altitudes of what is seen on the crests */
    es_request request;
} es_question;

/* The question's own keys. All others are picture fields. */
extern const es_field es_question_fields[];
extern const int es_question_field_count;

/* Begins a zeroed question. `from`, which may be NULL, supplies the picture fields that it leaves out. Then
 * set its own fields and those of its `request`, and solve it, which may be ES_PENDING. */
void es_question_begin(es_question *question, const es_world *world, const es_observatory *from);
es_status es_question_solve(es_question *question, const es_world *world, const es_observatory *from,
                            es_error *error);

bool es_question_is_on_earth(const es_question *question);

/* Refuses a question with no site on the Earth. Otherwise finds the horizon: the skyline of real
 * heights and of the user's own horizon, or with neither a level one. */
es_status es_question_stand(es_question *question, es_error *error);

/* The same, but with neither it surveys the built-in heights. */
es_status es_question_survey(es_question *question, es_error *error);

/* The Earth's measured ground. `*is_real` if there is more at the site than the built-in heights. */
es_status es_question_open_ground(const es_question *question, es_terrain *earth, bool *is_real,
                                  es_error *error);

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

/* The time to search, by its `date`, `from`, `to` and `days`. */
es_status es_question_span(const es_question *question, int usual_days, double most_years, es_instant *from,
                           es_instant *to, es_error *error);

/* ISO 8601 on the zone's clock, with its offset; with no zone, in UTC. Returns `text`. */
char *es_question_stamp(const es_question *question, es_instant at, char text[ES_TIME_TEXT]);

#endif
