#include "astro/catalogue/sky_place.h"

#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "base/typed.h"
#include "base/units.h"

#define DIGITS "0123456789"

enum { MOST_NUMBERS = 6, LONGEST_TEXT = 160 };
typedef enum unit { NO_UNIT, HOURS, DEGREES, MINUTES, SECONDS } unit;

typedef struct number {
    double size;
    char sign; /* or 0 */
    bool fractional;
    unit unit;
    bool after_break, after_colon; /* what stood between it and the one before */
} number;

typedef struct scanner {
    const char *at;
    bool decimal_commas;
    bool deliberate; /* something in it says that these are coordinates, and not two numbers */
    bool declination_first;
    bool other_frame;
    char hemisphere; /* as a sign, or 0 */
    number numbers[MOST_NUMBERS], next;
    int count;
} scanner;

static bool skip(scanner *s, const char *prefix) {
    const bool there = !strncmp(s->at, prefix, strlen(prefix));
    if (there) s->at += strlen(prefix);
    return there;
}

static unit scan_unit(scanner *s) {
    const char *before = s->at;
    skip(s, " ");
    if (skip(s, "ʰ") || es_typed_word(&s->at, "h|hr|hrs|hours")) return HOURS;
    if (skip(s, "*") || es_typed_word(&s->at, "d|deg|degrees")) return DEGREES;
    if (skip(s, "'") || skip(s, "ᵐ") || es_typed_word(&s->at, "m|min")) return MINUTES;
    if (skip(s, "\"") || skip(s, "ˢ") || es_typed_word(&s->at, "sec")) return SECONDS;
    /* An S after anything but minutes is south. */
    if (s->count && s->numbers[s->count - 1].unit == MINUTES && es_typed_word(&s->at, "s")) return SECONDS;
    s->at = before;
    return NO_UNIT;
}

/* Adds the digits after a decimal point, if one is next. */
static void scan_fraction(scanner *s, number *n) {
    if (!(*s->at == '.' || (*s->at == ',' && s->decimal_commas)) || !es_is_digit(s->at[1]) || n->fractional)
        return;
    n->fractional = s->deliberate = true;
    double place = 1;
    for (s->at++; es_is_digit(*s->at); s->at++) n->size += (*s->at - '0') * (place /= 10);
}

static bool scan_number(scanner *s) {
    number n = s->next;
    int whole;
    if (*s->at == '+' || *s->at == '-') n.sign = *s->at++, skip(s, " ");
    if (s->count == MOST_NUMBERS || !es_typed_digits(&s->at, &whole)) return false;
    n.size = whole;
    scan_fraction(s, &n);
    n.unit = scan_unit(s);
    scan_fraction(s, &n); /* the older way: 17s.3 */
    s->deliberate |= n.sign || n.unit != NO_UNIT || n.after_colon;
    s->numbers[s->count++] = n;
    s->next = (number){.after_colon = skip(s, ":")};
    return true;
}

static bool scan_word(scanner *s) {
    const char hemisphere = *s->at == 's' ? '-' : '+';
    if (skip(s, "α") || es_typed_word(&s->at, "ra|r.a.|r.a|right ascension")) {
        s->declination_first = s->count > 0;
        s->next.after_break = s->deliberate = true;
    } else if (skip(s, "δ") || es_typed_word(&s->at, "dec.|dec|de|decl.|decl|declination")) {
        s->next.after_break = s->deliberate = true;
    } else if (es_typed_word(&s->at, "b1950.0|b1950|fk4|jnow")) {
        s->other_frame = true;
    } else if (s->count && !s->hemisphere && es_typed_word(&s->at, "n|s|north|south")) {
        s->hemisphere = hemisphere;
        s->next.after_break = true;
    } else {
        return es_typed_word(&s->at, "j2000.0|j2000|icrs|fk5");
    }
    return true;
}

static bool scan(scanner *s) {
    while (*s->at) {
        if (strchr(",;/|", *s->at))
            s->next.after_break = s->deliberate = true, s->at++;
        else if (strchr(" =:()[]", *s->at))
            s->at++;
        else if (!(es_is_digit(*s->at) || strchr("+-", *s->at) ? scan_number(s) : scan_word(s)))
            return false;
    }
    return s->count >= 2 && (s->deliberate || s->count == MOST_NUMBERS);
}

/* Where the second angle begins; 0 if nothing says. */
static int second_angle(const scanner *s) {
    for (int i = 1; i < s->count; i++) {
        const number *n = &s->numbers[i];
        if (n->sign || n->after_break || n->unit == DEGREES || n->unit == HOURS) return i;
    }
    for (int i = 1; i < s->count; i++)
        if (s->numbers[i - 1].fractional || (s->numbers[1].after_colon && !s->numbers[i].after_colon))
            return i;
    return s->count % 2 ? 0 : s->count / 2;
}

/* In the unit of its first number. NAN unless the others are its minutes and seconds. */
static double angle_of(const number *first, int count) {
    if (count > 3 || first->unit > DEGREES) return NAN;
    double angle = first->size;
    for (int i = 1; i < count; i++) {
        const number *n = &first[i];
        if (n->sign || n->after_break || n->size >= 60 || n[-1].fractional ||
            (n->unit != NO_UNIT && n->unit != (i == 1 ? MINUTES : SECONDS)))
            return NAN;
        angle += n->size / (i == 1 ? 60 : 3600);
    }
    return angle;
}

static es_status direction_of(const scanner *s, const char *text, es_vec3 *direction, es_error *error) {
#define refuse(why) es_fail(error, ES_BAD_INPUT, "\"%.80s\": " why, text)
    const int split = second_angle(s);
    if (s->other_frame) return refuse("coordinates must be for J2000");
    if (!split) return refuse("give the declination a sign, as in 05 35 17 -05 23");
    const number *ra = s->numbers + (s->declination_first ? split : 0),
                 *dec = s->numbers + (s->declination_first ? 0 : split);
    const int ra_count = s->declination_first ? s->count - split : split;
    const bool in_hours = ra->unit == HOURS || (ra->unit == NO_UNIT && ra_count > 1);
    const double ra_deg = angle_of(ra, ra_count) * (in_hours ? 15 : 1),
                 dec_deg = angle_of(dec, s->count - ra_count);
    if (isnan(ra_deg + dec_deg) || dec->unit == HOURS)
        return refuse("write a right ascension and a declination as 05h35m17s -05d23m28s, with minutes and "
                      "seconds under 60");
    if (ra->sign == '-' || ra_deg > 360)
        return refuse("a right ascension runs from 0 to 24 h, or to 360 degrees");
    if (dec_deg > 90) return refuse("a declination runs from -90 to 90 degrees");
    if (dec->sign && s->hemisphere) return refuse("give the declination a sign or a letter, not both");
    *direction = es_direction(ra_deg * ES_DEGREE,
                              (dec->sign == '-' || s->hemisphere == '-' ? -dec_deg : dec_deg) * ES_DEGREE);
    return ES_OK;
#undef refuse
}

/* Parts the digits of "j053517.3-052328", and leaves other text alone. */
static void unpack(char plain[LONGEST_TEXT]) {
    const char *ra = plain + (*plain == 'j'), *sign = ra + strspn(ra, DIGITS ".");
    if (strspn(ra, DIGITS) != 6 || !*sign || !strchr("+-ns", *sign) || strspn(sign + 1, DIGITS) != 6) return;
    char parted[LONGEST_TEXT];
    es_format(parted, sizeof parted, "%.2s:%.2s:%.*s %c%.2s:%.2s:%s", ra, ra + 2, (int)(sign - ra - 4),
              ra + 4, strchr("-s", *sign) ? '-' : '+', sign + 1, sign + 3, sign + 5);
    memcpy(plain, parted, sizeof parted);
}

/* Commas are decimal where there are no points, and something else parts the two angles. */
static bool has_decimal_commas(const char *plain) {
    return !strchr(plain, '.') && strpbrk(plain, " ;");
}

es_status es_sky_place_parse(const char *text, es_vec3 *direction, bool *found, es_error *error) {
    char plain[LONGEST_TEXT];
    *found = false;
    if (!es_typed_plain(text, plain, sizeof plain)) return ES_OK;
    unpack(plain);
    scanner s = {.at = plain, .decimal_commas = has_decimal_commas(plain)};
    if (!scan(&s)) return ES_OK;
    ES_TRY(direction_of(&s, text, direction, error));
    *found = true;
    return ES_OK;
}

/* Whole units, minutes and seconds from `ticks`, of which a second has 10 to the `places`. */
static void append_angle(char *text, size_t size, const char *sign, char unit_letter, long long ticks,
                         int places) {
    for (; places && ticks % 10 == 0; places--) ticks /= 10;
    const long long second = llround(pow(10, places));
    es_append(text, size, " ", "%s%02lld%c%02lldm%0*.*fs", sign, ticks / second / 3600, unit_letter,
              ticks / second / 60 % 60, places ? places + 3 : 2, places,
              (double)(ticks % (60 * second)) / (double)second);
}

void es_sky_place_format(es_vec3 direction, char *text, size_t size) {
    const long long day_ms = 86400000, hundredths = llround(100 * es_latitude(direction) / ES_ARCSEC);
    text[0] = '\0';
    append_angle(text, size, "", 'h',
                 llround((es_longitude(direction) / ES_TAU + 1) * (double)day_ms) % day_ms, 3);
    append_angle(text, size, hundredths < 0 ? "-" : "+", 'd', llabs(hundredths), 2);
}
