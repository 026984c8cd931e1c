/* One object's way across the sky during a watch, and when it is above a level or a skyline. */
#ifndef ES_QUERY_ALMANAC_PASSAGE_H
#define ES_QUERY_ALMANAC_PASSAGE_H

#include "query/almanac/spans.h"
#include "query/almanac/trend.h"
#include "query/almanac/watch.h"

enum { ES_PASSAGE_STEPS = 24 };

/* Of the Moon it follows the upper limb, and of anything else the centre. */
typedef struct es_passage {
    es_watch watch;
    es_sky_target target;
    int count;
    es_trend_point points[2 * ES_PASSAGE_STEPS + 8]; /* sines of altitude, with no turning between two */
} es_passage;

/* For up to three days. */
void es_passage_follow(es_passage *passage, const es_watch *watch, const es_sky_target *target,
                       double length_s);

es_spans es_passage_above(const es_passage *passage, double altitude);

/* Between its risings and settings. The Sun's upper limb counts as 16 arcminutes above its centre. */
es_spans es_passage_up(const es_passage *passage, const es_horizon *horizon);

/* When it is highest within a span that has both its ends. */
double es_passage_highest(const es_passage *passage, es_span span);

#endif
