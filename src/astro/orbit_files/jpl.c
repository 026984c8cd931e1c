/* JPL's small-body database as CSV, with its own column names or the usual others. */
#include <string.h>
#include <strings.h>

#include "astro/orbit_files/formats.h"
#include "base/field.h"
#include "base/number.h"
#include "base/text/fold.h"
#include "base/typed.h"
#include "time/calendar.h"

enum {
    NAME,
    DESIGNATION,
    PREFIX,
    TP,
    TP_CALENDAR,
    EPOCH,
    E,
    Q,
    OTHER_Q,
    A,
    I,
    NODE,
    ARGUMENT,
    ANOMALY,
    H,
    G,
    M1,
    K1,
    DIAMETER,
    ALBEDO,
    COLUMNS
};

/* The first of each is JPL's, for messages. */
static const char *const columns[COLUMNS] = {[NAME] = "full name|object fullname|fullname|name|object",
                                             [DESIGNATION] = "pdes|designation",
                                             [PREFIX] = "prefix",
                                             [TP] = "tp|tp tdb|tp jd",
                                             [TP_CALENDAR] = "tp cal",
                                             [EPOCH] = "epoch|epoch tdb|epoch jd|epoch mjd|epoch cal",
                                             [E] = "e|ec|eccentricity",
                                             [Q] = "qr|perihelion distance",
                                             [OTHER_Q] = "aphelion distance",
                                             [A] = "a|a au|semi major axis|semimajor axis",
                                             [I] = "i|in|i deg|inc|incl|inclination",
                                             [NODE] = "om|node|node deg|om deg|ascending node",
                                             [ARGUMENT] = "w|peri|peri deg|w deg|argument of perihelion",
                                             [ANOMALY] = "ma|m|m deg|ma deg|mean anomaly",
                                             [H] = "h|h mag",
                                             [G] = "g",
                                             [M1] = "m 1|m 1 mag",
                                             [K1] = "k 1",
                                             [DIAMETER] = "diameter|diameter km",
                                             [ALBEDO] = "albedo"};

/* Only their case tells q from Q, and an editor may have changed that, so a row's smaller one is taken. */
static void find_distances(es_csv *csv, es_jpl_header *header) {
    for (int cell = 0; cell < csv->cell_count; cell++) {
        const es_key name = es_fold(csv->cells[cell]);
        if (!strcmp(name.text, "q") || !strcmp(name.text, "q au"))
            csv->cell_of[es_csv_has(csv, Q) ? OTHER_Q : Q] = cell;
    }
    const char *q = es_csv_cell(csv, Q);
    header->q_is_aphelion =
        !es_csv_has(csv, OTHER_Q) && q[0] == 'Q' && !es_is_letter(q[1]) && *es_csv_cell(csv, E) == 'e';
}

es_status es_jpl_read_header(es_csv *csv, es_jpl_header *header, es_error *error) {
    ES_TRY(es_csv_read_header(csv, columns, COLUMNS, error));
    header->found =
        es_csv_has(csv, E) + es_csv_has(csv, I) + es_csv_has(csv, NODE) + es_csv_has(csv, ARGUMENT) >= 3;
    find_distances(csv, header);
    return ES_OK;
}

void es_jpl_name(const es_csv *csv, es_orbit_row *row) {
    const char *name = es_csv_cell(csv, NAME), *designation = es_csv_cell(csv, DESIGNATION),
               *prefix = es_csv_cell(csv, PREFIX);
    char text[4 * ES_NAME_TEXT];
    const bool is_whole = !*designation || strstr(name, designation);
    if (!csv->cell_count) /* its quotation mark is never closed */
        es_format(text, sizeof text, "%.*s", (int)strcspn(csv->line + 1, (char[2]){csv->delimiter}),
                  csv->line + 1);
    else if (es_is_comet_name(designation) && !is_whole)
        es_format(text, sizeof text, *name ? "%s/%s" : "%s", designation, name);
    else if (*prefix && !is_whole)
        es_format(text, sizeof text, *name ? "%s/%s (%s)" : "%s/%s", prefix, designation, name);
    else if (!is_whole)
        es_format(text, sizeof text, *name ? "%s %s" : "%s", designation, name);
    es_orbit_row_name(row, is_whole && csv->cell_count ? name : text);
}

/* A number, or the start of a month's English name. */
static bool scan_month(const char **cursor, int *month) {
    if (es_typed_digits(cursor, month)) return true;
    for (*month = 1; *month <= 12; ++*month)
        if (!strncasecmp(*cursor, es_month_name(*month), 3)) return *cursor += 3, true;
    return false;
}

/* "2000-07-13.2" or "2000-Jul-13.2". */
static bool scan_date(const char *text, int *year, int *month, double *day) {
    char rest[ES_NUMBER_TEXT];
    const bool is_negative = *text == '-';
    text += is_negative;
    if (es_typed_digits(&text, year) < 3 || (*text != '-' && *text != '/')) return false;
    text++;
    if (!scan_month(&text, month) || (*text != '-' && *text != '/')) return false;
    *year *= is_negative ? -1 : 1;
    es_format(rest, sizeof rest, "%s", text + 1);
    if (strchr(rest, ',')) *strchr(rest, ',') = '.';
    return es_number_parse(rest, day);
}

/* JPL gives Julian dates, modified ones, and calendar dates with or without dashes. */
static es_status read_date(const es_csv *csv, int column, const char *name, double *jd, es_error *error) {
    int year, month;
    double day;
    if (scan_date(es_csv_cell(csv, column), &year, &month, &day))
        return es_orbit_date(year, month, day, jd, error);
    if (es_csv_number(csv, column, name, jd, NULL) != ES_OK)
        return es_fail(error, ES_BAD_INPUT,
                       "%s: \"%.40s\" is neither a Julian date nor a date such as 2024-09-27.74", name,
                       es_csv_cell(csv, column));
    if (*jd >= 1e7)
        return es_orbit_date(floor(*jd / 1e4), fmod(floor(*jd / 100), 100), fmod(*jd, 100), jd, error);
    if (fabs(*jd) < 1e5) *jd += 2400000.5;
    return ES_OK;
}

static es_status read_cells(const es_csv *csv, double values[COLUMNS], es_error *error) {
    for (int column = TP; column < COLUMNS; column++) {
        char name[ES_FIELD_TEXT];
        values[column] = NAN;
        if (!*es_csv_cell(csv, column)) continue;
        es_field_choice(&(es_field){.choices = column == Q || column == OTHER_Q ? "q" : columns[column]}, 0,
                        name);
        ES_TRY((column <= EPOCH ? read_date : es_csv_number)(csv, column, name, &values[column], error));
    }
    return ES_OK;
}

/* NAN leaves it to the semi-major axis. An open orbit's aphelion is left empty or negative. */
static double perihelion_au(const es_jpl_header *header, const double v[COLUMNS]) {
    if (header->q_is_aphelion) return isnan(v[A]) ? v[Q] * (1 - v[E]) / (1 + v[E]) : NAN;
    const double least = v[Q] < 0 || v[OTHER_Q] < 0 ? fmax(v[Q], v[OTHER_Q]) : fmin(v[Q], v[OTHER_Q]);
    const bool is_aphelion = v[E] < 1 && least > v[A] * (1 + v[E] / 2); /* the other cell is empty */
    return is_aphelion ? NAN : least;
}

es_status es_jpl_read(const es_csv *csv, const es_jpl_header *header, es_orbit_row *row, es_error *error) {
    double v[COLUMNS];
    ES_TRY(read_cells(csv, v, error));
    v[Q] = perihelion_au(header, v);
    /* A calendar date is rounded more coarsely than a mean anomaly, unless the orbit is very long. */
    const bool has_anomaly = !isnan(v[ANOMALY] + v[EPOCH]);
    if (isnan(v[TP]) && !(has_anomaly && v[E] < 0.9)) v[TP] = v[TP_CALENDAR];
    if (isnan(v[E] + v[I] + v[NODE] + v[ARGUMENT]) || (isnan(v[Q]) && isnan(v[A])) ||
        (isnan(v[TP]) && !has_anomaly))
        return es_fail(
            error, ES_BAD_INPUT,
            "an orbit needs e, i, om and w, then q or a, and then tp, tp_cal or both ma and epoch");
    es_minor_body *b = &row->body;
    b->is_comet |= !isnan(v[M1]);
    b->perihelion_jd = v[TP], b->perihelion_au = v[Q], b->eccentricity = v[E], b->epoch_jd = v[EPOCH];
    b->inclination_deg = v[I], b->node_deg = v[NODE], b->perihelion_argument_deg = v[ARGUMENT];
    b->magnitude = v[b->is_comet ? M1 : H], b->slope = v[b->is_comet ? K1 : G];
    b->diameter_km = fmax(v[DIAMETER], 0), b->albedo = fmax(v[ALBEDO], 0);
    es_orbit_row_perihelion(row, v[A], v[ANOMALY]);
    return ES_OK;
}
