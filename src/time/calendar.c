#include "time/calendar.h"

/* Years are counted from March, so that a leap day ends its year. These are 1 March of year 0. */
enum { GREGORIAN_ORIGIN = 1721120, JULIAN_ORIGIN = 1721118 };

static int floor_div(int a, int b) {
    return a / b - (a % b < 0);
}

static int first_of_march(int year, es_calendar calendar) {
    const int days = 365 * year + floor_div(year, 4);
    if (calendar == ES_JULIAN) return JULIAN_ORIGIN + days;
    return GREGORIAN_ORIGIN + days - floor_div(year, 100) + floor_div(year, 400);
}

int es_day_number(es_date date, es_calendar calendar) {
    const int since_march = (date.month + 9) % 12;
    return first_of_march(date.year - (date.month < 3), calendar) + (153 * since_march + 2) / 5 + date.day -
           1;
}

es_date es_date_of(int day_number, es_calendar calendar) {
    int year = (int)((day_number - JULIAN_ORIGIN) / 365.25) + 2;
    while (first_of_march(year, calendar) > day_number) year--;
    const int days = day_number - first_of_march(year, calendar);
    const int since_march = (5 * days + 2) / 153;
    return (es_date){year + (since_march >= 10), (since_march + 2) % 12 + 1,
                     days - (153 * since_march + 2) / 5 + 1};
}

int es_days_in_month(int year, int month, es_calendar calendar) {
    return es_day_number((es_date){year + month / 12, month % 12 + 1, 1}, calendar) -
           es_day_number((es_date){year, month, 1}, calendar);
}

const char *es_month_name(int month) {
    static const char *const names[] = {"January",   "February", "March",    "April",
                                        "May",       "June",     "July",     "August",
                                        "September", "October",  "November", "December"};
    return names[month - 1];
}
