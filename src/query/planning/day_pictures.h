/* The moments of a day that are worth a picture. */
#ifndef ES_QUERY_PLANNING_DAY_PICTURES_H
#define ES_QUERY_PLANNING_DAY_PICTURES_H

#include "query/almanac/moments.h"
#include "query/planning/picture_plan.h"

typedef struct es_day_picture {
    char key[ES_NAME_TEXT]; /* "sunset", and for the same day's second "sunset_2" */
    double seconds;
    es_picture_plan plan;
} es_day_picture;

/* Each rising and setting of the Sun and the Moon, four hours, the galactic centre and the object. */
enum { ES_MOST_DAY_PICTURES = 4 * ES_MOST_SPANS + 6 };

typedef struct es_day_pictures {
    int count;
    es_day_picture each[ES_MOST_DAY_PICTURES];
} es_day_pictures;

/* Those that happen, in order. `object_name` must outlive them. */
void es_day_pictures_find(const es_day *day, const es_moments *moments, const char *object_name,
                          es_day_pictures *pictures);

#endif
