#include "places/coordinates.h"

#include <math.h>
#include <string.h>

#include "base/number.h"
#include "base/typed.h"

#define refuse(...) es_fail(error, ES_BAD_INPUT, __VA_ARGS__)
#define DIGITS "0123456789"

enum { MOST_NUMBERS = 8 };
typedef enum mark { NO_MARK, DEGREES, MINUTES, SECONDS, METRES } mark;

typedef struct number {
    double size;
    char sign, hemisphere; /* or 0 */
    int whole_digits;
    bool fractional;
    mark mark;
    es_coordinate_role role;
    bool begins_value, continues_value; /* what stood between it and the one before says so */
} number;

typedef struct scanner {
    const char *at;
    bool decimal_commas, hemispheres_lead, any_hemisphere;
    number numbers[MOST_NUMBERS], next;
    int count;
} scanner;

/* A comma between digits, with no decimal point in the number on either side. */
static bool may_be_decimal(const char *start, const char *comma) {
    if (*comma != ',' || comma == start || !es_is_digit(comma[-1]) || !es_is_digit(comma[1])) return false;
    const char *before = comma;
    while (before > start && es_is_digit(before[-1])) before--;
    return (before == start || before[-1] != '.') && comma[1 + strspn(comma + 1, DIGITS)] != '.';
}

/* Such commas are decimal where something else parts the values. */
static es_status choose_commas(const char *plain, bool *decimal, es_error *error) {
    int doubtful = 0, firm_breaks = 0, comma_breaks = 0;
    for (const char *at = plain + strcspn(plain, DIGITS); *at; at++) {
        doubtful += may_be_decimal(plain, at);
        if (!es_is_digit(*at) || !at[strcspn(at + 1, DIGITS) + 1]) continue;
        const size_t gap = strcspn(at + 1, DIGITS);
        const bool parted = strcspn(at + 1, " ;/nsew") < gap;
        if (parted && at[1] == ',')
            comma_breaks++;
        else if (parted)
            firm_breaks++;
    }
    *decimal = doubtful > 0 && firm_breaks + comma_breaks > 0;
    if (*decimal && (strchr(plain, '.') || (firm_breaks == 0 && doubtful == 1)))
        return refuse("its commas are ambiguous: write 48.85,2.29, or with decimal commas 48,85; 2,29");
    return ES_OK;
}

static mark scan_mark(scanner *s, number *n) {
    const mark before = s->count > 0 && !n->begins_value ? s->numbers[s->count - 1].mark : NO_MARK;
    const char *at = s->at + (*s->at == ' ');
    const bool lettered_seconds = before == MINUTES && at == s->at && strchr(s->at, 's') == s->at && !n->sign;
    mark found = NO_MARK;
    if (*at && strchr("*'\"", *at))
        found = *at == '*' ? DEGREES : *at == '\'' ? MINUTES : SECONDS, at++;
    else if (es_typed_word(&at, "d|deg|degrees"))
        found = DEGREES;
    else if (es_typed_word(&at, "min") ||
             (before == DEGREES && !s->numbers[s->count - 1].fractional && es_typed_word(&at, "m")))
        found = MINUTES;
    else if (es_typed_word(&at, "sec"))
        found = SECONDS;
    else if (lettered_seconds && n->continues_value)
        found = SECONDS, at++;
    else if (es_typed_word(&at, "m|metres|meters"))
        found = METRES;
    else if (es_typed_word(&at, "km"))
        found = METRES, n->size *= 1000;
    else if (es_typed_word(&at, "ft|feet"))
        found = METRES, n->size *= 0.3048;
    if (found != NO_MARK) s->at = at;
    return found;
}

static es_status scan_number(scanner *s, es_error *error) {
    number n = s->next;
    if (strchr("+-", *s->at)) n.sign = *s->at++;
    if (n.sign && *s->at == ' ') s->at++;
    size_t length = strspn(s->at, DIGITS);
    n.whole_digits = (int)length;
    n.fractional =
        s->at[length] == '.' || (s->decimal_commas && s->at[length] == ',' && es_is_digit(s->at[length + 1]));
    if (n.fractional) length += 1 + strspn(s->at + length + 1, DIGITS);
    if (!s->any_hemisphere && s->at[length] == 'e' && s->at[length + 1] && strchr("+-", s->at[length + 1]))
        length += 2 + strspn(s->at + length + 2, DIGITS), n.fractional = true;
    char text[64];
    es_format(text, sizeof text, "%.*s", (int)length, s->at);
    if (strchr(text, ',')) *strchr(text, ',') = '.';
    if (length >= sizeof text || !es_number_parse(text, &n.size) || s->at[length] == '.')
        return refuse("it has a malformed number");
    if (s->count == MOST_NUMBERS) return refuse("it has too many numbers");
    s->at += length;
    n.mark = scan_mark(s, &n);
    s->numbers[s->count++] = n;
    /* In 48d51m29s the last letter is the seconds' mark, and not south. */
    s->next = (number){.continues_value = *s->at == ':' || (n.mark == MINUTES && s->at[-1] == 'm')};
    return ES_OK;
}

static es_status scan_hemisphere(scanner *s, char letter, es_error *error) {
    if (!s->any_hemisphere) s->hemispheres_lead = s->count == 0;
    s->any_hemisphere = s->next.begins_value = true;
    s->next.continues_value = false;
    number *n = s->hemispheres_lead ? &s->next : &s->numbers[s->count - 1];
    if (n->hemisphere) return refuse("it has two hemispheres for one angle");
    n->hemisphere = letter;
    return ES_OK;
}

static es_status scan_part(scanner *s, es_error *error) {
    static const char *const labels[] = {[ES_ROLE_LATITUDE] = "lat|latitude",
                                         "lon|lng|long|longitude",
                                         "alt|altitude|ele|elev|elevation|height"};
    const char first = *s->at;
    if (es_is_digit(first) || first == '+' || first == '-' || (first == '.' && es_is_digit(s->at[1])))
        return scan_number(s, error);
    if (es_typed_word(&s->at, "n|s|e|w|north|south|east|west")) return scan_hemisphere(s, first, error);
    if (es_typed_word(&s->at, "o"))
        return refuse("O is east in some languages and west in others: write E or W");
    for (int role = ES_ROLE_LATITUDE; role <= ES_ROLE_ELEVATION; role++) {
        if (!es_typed_word(&s->at, labels[role])) continue;
        s->next = (number){.role = role, .begins_value = true};
        return ES_OK;
    }
    if (strchr(",;/|", first))
        s->next.begins_value = true;
    else if (!strchr(" :=()[]{}\"'.", first))
        return refuse("'%.*s' is not part of a position: write 48.8582,2.2945 or 48\u00b051'29.6\"N "
                      "2\u00b017'40.2\"E, or a city",
                      (int)fmin(24, (double)strcspn(s->at, " ")), s->at);
    s->at++;
    return ES_OK;
}

/* Says which numbers begin a value, where the text itself does not. */
static es_status group(scanner *s, bool single, es_error *error) {
    bool bare = !single && !s->any_hemisphere;
    for (int i = 0; i < s->count; i++) {
        const number *n = &s->numbers[i];
        bare = bare && (n->mark == NO_MARK || n->mark == METRES) && !n->begins_value && !n->continues_value;
    }
    if (bare && s->count > 3 && s->count != 4 && s->count != 6)
        return refuse("it is not clear where the latitude ends: put a comma after it");
    for (int i = 1; i < s->count; i++) {
        number *n = &s->numbers[i];
        if (bare)
            n->begins_value = s->count <= 3 || i == s->count / 2;
        else if (n->sign || n->mark == DEGREES || n->mark == METRES || n[-1].mark == SECONDS ||
                 (n[-1].fractional && n->mark == NO_MARK && !n->continues_value))
            n->begins_value = true;
    }
    return ES_OK;
}

/* Receivers and aviation run the parts together, as 4851.493 N and 0021740 E. Returns how many there are. */
static int unpack(const number *n, bool is_latitude, double parts[3]) {
    const int spare_digits = n->whole_digits - (is_latitude ? 2 : 3);
    const int count = spare_digits == 2 ? 2 : spare_digits == 4 ? 3 : 1;
    parts[0] = n->size;
    for (int i = count - 1; i > 0; i--) parts[i] = fmod(parts[0], 100), parts[0] = floor(parts[0] / 100);
    return count;
}

static es_status value_of(const number *first, int count, es_coordinate *value, es_error *error) {
    if (count > 3) return refuse("an angle has at most degrees, minutes and seconds");
    const number *last = first + count - 1;
    const char hemisphere = first->hemisphere ? first->hemisphere : last->hemisphere;
    const bool is_latitude = hemisphere == 'n' || hemisphere == 's',
               reversed = hemisphere == 's' || hemisphere == 'w';
    double parts[3] = {0};
    for (int i = 0; i < count; i++) {
        const mark given = first[i].mark;
        if (given != NO_MARK && given != (mark)(DEGREES + i) && !(given == METRES && count == 1))
            return refuse("an angle is degrees, then minutes, then seconds");
        if ((i > 0 && first[i].sign) || (i < count - 1 && first[i].fractional))
            return refuse("only an angle's first part may have a sign, and only its last a fraction");
        parts[i] = first[i].size;
    }
    if (count == 1 && hemisphere && first->mark == NO_MARK) count = unpack(first, is_latitude, parts);
    for (int i = 1; i < count; i++)
        if (parts[i] >= 60)
            return refuse("%g %s is too many: they run from 0 to under 60", parts[i],
                          i == 1 ? "minutes" : "seconds");
    if (reversed && first->sign)
        return refuse("it has both a sign and %s: give one of them", is_latitude ? "S" : "W");
    value->value = (reversed || first->sign == '-' ? -1 : 1) * (parts[0] + parts[1] / 60 + parts[2] / 3600);
    value->role = hemisphere              ? (is_latitude ? ES_ROLE_LATITUDE : ES_ROLE_LONGITUDE)
                  : first->mark == METRES ? ES_ROLE_ELEVATION
                                          : first->role;
    return ES_OK;
}

es_status es_coordinates_scan(const char *plain, bool single, es_coordinates *coordinates, es_error *error) {
    scanner s = {.at = plain, .decimal_commas = single};
    if (!single) ES_TRY(choose_commas(plain, &s.decimal_commas, error));
    while (*s.at) ES_TRY(scan_part(&s, error));
    if (s.next.hemisphere) return refuse("put N, S, E and W all before their numbers or all after them");
    ES_TRY(group(&s, single, error));
    coordinates->count = 0;
    for (int first = 0, end = 1; first < s.count; first = end++) {
        while (end < s.count && !s.numbers[end].begins_value) end++;
        if (coordinates->count == ES_COUNT(coordinates->values))
            return refuse("it is ambiguous, with more values than a latitude, a longitude and an elevation: "
                          "write 48.85,2.29, or with decimal commas 48,85; 2,29");
        ES_TRY(value_of(&s.numbers[first], end - first, &coordinates->values[coordinates->count++], error));
    }
    return ES_OK;
}
