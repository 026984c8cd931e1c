/* A file of element sets into the world's fleet. Its format is recognised from its content. */
#include <string.h>

#include "astro/satellites/formats.h"
#include "astro/world.h"
#include "base/grow.h"
#include "base/number.h"
#include "earthshine/files.h"
#include "time/scales.h"

enum { MOST_REPORTS = 20, FAULT_TEXT = 400, MOST_SETS = 200000, MOST_MEGABYTES = 256 };

struct es_set_list {
    const char *name; /* of the file, without its folder */
    es_satellite_row *rows;
    int count, capacity, good, bad;
    char faults[MOST_REPORTS][FAULT_TEXT]; /* each starts with the file and the line */
};

void es_given_name(es_given_set *set, const char *name) {
    char *kept = set->row.name;
    name += strspn(name, " \t\"");
    size_t length = strnlen(name, ES_NAME_TEXT - 1);
    while (length && (name[length] & 0xc0) == 0x80) length--; /* not within a character */
    for (size_t i = 0; i < length; i++) kept[i] = (char)((unsigned char)name[i] < ' ' ? ' ' : name[i]);
    while (length && strchr(" \"", kept[length - 1])) length--;
    kept[length] = '\0';
}

static es_status check_range(const char *what, double value, double low, double high, es_error *error) {
    if (value >= low && value <= high) return ES_OK;
    return es_fail(error, ES_BAD_INPUT, "%s, %.10g, is outside %.10g to %.10g", what, value, low, high);
}

/* An orbit of 100 days reaches past the Earth's hold, and one of 18 a day lies within the Earth. */
static es_status convert(const es_given_set *set, es_satellite_row *row, es_error *error) {
    const int day_of_1950 = 2433282, day_of_1957 = 2435840, day_of_2200 = 2524594;
    const es_mean_orbit *given = &set->orbit;
    ES_TRY(check_range("the mean motion", given->motion, 0.01, 18, error));
    ES_TRY(check_range("the eccentricity", given->eccentricity, 0, 0.999, error));
    ES_TRY(check_range("the inclination", given->inclination, 0, 180, error));
    ES_TRY(check_range("the node", given->node, -360, 360, error));
    ES_TRY(check_range("the argument of perigee", given->perigee, -360, 360, error));
    ES_TRY(check_range("the mean anomaly", given->anomaly, -360, 360, error));
    ES_TRY(check_range("the drag", set->drag, -100, 100, error));
    if (set->day < day_of_1957 || set->day >= day_of_2200)
        return es_fail(error, ES_BAD_INPUT, "the epoch is outside the years 1957 to 2199");
    row->epoch = es_instant_of_civil((es_civil){set->day, set->second});
    row->elements = (es_sgp4_elements){set->day - day_of_1950 + set->second / ES_DAY_S,
                                       {given->motion * ES_TAU / (24 * 60), given->eccentricity,
                                        given->inclination * ES_DEGREE, given->node * ES_DEGREE,
                                        given->perigee * ES_DEGREE, given->anomaly * ES_DEGREE},
                                       set->drag};
    es_sgp4 model;
    es_sgp4_begin(&model, &row->elements);
    return model.epoch.motion > 0 ? ES_OK
                                  : es_fail(error, ES_BAD_INPUT, "its perigee is deep within the Earth");
}

es_status es_set_list_add(es_set_list *list, const es_given_set *set, const char *fault, es_error *error) {
    if (list->count == MOST_SETS)
        return es_fail(error, ES_BAD_INPUT, "it has over %d element sets", MOST_SETS);
    es_satellite_row *rows = es_grow(list->rows, &list->capacity, list->count + 1, sizeof *rows);
    if (!rows) return es_out_of_memory(error);
    list->rows = rows;
    es_satellite_row *row = &rows[list->count++];
    es_error own;
    *row = set->row;
    if (!fault && convert(set, row, &own) != ES_OK) fault = own.message;
    list->good += !fault;
    if (!fault) return ES_OK;
    row->fault = list->bad < MOST_REPORTS ? list->faults[list->bad] : list->name;
    if (list->bad < MOST_REPORTS && !strncmp(fault, "line ", strlen("line ")))
        es_format(list->faults[list->bad], FAULT_TEXT, "%.60s, %s", list->name, fault);
    else if (list->bad < MOST_REPORTS)
        es_format(list->faults[list->bad], FAULT_TEXT, "%.60s, line %ld: %s", list->name, set->line, fault);
    list->bad++;
    return ES_OK;
}

/* Passes any titles. The last of them names the first satellite of a TLE file. */
static es_status read_lines(es_csv *lines, es_set_list *list, es_error *error) {
    char before[2 * ES_NAME_TEXT] = "";
    for (int titles = 0; titles <= ES_CSV_TITLE_LINES; titles++) {
        bool read, is_header;
        ES_TRY(es_csv_next_line(lines, &read, error));
        if (!read) break;
        if (es_is_tle_line(lines->line)) return es_tle_read(lines, before, list, error);
        ES_TRY(es_omm_read_header(lines, &is_header, error));
        if (is_header) return es_omm_read_csv(lines, list, error);
        es_format(before, sizeof before, "%s", lines->line);
    }
    return ES_OK;
}

static es_status read_text(const char *text, es_bytes file, es_set_list *list, es_error *error) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    if (strlen(text) < file.size)
        return es_fail(error, ES_BAD_INPUT, "it is not UTF-8 text; unpack it, or save it as UTF-8");
    if (!strncmp(text, byte_order_mark, strlen(byte_order_mark))) text += strlen(byte_order_mark);
    const char first = text[strspn(text, " \t\r\n")];
    if (first == '[' || first == '{') return es_omm_read_json(text, list, error);
    if (first == '<') return es_omm_read_xml(text, list, error);
    es_csv *lines = NULL;
    ES_TRY(es_csv_open(es_stream_of(&file), &lines, error));
    const es_status status = read_lines(lines, list, error);
    es_csv_close(lines);
    return status;
}

static es_status read_file(es_bytes file, es_set_list *list, es_error *error) {
    if (file.size > (size_t)MOST_MEGABYTES << 20)
        return es_fail(error, ES_BAD_INPUT, "it is over %d MB", MOST_MEGABYTES);
    char *text = calloc(file.size + 1, 1);
    if (!text) return es_out_of_memory(error);
    if (file.size) memcpy(text, file.data, file.size);
    const es_status status = read_text(text, file, list, error);
    free(text);
    if (status != ES_OK || list->good) return status;
    if (list->bad)
        return es_fail(error, ES_BAD_INPUT, "none of its element sets can be used; %s", list->faults[0]);
    return es_fail(error, ES_BAD_INPUT,
                   "it holds no element set; give two-line elements, or OMM as CSV, JSON or XML");
}

es_status es_fleet_read(const es_world *world, const char *name, es_bytes file, es_error *error) {
    es_set_list list = {.name = name};
    es_status status = read_file(file, &list, error);
    if (status == ES_OK) status = es_fleet_add(world, list.rows, list.count, error);
    free(list.rows);
    ES_TRY(status);
    for (int i = 0; i < list.bad && i < MOST_REPORTS; i++) es_world_warn(world, "skipped %s", list.faults[i]);
    if (list.bad > MOST_REPORTS)
        es_world_warn(world, "skipped %d more element sets of %.60s", list.bad - MOST_REPORTS, list.name);
    return ES_OK;
}

es_status es_world_read_satellites(es_world *world, const char *name, es_bytes file, es_error *error) {
    const char *slash = name ? strrchr(name, '/') : NULL;
    ES_TRY(es_fleet_read(world, slash ? slash + 1 : name ? name : "unnamed", file, error));
    es_world_record_file(world, ES_FILE_SATELLITES, name, es_digest_of(file));
    es_world_fleet(world)->owes_warning = true;
    return ES_OK;
}
