#include "time/stamp.h"

#include <string.h>

#include "base/number.h"
#include "base/typed.h"
#include "earthshine/status.h"
#include "time/zone.h"

#define refuse(...) es_fail(s->error, ES_BAD_INPUT, __VA_ARGS__)

typedef struct date_number {
    int value, digits;
    bool is_signed;
} date_number;

typedef struct scanner {
    const char *start, *at;
    es_stamp *stamp;
    es_error *error;
    date_number numbers[3];
    int number_count;
    char separator;       /* between the date's first two numbers */
    int month, weekday;   /* from 1 if they were named */
    int era, half_of_day; /* -1 for BC and a.m., 1 for AD and p.m. */
    bool has_calendar, has_relative_day, tonight;
    es_calendar calendar;
} scanner;

static const char *const weekdays[] = {"Monday", "Tuesday",  "Wednesday", "Thursday",
                                       "Friday", "Saturday", "Sunday"};

static const struct {
    const char *names;
    double hours;
} abbreviations[] = {
    {"wet", 0},      {"cet|west|mez", 1}, {"cest|eet|mesz|sast", 2},
    {"eest|msk", 3}, {"awst|hkt|sgt", 8}, {"jst|kst", 9},
    {"acst", 9.5},   {"aest", 10},        {"acdt", 10.5},
    {"aedt", 11},    {"nzst", 12},        {"nzdt", 13},
    {"hst", -10},    {"akst", -9},        {"akdt|pst", -8},
    {"pdt|mst", -7}, {"mdt", -6},         {"cdt|est", -5},
    {"edt", -4},
};

/* These follow the summer's clocks. */
static const char *const regions[][2] = {{"et|eastern", "America/New_York"},
                                         {"ct|central", "America/Chicago"},
                                         {"mt|mountain", "America/Denver"},
                                         {"pt|pacific", "America/Los_Angeles"}};

/* Three letters or more of `name`. */
static bool scan_name(scanner *s, const char *name) {
    size_t length = 0;
    while (es_is_letter(s->at[length])) length++;
    if (length < 3 || strncasecmp(s->at, name, length) != 0) return false;
    s->at += length;
    return true;
}

static bool scan_date_word(scanner *s) {
    for (int month = 1; month <= 12 && !s->month; month++)
        if (scan_name(s, es_month_name(month))) return (s->month = month);
    for (int day = 1; day <= 7 && !s->weekday; day++)
        if (scan_name(s, weekdays[day - 1])) return (s->weekday = day);
    if (!s->era && es_typed_word(&s->at, "bce|bc|b.c.e|b.c")) return (s->era = -1);
    if (!s->era && es_typed_word(&s->at, "ad|ce|a.d|c.e")) return (s->era = 1);
    if (!s->has_relative_day && es_typed_word(&s->at, "tonight"))
        return (s->has_relative_day = s->tonight = true);
    static const char *const relative[] = {"yesterday", "today", "tomorrow"};
    for (int i = 0; i < 3 && !s->has_relative_day; i++) {
        s->stamp->days_from_today = i - 1;
        if (es_typed_word(&s->at, relative[i])) return (s->has_relative_day = true);
        s->stamp->days_from_today = 0;
    }
    if (s->has_calendar) return false;
    s->calendar = es_typed_word(&s->at, "julian|o.s") ? ES_JULIAN : ES_GREGORIAN;
    return (s->has_calendar = s->calendar == ES_JULIAN || es_typed_word(&s->at, "gregorian|n.s"));
}

static bool scan_clock_word(scanner *s) {
    es_stamp *stamp = s->stamp;
    if (stamp->has_clock && !s->half_of_day && es_typed_word(&s->at, "am|a.m|a. m"))
        return (s->half_of_day = -1);
    if (stamp->has_clock && !s->half_of_day && es_typed_word(&s->at, "pm|p.m|p. m"))
        return (s->half_of_day = 1);
    if (stamp->has_clock && stamp->minute_of_day != 12 * 60) return false;
    if (!es_typed_word(&s->at, "noon|midday")) return false;
    stamp->minute_of_day = 12 * 60;
    return (stamp->has_clock = true);
}

static bool scan_zone(scanner *s) {
    es_stamp *stamp = s->stamp;
    const size_t letters = strspn(s->at, "abcdefghijklmnopqrstuvwxyz");
    if (!stamp->zone[0] && letters > 2 && s->at[letters] == '/' && es_is_letter(s->at[letters + 1])) {
        const int length = (int)strspn(s->at, "abcdefghijklmnopqrstuvwxyz0123456789/_+-");
        es_format(stamp->zone, sizeof stamp->zone, "%.*s", length, s->at);
        s->at += length;
        return true;
    }
    for (int i = 0; i < ES_COUNT(regions) && !stamp->zone[0]; i++)
        if (es_typed_word(&s->at, regions[i][0]))
            return es_format(stamp->zone, sizeof stamp->zone, "%s", regions[i][1]) > 0;
    if (stamp->has_offset) return stamp->offset_s == 0 && es_typed_word(&s->at, "utc");
    if (es_typed_word(&s->at, "tt|tdt"))
        stamp->scale = ES_STAMP_TT;
    else if (es_typed_word(&s->at, "tdb"))
        stamp->scale = ES_STAMP_TDB;
    stamp->has_offset = stamp->scale != ES_STAMP_CIVIL ||
                        ((letters > 0 || stamp->has_clock) && es_offset_scan(&s->at, &stamp->offset_s));
    for (int i = 0; i < ES_COUNT(abbreviations) && !stamp->has_offset; i++) {
        stamp->has_offset = es_typed_word(&s->at, abbreviations[i].names);
        if (stamp->has_offset) stamp->offset_s = (int)(abbreviations[i].hours * 3600);
    }
    return stamp->has_offset;
}

static bool followed_by(const char *at, const char *words) {
    at += *at == ' ';
    return es_typed_word(&at, words);
}

/* Whether the digits at the cursor begin a time of day, and not a date's number. */
static bool at_clock(const scanner *s) {
    const size_t digits = strspn(s->at, "0123456789");
    const char *after = s->at + digits;
    const bool date_is_whole = s->number_count + (s->month > 0) == 3 || s->has_relative_day;
    if (s->stamp->has_clock) return false;
    if (date_is_whole) return true;
    if (digits > 2 || (s->separator == ':' && s->number_count > 0)) return false;
    if (*after == ':') return true;
    if (s->number_count > 0 && strchr("-/.", s->at[-1])) return false;
    if (*after == '.' && strspn(after + 1, "0123456789") == 2) after += 3;
    return followed_by(after, "am|pm|a.m|p.m|h") ||
           (strncmp(s->at, "12", 2) == 0 && followed_by(after, "noon"));
}

static double scan_fraction(const char **cursor) {
    char text[ES_NUMBER_TEXT];
    double fraction = 0;
    const size_t digits = **cursor == '.' || **cursor == ',' ? strspn(*cursor + 1, "0123456789") : 0;
    if (digits == 0) return 0;
    es_format(text, sizeof text, "0.%.*s", (int)digits, *cursor + 1);
    es_number_parse(text, &fraction);
    *cursor += 1 + digits;
    return fraction;
}

/* 19:30:15.5, 193015, 19h30, 7.30 or 7. */
static es_status scan_clock(scanner *s) {
    int parts[3] = {0}, count = 1;
    const int digits = es_typed_digits(&s->at, &parts[0]);
    if (digits == 4)
        parts[1] = parts[0] % 100, parts[0] /= 100, count = 2;
    else if (digits == 6)
        parts[2] = parts[0] % 100, parts[1] = parts[0] / 100 % 100, parts[0] /= 10000, count = 3;
    else if (digits == 0 || digits > 2)
        return refuse("write the time of day as 19:30 or 7:30 pm");
    for (; digits <= 2 && count < 3 && *s->at && strchr(count == 1 ? ":.h" : ":.m", *s->at) &&
           es_is_digit(s->at[1]);
         count++) {
        const bool colon = *s->at++ == ':';
        const int width = es_typed_digits(&s->at, &parts[count]);
        if (width != 2 && !(colon && width == 1))
            return refuse("minutes and seconds take two digits, as in 19:30:00");
    }
    s->stamp->second = parts[2] + (count == 3 ? scan_fraction(&s->at) : 0);
    es_typed_word(&s->at, "h|m|s");
    if (parts[1] > 59) return refuse("an hour has no minute %d", parts[1]);
    if (parts[2] > 60) return refuse("a minute has no second %d", parts[2]);
    if (parts[0] > 24 || (parts[0] == 24 && parts[1] + s->stamp->second > 0))
        return refuse("the clock runs from 00:00 to 24:00");
    s->stamp->minute_of_day = 60 * parts[0] + parts[1];
    s->stamp->has_clock = true;
    return ES_OK;
}

static bool is_year(date_number number) {
    return number.digits > 2 || number.is_signed;
}

/* "2024 09 27.7405", as the Minor Planet Center writes times. */
static void scan_day_fraction(scanner *s) {
    if (s->number_count + (s->month > 0) < 3 || !is_year(s->numbers[0]) || s->separator == '.' ||
        s->stamp->has_clock || *s->at != '.' || !es_is_digit(s->at[1]))
        return;
    const double seconds = fmin(round(scan_fraction(&s->at) * ES_DAY_S * 1e3) / 1e3, ES_DAY_S - 1e-3);
    s->stamp->has_clock = true;
    s->stamp->minute_of_day = (int)(seconds / 60);
    s->stamp->second = seconds - 60 * s->stamp->minute_of_day;
}

static es_status scan_date_number(scanner *s) {
    date_number number = {.is_signed = !es_is_digit(*s->at)};
    const bool negative = *s->at == '-';
    s->at += number.is_signed;
    number.digits = es_typed_digits(&s->at, &number.value);
    if (number.digits == 0) return refuse("that number is no date: for Unix seconds put @ before it");
    if (number.digits == 7) return refuse("that number is no date: for a Julian date put JD before it");
    if (s->number_count + (s->month > 0) >= 3)
        return refuse("it has more numbers than a date and a time need");
    if (negative) number.value = -number.value;
    if (number.digits == 8 && s->number_count == 0 && !s->month && !number.is_signed) {
        s->numbers[s->number_count++] = (date_number){number.value / 10000, 4, false};
        s->numbers[s->number_count++] = (date_number){number.value / 100 % 100, 2, false};
        number = (date_number){number.value % 100, 2, false};
    }
    if (s->number_count == 0) s->separator = *s->at;
    s->numbers[s->number_count++] = number;
    scan_day_fraction(s);
    es_typed_word(&s->at, "st|nd|rd|th");
    if (*s->at == ':' && s->separator == ':') s->at++; /* as cameras write dates */
    return ES_OK;
}

static es_status scan_part(scanner *s) {
    const bool starts_word = s->at == s->start || s->at[-1] == ' ';
    if (scan_zone(s) || scan_clock_word(s) || scan_date_word(s) ||
        es_typed_word(&s->at, "t|at|on|of|the|local"))
        return ES_OK;
    if (es_is_digit(*s->at) && at_clock(s)) return scan_clock(s);
    if (es_is_digit(*s->at) ||
        (starts_word && strchr("+-", *s->at) && es_is_digit(s->at[1]) && !s->stamp->has_clock))
        return scan_date_number(s);
    if (*s->at == '(' && s->stamp->has_offset && strchr(s->at, ')'))
        s->at = strchr(s->at, ')'); /* the offset's name */
    if (strchr(" ,./-_()[]\"'", *s->at)) return s->at++, ES_OK;
    if (followed_by(s->at, "cst|ist|bst|ast"))
        return refuse("that abbreviation names more than one time zone: give an offset such as +01:00, or a "
                      "zone such as Europe/London");
    if (followed_by(s->at, "midnight"))
        return refuse("a day has two midnights: write 00:00 for its start or 24:00 for its end");
    if (strchr("+", *s->at))
        return refuse("an offset follows the clock and is at most 18 hours, as in 20:30+01:00");
    return refuse("'%.*s' is not part of a date: write one as 2025-03-08 19:30, 8 March 2025 7:30 pm, now or "
                  "JD 2451545.0 TT",
                  (int)fmin(24, fmax(1, (double)strcspn(s->at, " "))), s->at);
}

/* Three numbers with the year last. Dots put the day first wherever they are used. */
static es_status order_day_and_month(scanner *s, es_date *date) {
    const int first = s->numbers[0].value, second = s->numbers[1].value, year = s->numbers[2].value;
    const bool either = first != second && first >= 1 && first <= 12 && second >= 1 && second <= 12;
    if (either && s->separator != '.')
        return refuse("it could be %d %s or %d %s: write %04d-%02d-%02d or %04d-%02d-%02d", first,
                      es_month_name(second), second, es_month_name(first), year, second, first, year, first,
                      second);
    s->stamp->date_needs_saying = either;
    *date = second > 12 ? (es_date){year, first, second} : (es_date){year, second, first};
    return ES_OK;
}

static es_status order_date(scanner *s, es_date *date) {
    const date_number *n = s->numbers, *last = &n[s->number_count - 1];
    const int parts = s->number_count + (s->month > 0);
    const bool year_first =
        is_year(n[0]) || (s->era && !is_year(*last) && (!s->month || s->number_count == 1));
    if (!year_first && !is_year(*last) && !s->era)
        return refuse(parts == 3 ? "give the year in full, as in 2025-03-08"
                                 : "it has no year: write the date as 2025-03-08 or 8 March 2025");
    const int year = year_first ? n[0].value : last->value, other = year_first ? n[1].value : n[0].value;
    if (parts == 3 && !s->month && !year_first) return order_day_and_month(s, date);
    if (parts == 3) *date = s->month ? (es_date){year, s->month, other} : (es_date){year, other, n[2].value};
    if (parts == 3) return ES_OK;
    if (parts == 2 && !s->month && year_first && s->separator == '.')
        return refuse("it could be a month or a fraction of the year: write a month as 2025-05");
    if (s->stamp->has_clock) return refuse("it has no day of the month: write the date as 2025-03-08");
    *date = (es_date){year, parts == 1 ? 1 : s->month ? s->month : other, 1};
    s->stamp->date_needs_saying = true;
    return ES_OK;
}

/* ISO dates are Gregorian for ever. Dates in words or with an era follow the calendar of their time. */
static es_status choose_calendar(scanner *s, es_date date) {
    const long order = date.year * 10000L + date.month * 100 + date.day;
    const bool iso = !s->month && !s->era && is_year(s->numbers[0]);
    if (s->has_calendar || iso || order >= 15821015) return ES_OK;
    if (order > 15821004)
        return refuse("the calendar went from 4 to 15 October 1582: add Julian or Gregorian");
    s->calendar = ES_JULIAN;
    return ES_OK;
}

static es_status settle_date(scanner *s) {
    es_date date;
    if (s->has_relative_day) return refuse("it has two dates");
    ES_TRY(order_date(s, &date));
    if (s->era && date.year < 1)
        return refuse("there is no year %d %s: 1 BC is followed by AD 1", date.year,
                      s->era < 0 ? "BC" : "AD");
    if (s->era < 0) date.year = 1 - date.year;
    if (date.year < ES_FIRST_YEAR || date.year > ES_LAST_YEAR)
        return refuse("years run from %d to %d", ES_FIRST_YEAR, ES_LAST_YEAR);
    if (date.month < 1 || date.month > 12)
        return refuse("there is no month %d: the order is year, month, day", date.month);
    if (date.day <= 31) ES_TRY(choose_calendar(s, date));
    const int days = es_days_in_month(date.year, date.month, s->calendar);
    if (date.day < 1 || date.day > days)
        return refuse("%s %d has %d days%s", es_month_name(date.month), date.year, days,
                      date.year < 1583 && s->calendar == ES_GREGORIAN
                          ? " on the Gregorian calendar: add Julian if that is meant"
                          : "");
    s->stamp->has_date = true;
    s->stamp->day_number = es_day_number(date, s->calendar);
    const int parts = s->number_count + (s->month > 0);
    if (parts == 2) s->stamp->more_days = days - 1;
    if (parts == 1)
        s->stamp->more_days = es_day_number((es_date){date.year, 12, 31}, s->calendar) - s->stamp->day_number;
    s->stamp->date_needs_saying |= date.year < 1583 || s->calendar == ES_JULIAN;
    const int weekday = (s->stamp->day_number % 7 + 7) % 7;
    if (s->weekday && s->weekday != weekday + 1) return refuse("that date is a %s", weekdays[weekday]);
    return ES_OK;
}

es_status es_stamp_scan(const char *plain, es_stamp *stamp, es_error *error) {
    scanner state = {.start = plain, .at = plain, .stamp = stamp, .error = error}, *s = &state;
    *stamp = (es_stamp){0};
    while (*s->at) ES_TRY(scan_part(s));
    if (s->half_of_day) {
        const int hour = stamp->minute_of_day / 60;
        if (hour > 12 ? s->half_of_day < 0 : hour == 0 && s->half_of_day > 0)
            return refuse("a 12-hour clock runs from 1 to 12");
        stamp->minute_of_day = stamp->minute_of_day % (12 * 60) + (s->half_of_day > 0 ? 12 * 60 : 0);
    }
    if (s->tonight && stamp->has_clock && stamp->minute_of_day < 12 * 60) stamp->days_from_today = 1;
    if (s->number_count > 0) return settle_date(s);
    if (s->month || s->weekday || s->era || !(stamp->has_clock || s->has_relative_day))
        return refuse(
            "it has no date: write one as 2025-03-08 19:30, 8 March 2025 7:30 pm, now or JD 2451545.0 TT");
    stamp->date_needs_saying = true;
    return ES_OK;
}
