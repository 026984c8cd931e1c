/* Finding things, reading their records, and surveying the neighbourhood. Answers are the JSON that `find`,
 * `info` and `survey` print; docs/worlds.md describes it. Any call with a status may be ES_PENDING. */
#ifndef EARTHSHINE_ATLAS_H
#define EARTHSHINE_ATLAS_H

#include "earthshine/almanac.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum es_find_among { ES_FIND_OBJECTS = 1, ES_FIND_CITIES = 2, ES_FIND_ALL = 3 } es_find_among;
enum { ES_MOST_MATCHES = 50, ES_MOST_SURVEY_ROWS = 1000 };

/* A list of the `most` objects and cities that best fit some typed text. Free it with es_answer_free. */
ES_API es_status es_ask_find(const es_world *world, const char *text, es_find_among among, int most,
                             char **matches, es_error *error);

/* The record of a name or an address, at a time as people type it: "2025-03-08 20:30". A NULL time is the
 * world's clock, and a NULL zone is UTC. Free it with es_answer_free. */
ES_API es_status es_ask_record(const es_world *world, const char *name, const char *time, const char *zone,
                               char **record, es_error *error);

/* es_ask_find and es_ask_record with a view's seed, as text that the view owns. This one searches the system
 * in view too. */
ES_API es_status es_view_find(es_view *view, const char *text, int most, const char **matches,
                              es_error *error);

/* The record of a name or an address, or with NULL of the view's subject, at the view's time. */
ES_API es_status es_view_record(es_view *view, const char *name, const char **record, es_error *error);

/* Generates and tests the systems in a radius, the nearest first. To stop one, stop stepping it. */
typedef struct es_survey es_survey;

/* What a survey can ask: CLAUSE(key, the form of its value, help). */
// clang-format off
#define ES_SURVEY_CLAUSES(CLAUSE) \
    CLAUSE(radius, "LY", "How far to look, in light years: at most 500") \
    CLAUSE(from, "NAME", "The star at the centre, or one of its bodies; the Sun unless given") \
    CLAUSE(star, "CLASSES", "The host's spectral class: any of O, B, A, F, G, K, M and D (a white dwarf), as in G,K") \
    CLAUSE(body, "CLASSES", "Any of rocky, icy, ice-giant and gas-giant, with any of planet, moon, dwarf, asteroid and comet, as in rocky,moon") \
    CLAUSE(moons, "COUNT", "How many moons it has: 0, 2+, 1-3, yes, no or any") \
    CLAUSE(air, "yes|no|any", "Whether it has air") \
    CLAUSE(sea, "yes|no|any", "Whether it has a sea, of water or methane") \
    CLAUSE(rings, "yes|no|any", "Whether it has rings") \
    CLAUSE(habitable, "yes|no|any", "Whether it lies in its star's habitable zone") \
    CLAUSE(landable, "yes|no|any", "Whether it has ground to stand on")
// clang-format on

/* `clauses` is a JSON object: {"radius": 50, "star": "G,K", "sea": true}. The world must outlive it. */
ES_API es_status es_survey_open(const es_world *world, const char *clauses, es_survey **survey,
                                es_error *error);
/* Accepts NULL. */
ES_API void es_survey_close(es_survey *survey);

/* Examines up to `systems` more, on all cores. False once none is left. */
ES_API bool es_survey_step(es_survey *survey, int systems);

/* JSON: the counts so far, and the nearest matches from `first_row` on. Later steps only append rows. The
 * text lasts until the next call on the survey, and is NULL when out of memory. */
ES_API const char *es_survey_report(es_survey *survey, int first_row);

#ifdef __cplusplus
}
#endif

#endif
