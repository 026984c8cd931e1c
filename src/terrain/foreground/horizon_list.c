#include "terrain/foreground/horizon_list.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/grow.h"
#include "base/number.h"
#include "base/text/csv.h"
#include "base/text/fold.h"
#include "base/typed.h"

enum { MOST_CELLS = 32, CELL_TEXT = 96 };

typedef struct row {
    int count;
    char cells[MOST_CELLS][CELL_TEXT];
} row;

/* Which cells hold the two angles. With no azimuths, the altitudes are at even steps from north. */
typedef struct columns {
    int azimuth, altitude;
    int count; /* of the header's cells; 0 with none */
    char separator;
    bool padded; /* with runs of tabs */
} columns;

typedef struct reader {
    es_csv *lines;
    es_horizon_list *list;
    columns columns;
    bool from_south;
    long stray_line; /* of words after the first point, which only the file's end may have */
    es_error *error;
} reader;

/* Spaces separate where one stands between two numbers, so "10,5 3,2" has decimal commas. */
static char separator_of(const char *line) {
    const char *strong = strpbrk(line, ";|");
    if (strong) return *strong;
    line += strspn(line, " ");
    if (strchr(line, '\t') && !strstr(line, ",\t")) return '\t';
    for (const char *gap = strchr(line, ' '); gap; gap = strchr(gap + 1, ' ')) {
        const char after = gap[strspn(gap, " ")];
        if (es_is_digit(gap[-1]) && (es_is_digit(after) || after == '-') && !strchr(line, '"')) return ' ';
    }
    return strchr(line, ',') ? ',' : ' ';
}

/* Columns of plain text are padded with spaces or tabs, so a run of those is one separator. */
static void split(const char *line, char separator, row *into) {
    const bool pads = separator == ' ' || separator == '\t';
    const char stops[] = {separator, separator == ' ' ? '\t' : '\0', '\0'};
    into->count = 0;
    for (const char *at = line; into->count < MOST_CELLS; at++) {
        at += strspn(at, pads ? " \t" : " ");
        const char *closing = *at == '"' ? strchr(at + 1, '"') : NULL;
        const int length = closing ? (int)(closing - at - 1) : (int)strcspn(at, stops);
        es_format(into->cells[into->count++], CELL_TEXT, "%.*s", length, at + (closing != NULL));
        at = closing ? closing + strcspn(closing, stops) : at + length;
        if (!*at) break;
    }
    while (into->count > 0 && !into->cells[into->count - 1][0]) into->count--;
}

/* With a decimal point or comma, and perhaps its unit. */
static bool read_angle(const char *cell, double *degrees) {
    char plain[CELL_TEXT];
    if (!es_typed_plain(cell + (*cell == '\''), plain, sizeof plain)) return false;
    char *comma = strchr(plain, ',');
    if (comma) *comma = '.';
    const char *at = plain;
    if (!es_number_scan(&at, degrees)) return false;
    at += strspn(at, " *");
    es_typed_word(&at, "deg|degrees");
    return !*at;
}

static bool read_azimuth(const char *cell, double *degrees) {
    static const char *const points[] = {"n", "nne", "ne", "ene", "e", "ese", "se", "sse",
                                         "s", "ssw", "sw", "wsw", "w", "wnw", "nw", "nnw"};
    const es_key name = es_fold(cell);
    for (int i = 0; i < ES_COUNT(points); i++)
        if (strcmp(name.text, points[i]) == 0) return *degrees = 22.5 * i, true;
    return read_angle(cell, degrees);
}

static bool has_word(const char *text, const char *words) {
    const es_key key = es_fold(text);
    for (const char *at = key.text; *at; at = es_next_word(at))
        if (es_typed_word(&(const char *){at}, words)) return true;
    return false;
}

/* The names are best first. A length, or the Sun's angle, is neither of the two. */
static int column_named(const row *header, const char *const *names, int taken) {
    for (; *names; names++)
        for (int cell = 0; cell < header->count; cell++)
            if (cell != taken && has_word(header->cells[cell], *names) &&
                !has_word(header->cells[cell], "m|km|ft|metres|meters|feet|sun"))
                return cell;
    return -1;
}

static bool read_header(reader *r, row *cells, char separator) {
    static const char *const azimuths[] = {"azimuth|az|azi|azimut|acimut", "bearing|heading|direction|a",
                                           NULL};
    static const char *const altitudes[] = {"altitude|alt|altura|hor|horizon", "angle",
                                            "elevation|elev|el|height|hohe|hoehe|hauteur|h", NULL};
    int kept = 0;
    for (int cell = 0; cell < cells->count; cell++) /* a unit that a space cut off its name */
        if (!strchr("([", cells->cells[cell][0]) || !cells->cells[cell][0])
            memmove(cells->cells[kept++], cells->cells[cell], CELL_TEXT);
    cells->count = kept;
    const int azimuth = column_named(cells, azimuths, -1), altitude = column_named(cells, altitudes, azimuth);
    if (azimuth < 0 || altitude < 0) return false;
    if (!r->list->count)
        r->columns = (columns){azimuth, altitude, cells->count, separator, strstr(r->lines->line, "\t\t")};
    if (!r->list->count) r->from_south |= strcmp(es_fold(cells->cells[altitude]).text, "h hor") == 0;
    return true;
}

static int numbers_in(const row *cells) {
    int count = 0;
    for (int cell = 0; cell < cells->count; cell++) count += read_angle(cells->cells[cell], &(double){0});
    return count;
}

/* A title may happen to name both angles, but then it has more words than a row has cells. */
static es_status choose_columns(reader *r, const row *first) {
    const columns *header = &r->columns;
    if (header->count && (header->count == first->count || first->count > 2 ||
                          (header->azimuth < first->count && header->altitude < first->count)))
        return ES_OK;
    r->columns = first->count == 1 ? (columns){.azimuth = -1} : (columns){.altitude = 1};
    if (numbers_in(first) <= 2) return ES_OK;
    return es_fail(r->error, ES_BAD_INPUT,
                   "line %ld has more than two numbers; put a header above it that names the columns azimuth "
                   "and altitude",
                   r->lines->line_number);
}

static es_status refuse_line(const reader *r, const char *wanted) {
    return es_fail(r->error, ES_BAD_INPUT, "line %ld is \"%.60s\"; expected %s", r->lines->line_number,
                   r->lines->line, wanted);
}

static es_status add_point(reader *r, const row *cells) {
    es_horizon_list *list = r->list;
    if (!list->count) ES_TRY(choose_columns(r, cells));
    const columns at = r->columns;
    es_horizon_point point = {0};
    if (r->stray_line)
        return es_fail(r->error, ES_BAD_INPUT, "line %ld has no azimuth and altitude; start a remark with #",
                       r->stray_line);
    const bool has_gap =
        at.count > 2 && cells->count < at.count && !at.padded && strstr(r->lines->line, "\t\t");
    if (has_gap || at.azimuth >= cells->count || at.altitude >= cells->count ||
        (!at.count && numbers_in(cells) > at.altitude + 1) ||
        !read_angle(cells->cells[at.altitude], &point.altitude) ||
        (at.azimuth >= 0 && !read_azimuth(cells->cells[at.azimuth], &point.azimuth)))
        return refuse_line(r, at.azimuth < 0 ? "one altitude, as in the lines before"
                                             : "an azimuth and an altitude in degrees");
    if (fabs(point.altitude) > 90 || fabs(point.azimuth) > 361)
        return refuse_line(r, "an azimuth up to 360 and an altitude up to 90; if the altitude comes first, "
                              "say so in a header");
    if (list->count == ES_MOST_HORIZON_POINTS)
        return es_fail(r->error, ES_BAD_INPUT, "it has over %d points", ES_MOST_HORIZON_POINTS);
    es_horizon_point *each = es_grow(list->each, &list->capacity, list->count + 1, sizeof *each);
    if (!each) return es_out_of_memory(r->error);
    list->each = each;
    each[list->count++] = point;
    return ES_OK;
}

static bool is_angle_at(const row *cells, int cell) {
    double value = 0;
    return cell < cells->count && read_azimuth(cells->cells[cell], &value) && fabs(value) <= 361;
}

/* One angle where it belongs makes a point, however wrong the rest of it is. Only a word before the second
 * makes a title, as in "Latitude: 45". */
static bool is_point(const reader *r, const row *cells) {
    const columns at = r->columns;
    if (!cells->count) return false;
    if (is_angle_at(cells, 0) || numbers_in(cells) == cells->count) return true;
    if (at.count) return is_angle_at(cells, at.azimuth) || is_angle_at(cells, at.altitude);
    return cells->count == 2 && is_angle_at(cells, 1) && es_fold(cells->cells[0]).length < 4;
}

static es_status read_line(reader *r) {
    char *line = r->lines->line, *slashes = strstr(line, "//");
    const char of_header = r->columns.separator;
    row cells;
    if (slashes) *slashes = '\0';
    if (line[0] == ';' && of_header != ';') return ES_OK; /* a remark, as .ini files have them */
    line[strcspn(line, "#")] = '\0';
    const bool follows_header = of_header && of_header != ' ' && strchr(line, of_header);
    const char separator = (char)(follows_header ? of_header : separator_of(line));
    split(line, separator, &cells);
    if (is_point(r, &cells)) return add_point(r, &cells);
    if (cells.count && !read_header(r, &cells, separator) && r->list->count && !r->stray_line)
        r->stray_line = r->lines->line_number;
    return ES_OK;
}

static bool says(es_bytes file, const char *words) {
    return memmem(file.data, file.size, words, strlen(words)) != NULL;
}

static es_status settle_azimuths(const reader *r, es_bytes file) {
    es_horizon_list *list = r->list;
    double least = 0, most = 0;
    if (list->count < (r->columns.azimuth < 0 ? 4 : 2))
        return es_fail(
            r->error, ES_BAD_INPUT,
            "it has too few points; give lines of azimuth and altitude in degrees, as \"90 12.5\"");
    for (int i = 0; i < list->count; i++) {
        double *azimuth = &list->each[i].azimuth;
        if (r->columns.azimuth < 0) *azimuth = 360.0 * i / list->count;
        least = fmin(least, *azimuth), most = fmax(most, *azimuth);
        *azimuth += r->from_south ? 180 : 0;
        *azimuth += *azimuth < 0 ? 360 : *azimuth > 360 ? -360 : 0;
    }
    if (least < -45 && !r->from_south && !says(file, "azimuth from north"))
        return es_fail(
            r->error, ES_BAD_INPUT,
            "its azimuths go down to %g, and solar programs count such from the south; add the line "
            "\"# azimuth from south\" or \"# azimuth from north\"",
            least);
    if (most - least > 90) return ES_OK;
    return es_fail(
        r->error, ES_BAD_INPUT,
        "its azimuths reach only %g; give degrees, azimuth first, and some points all the way round", most);
}

static es_status check_kind(es_bytes file, es_error *error) {
    if (file.size > ES_MOST_HORIZON_BYTES)
        return es_fail(error, ES_BAD_INPUT, "it is over %d MB", ES_MOST_HORIZON_BYTES >> 20);
    if (file.size > 4 && (memcmp(file.data, "PK\3\4", 4) == 0 || says(file, "[landscape]")))
        return es_fail(
            error, ES_BAD_INPUT,
            "give the list itself: from a Stellarium landscape the file that polygonal_horizon_list "
            "names, and from a workbook a sheet saved as CSV");
    static const char *const failures[] = {"#N/A", "#VALUE!", "#REF!", "#DIV/0!", "#NAME?", "#NUM!"};
    for (int i = 0; i < ES_COUNT(failures); i++) /* they would pass for remarks */
        if (says(file, failures[i]))
            return es_fail(error, ES_BAD_INPUT, "a cell holds the spreadsheet's error %s", failures[i]);
    if (file.size > 0 && (file.data[0] == '{' || says(file, "[[")))
        return es_fail(error, ES_BAD_INPUT, "it is JSON; export the horizon as CSV");
    return ES_OK;
}

es_status es_horizon_list_read(es_bytes file, es_horizon_list *list, es_error *error) {
    reader r = {.list = list, .from_south = says(file, "azimuth from south"), .error = error};
    es_bytes left = file;
    ES_TRY(check_kind(file, error));
    ES_TRY(es_csv_open(es_stream_of(&left), &r.lines, error));
    es_status status = ES_OK;
    for (bool read = true; read && status == ES_OK;) {
        status = es_csv_next_line(r.lines, &read, error);
        if (status == ES_OK && read) status = read_line(&r);
    }
    es_csv_close(r.lines);
    ES_TRY(status);
    return settle_azimuths(&r, file);
}
