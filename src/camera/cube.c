#include "camera/cube.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/number.h"
#include "base/parallel.h"
#include "base/random.h"
#include "base/vector.h"

enum { LINE_TEXT = 256 };

typedef struct range {
    es_rgb low, high;
} range;

typedef struct table {
    int size, rows; /* 0 if the file has no such table */
    range input;
    float *values;
} table;

/* DaVinci Resolve's files may have both tables: the 1D one's rows come first, and it shapes the 3D one's
 * input. */
typedef struct reader {
    const char *name;
    es_error *error;
    int line_number, rows;
    table shaper, cube;
    bool has_domain;
    range domain; /* of whichever table comes first */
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

static es_status read_size(reader *file, const char *line, const char *value, table *sized) {
    double size = 0;
    if (sized->size || file->rows) return refuse(file, line, "each size once, before the rows");
    const bool is_cube = sized == &file->cube;
    const int largest = is_cube ? ES_CUBE_LARGEST_SIDE : ES_CUBE_LONGEST_LINE_TABLE;
    char wanted[64];
    es_format(wanted, sizeof wanted, "a whole size from 2 to %d", largest);
    if (!read_numbers(value, &size, 1) || size != floor(size) || size < 2 || size > largest)
        return refuse(file, line, wanted);
    sized->size = (int)size;
    sized->rows = (int)(is_cube ? size * size * size : size);
    sized->values = calloc(sized->rows, 3 * sizeof(float));
    return sized->values ? ES_OK : es_out_of_memory(file->error);
}

static bool is_keyword(const char *line, size_t length, const char *keyword) {
    return length == strlen(keyword) && strncasecmp(line, keyword, length) == 0;
}

/* A title, a flag of some program's own, or any other words before the rows say nothing that is needed. */
static es_status read_keyword(reader *file, const char *line) {
    const size_t length = strcspn(line, " \t;,");
    const char *value = line + length + (line[length] != '\0');
    double numbers[3];
    if (is_keyword(line, length, "LUT_3D_SIZE")) return read_size(file, line, value, &file->cube);
    if (is_keyword(line, length, "LUT_1D_SIZE")) return read_size(file, line, value, &file->shaper);
    const bool least = is_keyword(line, length, "DOMAIN_MIN"),
               of_cube = is_keyword(line, length, "LUT_3D_INPUT_RANGE");
    if (least || is_keyword(line, length, "DOMAIN_MAX")) {
        if (!read_numbers(value, numbers, 3)) return refuse(file, line, "three numbers");
        *(least ? &file->domain.low : &file->domain.high) = (es_rgb){numbers[0], numbers[1], numbers[2]};
        file->has_domain = true;
    } else if (of_cube || is_keyword(line, length, "LUT_1D_INPUT_RANGE")) {
        if (!read_numbers(value, numbers, 2)) return refuse(file, line, "two numbers");
        (of_cube ? &file->cube : &file->shaper)->input = (range){es_grey(numbers[0]), es_grey(numbers[1])};
    } else if (file->rows > 0) {
        return refuse(file, line, "three finite numbers: red, green and blue");
    }
    return ES_OK;
}

static es_status read_line(reader *file, const char *line) {
    if (!*line) return ES_OK;
    double rgb[3];
    const bool is_row = read_numbers(line, rgb, 3);
    const int wanted = file->shaper.rows + file->cube.rows;
    if (!is_row && (!wanted || isalpha((unsigned char)*line) || *line == '"'))
        return read_keyword(file, line);
    if (!wanted) return refuse(file, line, "LUT_3D_SIZE or LUT_1D_SIZE before the rows of a .cube table");
    if (!is_row) return refuse(file, line, "three finite numbers: red, green and blue");
    if (file->rows == wanted) return refuse(file, line, "no more rows than the size gives");
    const int past = file->rows - file->shaper.rows;
    float *row = past < 0 ? &file->shaper.values[3 * file->rows] : &file->cube.values[3 * past];
    for (int channel = 0; channel < 3; channel++) row[channel] = (float)es_clamp(rgb[channel], -1e4, 1e4);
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
    return ES_OK;
}

static bool is_wide(range input) {
    const es_rgb span = es_rgb_add(input.high, es_rgb_scale(input.low, -1));
    return fmin(fmin(span.r, span.g), span.b) >= 1e-6;
}

static es_status finish(reader *file) {
    const int wanted = file->shaper.rows + file->cube.rows;
    if (!wanted)
        return es_fail(file->error, ES_BAD_INPUT,
                       "curve: %s has no LUT_3D_SIZE or LUT_1D_SIZE line, so it is not a .cube table",
                       file->name);
    if (file->rows < wanted)
        return es_fail(file->error, ES_BAD_INPUT, "curve: %s ends after %d rows, and its size needs %d",
                       file->name, file->rows, wanted);
    if (file->has_domain) (file->shaper.size ? &file->shaper : &file->cube)->input = file->domain;
    if (is_wide(file->shaper.input) && is_wide(file->cube.input)) return ES_OK;
    return es_fail(file->error, ES_BAD_INPUT, "curve: in %s, DOMAIN_MAX must be above DOMAIN_MIN",
                   file->name);
}

static double channel_of(es_rgb colour, int channel) {
    return channel == 0 ? colour.r : channel == 1 ? colour.g : colour.b;
}

/* Returns the entry under an input, and leaves in `*share` how far that lies toward the next. */
static int locate(const table *within, int channel, double input, double *share) {
    const double low = channel_of(within->input.low, channel), high = channel_of(within->input.high, channel);
    const double place = es_clamp((input - low) / (high - low), 0, 1) * (within->size - 1);
    const int below = (int)fmin(place, within->size - 2);
    *share = place - below;
    return below;
}

static double shaped(const table *shaper, int channel, double input) {
    double share = 0;
    const float *values = &shaper->values[3 * locate(shaper, channel, input, &share) + channel];
    return es_mix(values[0], values[3], share);
}

static void look_up(const table *cube, const double input[3], float output[3]) {
    double shares[3], sum[3] = {0};
    int below[3];
    for (int axis = 0; axis < 3; axis++) below[axis] = locate(cube, axis, input[axis], &shares[axis]);
    for (int corner = 0; corner < 8; corner++) {
        double weight = 1;
        int row = 0;
        for (int axis = 2; axis >= 0; axis--) {
            const int next = corner >> axis & 1;
            weight *= next ? shares[axis] : 1 - shares[axis];
            row = row * cube->size + below[axis] + next;
        }
        for (int channel = 0; channel < 3; channel++)
            sum[channel] += weight * cube->values[3 * row + channel];
    }
    for (int channel = 0; channel < 3; channel++) output[channel] = (float)sum[channel];
}

typedef struct baking {
    const reader *file;
    es_cube *cube;
    double shaped[3][ES_CUBE_LARGEST_SIDE];
} baking;

static void bake_plane(void *context, int blue) {
    const baking *work = context;
    const int side = work->cube->side;
    for (int at = 0; at < side * side; at++) {
        const double input[] = {work->shaped[0][at % side], work->shaped[1][at / side],
                                work->shaped[2][blue]};
        float *output = &work->cube->values[3 * (blue * side * side + at)];
        for (int channel = 0; channel < 3; channel++) output[channel] = (float)input[channel];
        if (work->file->cube.size) look_up(&work->file->cube, input, output);
    }
}

static void bake(const reader *file, es_cube *cube) {
    baking work = {.file = file, .cube = cube};
    for (int channel = 0; channel < 3; channel++)
        for (int at = 0; at < cube->side; at++)
            work.shaped[channel][at] =
                shaped(&file->shaper, channel,
                       es_mix(channel_of(cube->domain_min, channel), channel_of(cube->domain_max, channel),
                              at / (cube->side - 1.0)));
    es_parallel_for(cube->side, bake_plane, &work);
}

/* One table that fits is held exactly. Otherwise the largest cube spans the codes from 0 to 1, two 8-bit
 * codes a step. */
static es_cube *cube_of(const reader *file) {
    const table *first = file->shaper.size ? &file->shaper : &file->cube;
    const bool exact = first->rows == file->rows && first->size <= ES_CUBE_LARGEST_SIDE;
    const int side = exact ? first->size : ES_CUBE_LARGEST_SIDE;
    const size_t bytes = 3 * sizeof(float) * side * side * side;
    es_cube *cube = calloc(1, sizeof *cube + bytes);
    if (!cube) return NULL;
    cube->side = side;
    cube->domain_min = exact ? first->input.low : es_grey(0);
    cube->domain_max = exact ? first->input.high : es_grey(1);
    if (file->shaper.size)
        bake(file, cube);
    else
        memcpy(cube->values, file->cube.values, bytes);
    cube->hash = es_hash_bytes(0, cube->values, bytes);
    return cube;
}

es_status es_cube_parse(const char *name, const char *text, size_t size, es_cube **cube, es_error *error) {
    *cube = NULL;
    if (size > ES_CUBE_MOST_BYTES)
        return es_fail(error, ES_BAD_INPUT, "curve: %s is over the limit of %d MB", name,
                       ES_CUBE_MOST_BYTES >> 20);
    const range unit = {es_grey(0), es_grey(1)};
    reader file = {.name = name, .error = error, .shaper.input = unit, .cube.input = unit, .domain = unit};
    es_status status = read_lines(&file, text, text + size);
    if (status == ES_OK) status = finish(&file);
    if (status == ES_OK) *cube = cube_of(&file);
    free(file.shaper.values);
    free(file.cube.values);
    if (!*cube) return status == ES_OK ? es_out_of_memory(error) : status;
    es_record_add((*cube)->record, name, es_digest_of((es_bytes){(const uint8_t *)text, size}));
    return ES_OK;
}
