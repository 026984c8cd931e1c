#include "text/orbit_file.h"

#include <stdlib.h>
#include <string.h>

#include "astro/solar/solar.h"
#include "base/csv.h"
#include "base/field.h"
#include "base/number.h"
#include "base/typed.h"
#include "earthshine/native.h"
#include "time/calendar.h"

#define DIGITS "0123456789"

enum {
    NAME,
    DESIGNATION,
    PREFIX,
    E,
    Q,
    A,
    I,
    NODE,
    ARGUMENT,
    TP,
    MEAN_ANOMALY,
    EPOCH,
    H,
    G,
    M1,
    K1,
    DIAMETER,
    ALBEDO,
    COLUMNS
};
static const char *const columns[COLUMNS] = {"full name|object fullname|fullname|name",
                                             "pdes|designation",
                                             "prefix",
                                             "e|eccentricity",
                                             "q|q au",
                                             "a|a au",
                                             "i|i deg|incl",
                                             "om|node|node deg",
                                             "w|peri|peri deg",
                                             "tp|tp tdb|tp jd",
                                             "ma|m deg",
                                             "epoch|epoch tdb|epoch jd|epoch mjd",
                                             "h|h mag",
                                             "g",
                                             "m 1|m 1 mag",
                                             "k 1",
                                             "diameter|diameter km",
                                             "albedo"};

typedef struct record {
    es_minor_body body;
    char name[2 * ES_NAME_TEXT];
} record;

/* "1P", "73P-B", "C/2020 F3". */
static bool is_comet_name(const char *name) {
    const char *letter = name + strspn(name, DIGITS);
    return *letter && strchr("CPDXIA", *letter) &&
           (letter[1] == '/' || (letter > name && (!letter[1] || letter[1] == '-')));
}

/* "2024 YR4" and "2040 P-L" begin with digits that are no number. */
static bool is_provisional(const char *name) {
    return strspn(name, DIGITS) == 4 && name[4] == ' ' && name[5] >= 'A' && name[5] <= 'Z' &&
           (name[6] == '-' || (name[6] >= 'A' && name[6] <= 'Z' && !name[7 + strspn(name + 7, DIGITS)]));
}

/* From "(1) Ceres", "99942 Apophis (2004 MN4)", "152637 (1997 NC1)", "(2024 YR4)" or a comet's name. */
static void set_name(record *r, const char *text) {
    text += strspn(text, " ");
    r->body.is_comet = is_comet_name(text);
    const char *rest = text + (*text == '(');
    char inside[ES_NAME_TEXT];
    es_format(inside, sizeof inside, "%.*s", (int)strcspn(rest, ")"), rest);
    if (!r->body.is_comet && !is_provisional(inside) && es_typed_digits(&rest, &r->body.number) > 0)
        rest += strspn(rest, ") (");
    if (r->body.is_comet) rest = text;
    int length = (int)(r->body.is_comet ? strlen(rest) : strcspn(rest, "()"));
    while (length > 0 && rest[length - 1] == ' ') length--;
    es_format(r->name, sizeof r->name, "%.*s", length, rest);
    if (!r->name[0] && r->body.number) es_format(r->name, sizeof r->name, "(%d)", r->body.number);
    r->body.name = r->name;
}

/* From the mean anomaly at an epoch, and either distance. */
static void set_perihelion(es_minor_body *body, double axis_au, double anomaly_deg, double epoch_jd) {
    if (isnan(body->perihelion_au)) body->perihelion_au = axis_au * (1 - body->eccentricity);
    if (!isnan(body->perihelion_jd)) return;
    const double axis_m = fabs(body->perihelion_au / (1 - body->eccentricity)) * ES_AU_M;
    const double anomaly = (body->eccentricity < 1 ? remainder(anomaly_deg, 360) : anomaly_deg) * ES_DEGREE;
    body->perihelion_jd = epoch_jd - anomaly * axis_m * sqrt(axis_m / ES_SUN_GM_M3_S2) / ES_DAY_S;
}

/* Columns count from 1, as the Minor Planet Center's descriptions do. */
typedef struct fixed_field {
    const char *name;
    int first, last;
    double *value;
    bool optional;
} fixed_field;

static es_status read_fixed(const char *line, const fixed_field *fields, int count, es_error *error) {
    for (const fixed_field *field = fields; field < fields + count; field++) {
        char text[ES_NUMBER_TEXT] = "";
        const bool whole = strlen(line) >= (size_t)field->last;
        if (strlen(line) >= (size_t)field->first)
            es_format(text, sizeof text, "%.*s", field->last - field->first + 1, line + field->first - 1);
        *field->value = NAN;
        if (field->optional && es_is_word(text, "")) continue;
        if (!whole || line[field->first - 2] != ' ' || !es_number_parse(text, field->value))
            return es_fail(error, ES_BAD_INPUT, "columns %d to %d should hold %s, and have \"%s\"",
                           field->first, field->last, field->name, text);
    }
    return ES_OK;
}

static void set_fixed_name(record *r, const char *line, int first, int last) {
    char text[2 * ES_NAME_TEXT] = "";
    if (strlen(line) >= (size_t)first)
        es_format(text, sizeof text, "%.*s", last - first + 1, line + first - 1);
    if (strstr(text + strspn(text, " "), "   ")) *strstr(text + strspn(text, " "), "   ") = '\0';
    set_name(r, text);
}

static es_status read_comet(const char *line, record *r, es_error *error) {
    es_minor_body *b = &r->body;
    double year, month, day;
    const fixed_field fields[] = {{"the year", 15, 18, &year, false},
                                  {"the month", 20, 21, &month, false},
                                  {"the day", 23, 29, &day, false},
                                  {"the perihelion distance", 31, 39, &b->perihelion_au, false},
                                  {"the eccentricity", 42, 49, &b->eccentricity, false},
                                  {"the argument of perihelion", 52, 59, &b->perihelion_argument_deg, false},
                                  {"the node", 62, 69, &b->node_deg, false},
                                  {"the inclination", 72, 79, &b->inclination_deg, false},
                                  {"the magnitude", 92, 95, &b->magnitude, true},
                                  {"the slope", 97, 100, &b->slope, true}};
    ES_TRY(read_fixed(line, fields, ES_COUNT(fields), error));
    if (month < 1 || month > 12 || day < 0 || day >= 32)
        return es_fail(error, ES_BAD_INPUT, "there is no day %g of month %g", day, month);
    b->perihelion_jd =
        es_day_number((es_date){(int)year, (int)month, 1}, year < 1583 ? ES_JULIAN : ES_GREGORIAN) - 1.5 +
        day;
    b->slope *= 2.5; /* the file has the power of the distance */
    set_fixed_name(r, line, 103, 158);
    b->is_comet = true;
    return ES_OK;
}

/* 1 to 9, then A for 10 and so on. */
static int packed_digit(char letter) {
    return es_is_digit(letter) ? letter - '0' : letter >= 'A' && letter <= 'Z' ? letter - 'A' + 10 : -1;
}

/* K24AH is 2024 October 17. */
static bool is_packed_date(const char *text) {
    return strchr("IJKL", text[0]) && es_is_digit(text[1]) && es_is_digit(text[2]) &&
           packed_digit(text[3]) >= 1 && packed_digit(text[3]) <= 12 && packed_digit(text[4]) >= 1 &&
           packed_digit(text[4]) <= 31;
}

static es_status read_asteroid(const char *line, record *r, es_error *error) {
    es_minor_body *b = &r->body;
    double anomaly_deg, axis_au;
    const fixed_field fields[] = {{"the magnitude", 9, 13, &b->magnitude, true},
                                  {"the slope", 15, 19, &b->slope, true},
                                  {"the mean anomaly", 27, 35, &anomaly_deg, false},
                                  {"the argument of perihelion", 38, 46, &b->perihelion_argument_deg, false},
                                  {"the node", 49, 57, &b->node_deg, false},
                                  {"the inclination", 60, 68, &b->inclination_deg, false},
                                  {"the eccentricity", 71, 79, &b->eccentricity, false},
                                  {"the semi-major axis", 93, 103, &axis_au, false}};
    ES_TRY(read_fixed(line, fields, ES_COUNT(fields), error));
    const char *packed = line + 20;
    const es_date epoch = {100 * packed_digit(packed[0]) + 10 * packed_digit(packed[1]) +
                               packed_digit(packed[2]),
                           packed_digit(packed[3]), packed_digit(packed[4])};
    set_perihelion(b, axis_au, anomaly_deg, es_day_number(epoch, ES_GREGORIAN) - 0.5);
    set_fixed_name(r, line, 167, 194);
    if (!r->name[0]) set_fixed_name(r, line, 1, 7);
    b->is_comet = false;
    return ES_OK;
}

/* Where a comet's "2024 09 27.7" begins, or -1. Pasting often takes spaces off the front of its line. */
static int comet_date_at(const char *line) {
    for (int at = 0; at <= 14 && strlen(line + at) > 12; at++)
        if (strspn(line + at, DIGITS) == 4 && line[at + 4] == ' ' && es_is_digit(line[at + 6]) &&
            line[at + 7] == ' ' && line[at + 10] == '.')
            return at;
    return -1;
}

static bool is_asteroid_line(const char *line) {
    return strlen(line) > 25 && line[19] == ' ' && is_packed_date(line + 20);
}

/* A title has few decimal points, so a line with many is an orbit, if perhaps a damaged one. */
static bool looks_like_orbit(const char *line) {
    int points = 0;
    for (const char *at = line; *at; at++) points += es_is_digit(at[0]) && at[1] == '.' && es_is_digit(at[2]);
    return points >= 5 || comet_date_at(line) >= 0 || is_asteroid_line(line);
}

static es_status read_fixed_line(const char *line, record *r, es_error *error) {
    char aligned[256];
    if (is_asteroid_line(line)) return read_asteroid(line, r, error);
    if (comet_date_at(line) < 0)
        return es_fail(error, ES_BAD_INPUT,
                       "it is not laid out as a line of the Minor Planet Center's CometEls.txt or "
                       "MPCORB.DAT, and no CSV header with e, i, om and w comes before it");
    es_format(aligned, sizeof aligned, "%*s%.200s", 14 - comet_date_at(line), "", line);
    return read_comet(aligned, r, error);
}

static void set_row_name(const es_csv *s, record *r) {
    const char *name = es_csv_cell(s, NAME), *designation = es_csv_cell(s, DESIGNATION),
               *prefix = es_csv_cell(s, PREFIX);
    char text[4 * ES_NAME_TEXT];
    if (!*designation || strstr(name, designation))
        es_format(text, sizeof text, "%s", name);
    else if (is_comet_name(designation))
        es_format(text, sizeof text, "%s/%s", designation, name);
    else if (*prefix)
        es_format(text, sizeof text, *name ? "%s/%s (%s)" : "%s/%s", prefix, designation, name);
    else
        es_format(text, sizeof text, *name ? "%s %s" : "%s", designation, name);
    set_name(r, text);
}

/* JPL offers modified Julian dates too. */
static double julian_date(double days) {
    return fabs(days) < 1e5 ? days + 2400000.5 : days;
}

static es_status read_row(const es_csv *s, record *r, es_error *error) {
    double v[COLUMNS];
    for (int column = E; column < COLUMNS; column++) {
        char name[ES_FIELD_TEXT];
        v[column] = NAN;
        ES_TRY(es_csv_number(s, column, es_field_choice(&(es_field){.choices = columns[column]}, 0, name),
                             &v[column], error));
    }
    if (isnan(v[E] + v[I] + v[NODE] + v[ARGUMENT]) || (isnan(v[Q]) && isnan(v[A])) ||
        (isnan(v[TP]) && isnan(v[MEAN_ANOMALY] + v[EPOCH])))
        return es_fail(error, ES_BAD_INPUT,
                       "an orbit needs e, i, om and w, then q or a, and then tp or both ma and epoch");
    es_minor_body *b = &r->body;
    set_row_name(s, r);
    b->is_comet |= !isnan(v[M1]);
    b->perihelion_jd = julian_date(v[TP]), b->perihelion_au = v[Q], b->eccentricity = v[E];
    b->inclination_deg = v[I], b->node_deg = v[NODE], b->perihelion_argument_deg = v[ARGUMENT];
    b->magnitude = v[b->is_comet ? M1 : H], b->slope = v[b->is_comet ? K1 : G];
    b->diameter_km = fmax(v[DIAMETER], 0), b->albedo = fmax(v[ALBEDO], 0);
    set_perihelion(b, v[A], v[MEAN_ANOMALY], julian_date(v[EPOCH]));
    return ES_OK;
}

static es_status at_line(long line, es_status status, es_error *error) {
    char name[ES_NUMBER_TEXT];
    if (status == ES_OK) return ES_OK;
    es_format(name, sizeof name, "line %ld", line);
    return es_blame(name, status, error);
}

/* Leaves the reader on the CSV header or on the first orbit. */
static es_status pass_titles(es_csv *s, bool *is_csv, es_error *error) {
    bool read = true;
    for (int line = 0; line <= ES_CSV_TITLE_LINES; line++) {
        ES_TRY(es_csv_next_line(s, &read, error));
        *is_csv = read && !looks_like_orbit(s->line);
        if (!read) break;
        if (!*is_csv) return ES_OK;
        ES_TRY(es_csv_read_header(s, columns, COLUMNS, error));
        if (es_csv_has(s, E) + es_csv_has(s, I) + es_csv_has(s, NODE) + es_csv_has(s, ARGUMENT) >= 3)
            return ES_OK;
    }
    return es_fail(error, ES_BAD_INPUT,
                   "it holds no orbit; give lines of the Minor Planet Center's CometEls.txt or MPCORB.DAT, "
                   "or JPL's small-body CSV with full_name,e,q,i,om,w,tp");
}

static es_status read_orbits(es_csv *s, orbit_visitor *visit, void *user, es_error *error) {
    bool is_csv, read = true;
    ES_TRY(pass_titles(s, &is_csv, error));
    if (is_csv) ES_TRY(es_csv_next_row(s, &read, error));
    if (!read) return es_fail(error, ES_BAD_INPUT, "it has a header and no orbit");
    while (read) {
        record r = {.body = {.size = sizeof r.body, .perihelion_jd = NAN, .perihelion_au = NAN}};
        es_status status = is_csv ? read_row(s, &r, error) : read_fixed_line(s->line, &r, error);
        if (status == ES_OK) status = visit(user, &r.body, error);
        ES_TRY(at_line(is_csv ? s->row_line : s->line_number, status, error));
        ES_TRY((is_csv ? es_csv_next_row : es_csv_next_line)(s, &read, error));
    }
    return ES_OK;
}

es_status orbit_file_read(const char *path, orbit_visitor *visit, void *user, es_error *error) {
    es_csv *s = NULL;
    es_stream stream;
    es_status status = es_file_stream_open(path, &stream, error);
    if (status == ES_OK) status = es_csv_open(stream, &s, error);
    if (status == ES_OK) status = read_orbits(s, visit, user, error);
    es_csv_close(s);
    es_file_stream_close(stream);
    return status;
}
