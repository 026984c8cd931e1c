#include "camera/cube.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/number.h"
#include "base/random.h"
#include "base/vector.h"

enum { LINE_TEXT = 256, SIDE_FOR_LINE_TABLES = 65 };

typedef struct reader {
    const char *name;
    es_error *error;
    int line_number;
    int size, dimensions; /* 0 until the size is given */
    int rows, rows_wanted;
    es_cube *table; /* with `rows_wanted` rows */
    es_rgb domain_min, domain_max;
} reader;

static es_status refuse(const reader *file, const char *line, const char *wanted) {
    return es_fail(file->error, ES_BAD_INPUT, "curve: %s line %d is \"%.60s\"; expected %s", file->name,
                   file->line_number, line, wanted);
}

/* Commas are decimal where spaces or semicolons alone make the count right; otherwise they separate. */
static bool read_numbers(const char *text, double *numbers, int count) {
    for (int attempt = 0; attempt < 2; attempt++) {
        char plain[LINE_TEXT];
        es_format(plain, sizeof plain, "%s", text);
        for (char *at = plain; *at; at++)
            if (*at == ',' || *at == ';' || *at == '\t') *at = *at == ',' && attempt == 0 ? '.' : ' ';
        const char *cursor = plain;
        int found = 0;
        while (found < count && es_number_scan(&cursor, &numbers[found]) && (*cursor == ' ' || !*cursor))
            found++;
        if (found == count && !cursor[strspn(cursor, " ")]) return true;
        if (!strchr(text, ',')) break;
    }
    return false;
}

static es_cube *allocate(int rows) {
    return calloc(1, sizeof(es_cube) + 3 * sizeof(float) * rows);
}

static es_status read_size(reader *file, const char *line, const char *value, int dimensions) {
    double size = 0;
    if (file->table) return refuse(file, line, "one table in the file, either 1D or 3D");
    const int largest = dimensions == 3 ? ES_CUBE_LARGEST_SIDE : ES_CUBE_LONGEST_LINE_TABLE;
    char wanted[64];
    es_format(wanted, sizeof wanted, "a whole size from 2 to %d", largest);
    if (!read_numbers(value, &size, 1) || size != floor(size) || size < 2 || size > largest)
        return refuse(file, line, wanted);
    file->size = (int)size;
    file->dimensions = dimensions;
    file->rows_wanted = (int)pow(size, dimensions);
    file->table = allocate(file->rows_wanted);
    return file->table ? ES_OK : es_out_of_memory(file->error);
}

static bool is_keyword(const char *line, size_t length, const char *keyword) {
    return length == strlen(keyword) && strncasecmp(line, keyword, length) == 0;
}

/* A title, a flag of some program's own, or any other words before the rows say nothing that is needed. */
static es_status read_keyword(reader *file, const char *line) {
    const size_t length = strcspn(line, " \t;,");
    const char *value = line + length + (line[length] != '\0');
    double numbers[3];
    if (is_keyword(line, length, "LUT_3D_SIZE")) return read_size(file, line, value, 3);
    if (is_keyword(line, length, "LUT_1D_SIZE")) return read_size(file, line, value, 1);
    const bool least = is_keyword(line, length, "DOMAIN_MIN");
    if (least || is_keyword(line, length, "DOMAIN_MAX")) {
        if (!read_numbers(value, numbers, 3)) return refuse(file, line, "three numbers");
        *(least ? &file->domain_min : &file->domain_max) = (es_rgb){numbers[0], numbers[1], numbers[2]};
    } else if (is_keyword(line, length, "LUT_3D_INPUT_RANGE") ||
               is_keyword(line, length, "LUT_1D_INPUT_RANGE")) {
        if (!read_numbers(value, numbers, 2)) return refuse(file, line, "two numbers");
        file->domain_min = es_grey(numbers[0]);
        file->domain_max = es_grey(numbers[1]);
    } else if (file->rows > 0) {
        return refuse(file, line, "three finite numbers: red, green and blue");
    }
    return ES_OK;
}

static es_status read_line(reader *file, const char *line) {
    if (!*line) return ES_OK;
    double rgb[3];
    const bool is_row = read_numbers(line, rgb, 3);
    if (!is_row && (!file->table || isalpha((unsigned char)*line) || *line == '"'))
        return read_keyword(file, line);
    if (!file->table)
        return refuse(file, line, "LUT_3D_SIZE or LUT_1D_SIZE before the rows of a .cube table");
    if (!is_row) return refuse(file, line, "three finite numbers: red, green and blue");
    if (file->rows == file->rows_wanted) return refuse(file, line, "no more rows than the size gives");
    for (int channel = 0; channel < 3; channel++)
        file->table->values[3 * file->rows + channel] = (float)es_clamp(rgb[channel], -1e4, 1e4);
    file->rows++;
    return ES_OK;
}

static es_status read_lines(reader *file, const char *at, const char *end) {
    if (end - at >= 3 && memcmp(at, "\xef\xbb\xbf", 3) == 0) at += 3;
    if (memchr(at, 0, end - at))
        return es_fail(file->error, ES_BAD_INPUT, "curve: %s is not a text file in UTF-8 or ASCII",
                       file->name);
    while (at < end) {
        const char *stop = at;
        while (stop < end && *stop != '\n' && *stop != '\r') stop++;
        while (at < stop && (*at == ' ' || *at == '\t' || *at == ';' || *at == ',')) at++;
        char line[LINE_TEXT];
        es_format(line, sizeof line, "%.*s", (int)(stop - at), at);
        line[strcspn(line, "#")] = '\0';
        file->line_number++;
        ES_TRY(read_line(file, line));
        at = stop + (stop < end) + (end - stop >= 2 && stop[0] == '\r' && stop[1] == '\n');
    }
    if (!file->table)
        return es_fail(file->error, ES_BAD_INPUT,
                       "curve: %s has no LUT_3D_SIZE or LUT_1D_SIZE line, so it is not a .cube table",
                       file->name);
    if (file->rows < file->rows_wanted)
        return es_fail(file->error, ES_BAD_INPUT, "curve: %s ends after %d rows, and its size needs %d",
                       file->name, file->rows, file->rows_wanted);
    const es_rgb span = es_rgb_add(file->domain_max, es_rgb_scale(file->domain_min, -1));
    if (fmin(fmin(span.r, span.g), span.b) >= 1e-6) return ES_OK;
    return es_fail(file->error, ES_BAD_INPUT, "curve: in %s, DOMAIN_MAX must be above DOMAIN_MIN",
                   file->name);
}

static es_cube *cube_of_line_table(const es_cube *line, int size) {
    const int side = size <= ES_CUBE_LARGEST_SIDE ? size : SIDE_FOR_LINE_TABLES;
    es_cube *cube = allocate(side * side * side);
    if (!cube) return NULL;
    cube->side = side;
    for (int row = 0; row < side * side * side; row++)
        for (int channel = 0, rest = row; channel < 3; channel++, rest /= side) {
            const double place = (double)(rest % side) * (size - 1) / (side - 1);
            const int below = (int)fmin(place, size - 2);
            const float *values = &line->values[3 * below + channel];
            cube->values[3 * row + channel] = (float)es_mix(values[0], values[3], place - below);
        }
    return cube;
}

es_status es_cube_parse(const char *name, const char *text, size_t size, es_cube **cube, es_error *error) {
    *cube = NULL;
    if (size > ES_CUBE_MOST_BYTES)
        return es_fail(error, ES_BAD_INPUT, "curve: %s is over the limit of %d MB", name,
                       ES_CUBE_MOST_BYTES >> 20);
    reader file = {.name = name, .error = error, .domain_max = es_grey(1)};
    const es_status status = read_lines(&file, text, text + size);
    es_cube *parsed = file.table;
    if (status == ES_OK) parsed->side = file.size;
    if (status != ES_OK || file.dimensions == 1) {
        parsed = status == ES_OK ? cube_of_line_table(file.table, file.size) : NULL;
        free(file.table);
    }
    if (!parsed) return status == ES_OK ? es_out_of_memory(error) : status;
    parsed->domain_min = file.domain_min;
    parsed->domain_max = file.domain_max;
    for (int index = 0; index < 3 * parsed->side * parsed->side * parsed->side; index++)
        parsed->hash = es_hash(parsed->hash, (uint64_t)(int64_t)(parsed->values[index] * 0x1p24));
    *cube = parsed;
    return ES_OK;
}
