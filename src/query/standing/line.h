/* The geometry of one standing line. */
#ifndef ES_QUERY_STANDING_LINE_H
#define ES_QUERY_STANDING_LINE_H

#include "atmosphere/air.h"
#include "query/standing/standing.h"

/* The half of a day in which the body climbs, or that in which it sinks, as the landmark's top sees it. */
typedef struct es_half_day {
    const es_standing_search *search;
    es_watch watch;
    double lowest_s, highest_s;
} es_half_day;

/* The spot at that distance. Ground narrower than `footprint_m` may be smoothed away. False if the body is
 * never as high, or never as low, as the landmark is from there. */
bool es_stance_at(const es_half_day *half, double distance_m, double footprint_m, es_stance *stance);

static inline es_place es_stance_eye(const es_standing_search *search, const es_stance *stance) {
    es_place eye = stance->ground;
    eye.height_m += search->eye_m;
    return eye;
}

#endif
