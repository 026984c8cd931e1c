/* Dates and Julian day numbers. Years are astronomical: year 0 is 1 BC. */
#ifndef ES_TIME_CALENDAR_H
#define ES_TIME_CALENDAR_H

#include <stdbool.h>

/* Every time that is accepted lies within these years. */
enum { ES_FIRST_YEAR = -13000, ES_LAST_YEAR = 17000 };

/* Both are proleptic. */
typedef enum es_calendar { ES_GREGORIAN, ES_JULIAN } es_calendar;

typedef struct es_date {
    int year, month, day;
} es_date;

int es_day_number(es_date date, es_calendar calendar);
es_date es_date_of(int day_number, es_calendar calendar);
int es_days_in_month(int year, int month, es_calendar calendar);

/* "January" for 1. */
const char *es_month_name(int month);

#endif
