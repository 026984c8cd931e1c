/* Every named moment of a day, in order: risings, transits, settings, and the ends of twilights and windows.
 * A day can have more than one of a name, as when the Sun sets just after one midnight and just before the
 * next. */
#ifndef ES_QUERY_ALMANAC_MOMENTS_H
#define ES_QUERY_ALMANAC_MOMENTS_H

#include "query/almanac/day.h"

/* The names of an object's moments and figures. Only the galactic centre and the object have a window. */
typedef struct es_course_keys {
    const char *rise, *transit, *transit_altitude, *set, *hours;
} es_course_keys;
extern const es_course_keys es_courses[ES_DAY_ROLES];

/* In the order of a morning. */
typedef struct es_twilight_keys {
    const char *morning, *evening;
    es_sun_level level;
    es_sun_level other_end; /* of the blue or golden hour that this level bounds; else the same level */
} es_twilight_keys;
enum { ES_TWILIGHTS = 7 };
extern const es_twilight_keys es_twilights[ES_TWILIGHTS];

typedef enum es_window { ES_DARKNESS, ES_MOONLESS, ES_CENTRE_WINDOW, ES_OBJECT_WINDOW, ES_WINDOWS } es_window;
typedef struct es_window_keys {
    const char *start, *end, *hours;
} es_window_keys;
extern const es_window_keys es_windows[ES_WINDOWS];

const es_spans *es_day_window(const es_day *day, es_window window);

typedef struct es_moment {
    const char *key;
    /* 1 for the one that stands for the day: its first, a window's longest part, or the last setting behind a
     * skyline. The others of its name count on from 2. */
    int nth;
    double seconds;
    double end_s;    /* of the hour or the window that it starts; else NAN, as the next two may be */
    double azimuth;  /* of a rising or a setting */
    double altitude; /* of a transit, airless */
} es_moment;

enum { ES_MOST_MOMENTS = 2 * ES_MOST_SPANS * (ES_DAY_ROLES + ES_WINDOWS) };

typedef struct es_moments {
    int count;
    es_moment each[ES_MOST_MOMENTS];
} es_moments;

void es_moments_find(const es_day *day, es_moments *moments);

/* Its figures are all NAN if the day has no such moment. */
es_moment es_moment_named(const es_moments *moments, const char *key, int nth);

#endif
