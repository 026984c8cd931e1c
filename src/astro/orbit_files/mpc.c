/* The Minor Planet Center's fixed columns, for comets and for asteroids. */
#include <string.h>

#include "astro/orbit_files/formats.h"
#include "astro/solar/minor_bodies.h"
#include "base/number.h"
#include "base/typed.h"

static const char DIGITS[] = "0123456789";

enum { COMET_DATE_AT = 14, LINE_TEXT = 256 };

/* Columns count from 1, as the Minor Planet Center's descriptions do. */
typedef struct field {
    const char *name;
    size_t first, last;
    double *value;
    bool optional;
} field;

static void copy_columns(const char *line, size_t length, size_t first, size_t last, char *text) {
    const size_t count = length < first ? 0 : (length < last ? length : last) - first + 1;
    if (count) memcpy(text, line + first - 1, count);
    text[count] = '\0';
}

static es_status read_fields(const char *line, const field *fields, int count, es_error *error) {
    const size_t length = strlen(line);
    for (const field *one = fields; one < fields + count; one++) {
        char text[ES_NUMBER_TEXT];
        copy_columns(line, length, one->first, one->last, text);
        if (one->optional && !text[strspn(text, " ")]) continue;
        if (length < one->last || line[one->first - 2] != ' ' || !es_number_parse(text, one->value))
            return es_fail(error, ES_BAD_INPUT, "columns %zu to %zu should hold %s, and have \"%s\"",
                           one->first, one->last, one->name, text);
    }
    return ES_OK;
}

/* A name ends at its last column, or sooner at a run of spaces. */
static void name_from_columns(es_orbit_row *row, const char *line, size_t first, size_t last) {
    char text[LINE_TEXT];
    copy_columns(line, strlen(line), first, last, text);
    char *start = text + strspn(text, " "), *end = strstr(start, "   ");
    if (end) *end = '\0';
    for (size_t length = strlen(start); length && start[length - 1] == ' ';) start[--length] = '\0';
    es_orbit_row_name(row, start);
}

/* From the designation that starts the line. One that is not packed is taken as it is. */
static void name_from_start(es_orbit_row *row, const char *line) {
    char packed[ES_NAME_TEXT], name[ES_NAME_TEXT];
    line += strspn(line, " \t");
    es_format(packed, sizeof packed, "%.*s", (int)strcspn(line, " \t"), line);
    if (!es_unpack_designation(packed, name)) {
        es_orbit_row_name(row, packed);
        return;
    }
    const char *after = line + strlen(packed), *fragment = after + strspn(after, " ");
    const size_t letters = strspn(fragment, "abcdefghijklmnopqrstuvwxyz"), used = strlen(name);
    for (size_t i = 0; i < letters && letters <= 2; i++)
        es_format(name + used + i + (i > 0), 3, i ? "%c" : "-%c", fragment[i] - 'a' + 'A');
    es_orbit_row_name(row, name);
}

/* In a damaged line the name may be anywhere, or cut short: it counts if it agrees with the line's start. */
static void name_damaged(es_orbit_row *row, const char *line) {
    char wanted[ES_NAME_TEXT], path[ES_NAME_TEXT], unpacked[ES_NAME_TEXT];
    es_format(path, sizeof path, "%.*s", (int)strcspn(line + strspn(line, " "), " "),
              line + strspn(line, " "));
    const bool starts_well = es_unpack_designation(path, unpacked);
    name_from_start(row, line);
    es_minor_path(row->body.number, row->name, wanted);
    for (const char *space = strchr(line, ' '); space; space = strchr(space + 1, ' ')) {
        if (!es_is_comet_name(space + 1) && !(space[1] == '(' && es_is_digit(space[2]))) continue;
        name_from_columns(row, space + 1, 1, ES_NAME_TEXT - 1);
        es_minor_path(row->body.number, row->name, path);
        if (!starts_well || !strcmp(path, wanted)) return;
    }
    if (starts_well)
        name_from_start(row, line);
    else
        row->name[0] = '\0';
}

static es_status read_comet(const char *line, es_orbit_row *row, es_error *error) {
    es_minor_body *b = &row->body;
    double year, month, day, epoch = NAN;
    const field fields[] = {{"the year", 15, 18, &year, false},
                            {"the month", 20, 21, &month, false},
                            {"the day", 23, 29, &day, false},
                            {"the perihelion distance", 31, 39, &b->perihelion_au, false},
                            {"the eccentricity", 42, 49, &b->eccentricity, false},
                            {"the argument of perihelion", 52, 59, &b->perihelion_argument_deg, false},
                            {"the node", 62, 69, &b->node_deg, false},
                            {"the inclination", 72, 79, &b->inclination_deg, false},
                            {"the epoch", 82, 89, &epoch, true},
                            {"the magnitude", 92, 95, &b->magnitude, true},
                            {"the slope", 97, 100, &b->slope, true}};
    ES_TRY(read_fields(line, fields, ES_COUNT(fields), error));
    ES_TRY(es_orbit_date(year, month, day, &b->perihelion_jd, error));
    es_orbit_date(floor(epoch / 1e4), fmod(floor(epoch / 100), 100), fmod(epoch, 100), &b->epoch_jd, NULL);
    b->slope *= 2.5; /* the file has the power of the distance */
    name_from_columns(row, line, 103, 158);
    if (!row->name[0]) name_from_start(row, line);
    b->is_comet = true;
    return ES_OK;
}

/* K24AH is 2024 October 17. */
static bool is_packed_date(const char *text) {
    return strchr("IJKL", text[0]) && es_is_digit(text[1]) && es_is_digit(text[2]) &&
           es_packed_digit(text[3]) >= 1 && es_packed_digit(text[3]) <= 12 && es_packed_digit(text[4]) >= 1 &&
           es_packed_digit(text[4]) <= 31;
}

static es_status read_asteroid(const char *line, es_orbit_row *row, es_error *error) {
    es_minor_body *b = &row->body;
    double anomaly_deg, axis_au;
    const field fields[] = {{"the magnitude", 9, 13, &b->magnitude, true},
                            {"the slope", 15, 19, &b->slope, true},
                            {"the mean anomaly", 27, 35, &anomaly_deg, false},
                            {"the argument of perihelion", 38, 46, &b->perihelion_argument_deg, false},
                            {"the node", 49, 57, &b->node_deg, false},
                            {"the inclination", 60, 68, &b->inclination_deg, false},
                            {"the eccentricity", 71, 79, &b->eccentricity, false},
                            {"the semi-major axis", 93, 103, &axis_au, false}};
    ES_TRY(read_fields(line, fields, ES_COUNT(fields), error));
    const char *epoch = line + 20;
    const int year =
        100 * es_packed_digit(epoch[0]) + 10 * es_packed_digit(epoch[1]) + es_packed_digit(epoch[2]);
    ES_TRY(es_orbit_date(year, es_packed_digit(epoch[3]), es_packed_digit(epoch[4]), &b->epoch_jd, error));
    es_orbit_row_perihelion(row, axis_au, anomaly_deg);
    name_from_columns(row, line, 167, 194);
    if (!row->name[0]) name_from_start(row, line);
    b->is_comet = false;
    return ES_OK;
}

/* Where a comet's "2024 09 27.7" begins, or -1. Pasting often takes spaces off the front of its line. */
static int comet_date_at(const char *line) {
    for (int at = 0; at <= COMET_DATE_AT && strlen(line + at) > 12; at++)
        if (strspn(line + at, DIGITS) == 4 && line[at + 4] == ' ' && es_is_digit(line[at + 6]) &&
            line[at + 7] == ' ' && line[at + 10] == '.')
            return at;
    return -1;
}

static bool is_asteroid_line(const char *line) {
    return strlen(line) > 25 && line[19] == ' ' && is_packed_date(line + 20);
}

/* A title has few decimal points. */
bool es_mpc_looks_like_orbit(const char *line) {
    int points = 0;
    for (const char *at = line; *at; at++) points += es_is_digit(at[0]) && at[1] == '.' && es_is_digit(at[2]);
    return points >= 5 || comet_date_at(line) >= 0 || is_asteroid_line(line);
}

static es_status read_line(const char *line, es_orbit_row *row, es_error *error) {
    char aligned[LINE_TEXT];
    if (is_asteroid_line(line)) return read_asteroid(line, row, error);
    if (comet_date_at(line) < 0)
        return es_fail(error, ES_BAD_INPUT,
                       "it is not laid out as a line of the Minor Planet Center's CometEls.txt or "
                       "MPCORB.DAT, and no CSV header with e, i, om and w comes before it");
    es_format(aligned, sizeof aligned, "%*s%.200s", COMET_DATE_AT - comet_date_at(line), "", line);
    return read_comet(aligned, row, error);
}

es_status es_mpc_read(const char *line, es_orbit_row *row, es_error *error) {
    const es_status status = read_line(line, row, error);
    if (status != ES_OK) name_damaged(row, line);
    return status;
}
