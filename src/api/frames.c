/* A table of frames: a column for each field, or for each part of an attitude. */
#include "earthshine/cameras.h"

#include <stdlib.h>

#include "base/number.h"
#include "base/text/csv.h"
#include "settings/fields.h"

enum { RA, DEC, ROLL, QW, QX, QY, QZ, TIME, PARTS = TIME };

/* Those after the time are here only so that their delimiter is found. */
static const char *const COLUMNS[] = {"ra|ra deg", "dec|dec deg", "roll|roll deg", "qw|q w",   "qx|q x",
                                      "qy|q y",    "qz|q z",      "time|utc",      "attitude", "aim",
                                      "site",      "heading",     "shutter",       "iso",      "focal",
                                      "slew",      "gain",        "fstop"};

struct es_frames {
    es_csv *csv;
    const es_field *fields[ES_CSV_CELLS]; /* by cell; NULL for a part of the attitude */
    int first_part, part_count;
    es_setting settings[ES_CSV_CELLS + 1];
    char attitude[4 * ES_NUMBER_TEXT];
};

static es_status choose_parts(es_frames *frames, es_error *error) {
    int angles = 0, parts = 0;
    for (int part = 0; part < PARTS; part++) *(part < QW ? &angles : &parts) += es_csv_has(frames->csv, part);
    const bool pointed = es_csv_has(frames->csv, RA) && es_csv_has(frames->csv, DEC);
    const bool only_roll = angles == 1 && es_csv_has(frames->csv, ROLL);
    if (parts ? parts != 4 || angles : angles && !pointed && !only_roll)
        return es_fail(error, ES_BAD_INPUT,
                       "an attitude is ra and dec, with roll if you wish, or else qw, qx, qy and qz");
    frames->first_part = parts ? QW : RA;
    frames->part_count = parts ? parts : pointed ? angles : 0;
    return ES_OK;
}

static es_status read_header(es_frames *frames, es_error *error) {
    es_csv *csv = frames->csv;
    bool read = false;
    ES_TRY(es_csv_next_line(csv, &read, error));
    if (!read) return es_fail(error, ES_BAD_INPUT, "the file is empty");
    ES_TRY(es_csv_read_header(csv, COLUMNS, ES_COUNT(COLUMNS), error));
    ES_TRY(choose_parts(frames, error));
    for (int cell = 0; cell < csv->header_cells; cell++) {
        bool is_part = false;
        for (int part = 0; part < frames->part_count; part++)
            is_part |= csv->cell_of[frames->first_part + part] == cell;
        if (is_part || !*csv->cells[cell]) continue;
        frames->fields[cell] = cell == csv->cell_of[TIME]   ? &es_fields[ES_KEY_TIME]
                               : cell == csv->cell_of[ROLL] ? &es_fields[ES_KEY_ROLL]
                                                            : es_field_named(csv->cells[cell]);
        if (!frames->fields[cell])
            return es_blame("the header", es_field_unknown(csv->cells[cell], error), error);
    }
    return ES_OK;
}

es_status es_frames_open(es_stream file, es_frames **frames, es_error *error) {
    es_frames *opened = calloc(1, sizeof *opened);
    es_status status = opened ? es_csv_open(file, &opened->csv, error) : es_out_of_memory(error);
    if (status == ES_OK) status = read_header(opened, error);
    if (status != ES_OK) es_frames_close(opened);
    *frames = status == ES_OK ? opened : NULL;
    return status;
}

static es_status read_attitude(es_frames *frames, es_error *error) {
    frames->attitude[0] = '\0';
    for (int part = frames->first_part; part < frames->first_part + frames->part_count; part++) {
        char name[8], text[ES_NUMBER_TEXT];
        double value = NAN;
        es_format(name, sizeof name, "%.*s", (int)strcspn(COLUMNS[part], "|"), COLUMNS[part]);
        ES_TRY(es_csv_number(frames->csv, part, name, &value, error));
        if (isnan(value)) return es_fail(error, ES_BAD_INPUT, "%s is empty", name);
        es_append(frames->attitude, sizeof frames->attitude, ",", "%s", es_number_text(value, text));
    }
    return ES_OK;
}

es_status es_frames_next(es_frames *frames, const es_setting **settings, int *count, long *line,
                         es_error *error) {
    es_csv *csv = frames->csv;
    bool read = false;
    *settings = NULL, *count = 0;
    const es_status status = es_csv_next_row(csv, &read, error);
    *line = csv->row_line;
    if (status != ES_OK || !read) return status;
    ES_TRY(read_attitude(frames, error));
    for (int cell = 0; cell < csv->cell_count; cell++)
        if (frames->fields[cell] && *csv->cells[cell])
            frames->settings[(*count)++] = (es_setting){frames->fields[cell]->key, csv->cells[cell]};
    if (frames->part_count) frames->settings[(*count)++] = (es_setting){"attitude", frames->attitude};
    *settings = frames->settings;
    return ES_OK;
}

void es_frames_close(es_frames *frames) {
    if (frames) es_csv_close(frames->csv);
    free(frames);
}
