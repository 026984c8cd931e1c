#include "batch.h"

#include <math.h>
#include <stdlib.h>

#include "earthshine/batch.h"
#include "earthshine/native.h"
#include "native/output_file.h"
#include "text/cell.h"

enum { MOST_REPORTS = 20 };

typedef struct writer {
    FILE *out;
    bool json;
    const es_cell *cells;
    int cell_count;
    long rows, refused;
} writer;

static es_status write_json_row(const writer *w, es_error *error) {
    cJSON *row = cJSON_CreateObject();
    for (const es_cell *cell = w->cells; cell < w->cells + w->cell_count; cell++) {
        char number[ES_NUMBER_TEXT];
        const double scale = pow(10, cell->decimals), rounded = round(cell->number * scale) / scale + 0.0;
        if (cell->text)
            cJSON_AddStringToObject(row, cell->key, cell->text);
        else
            cJSON_AddRawToObject(row, cell->key,
                                 isfinite(rounded) ? es_number_text(rounded, number) : "null");
    }
    char *text = cJSON_PrintUnformatted(row);
    cJSON_Delete(row);
    if (!text) return es_out_of_memory(error);
    fprintf(w->out, "%s\n%s", w->rows > 1 ? "," : "", text);
    free(text);
    return ES_OK;
}

static void write_csv_row(const writer *w) {
    for (int i = 0; i < w->cell_count; i++) {
        const es_cell *cell = &w->cells[i];
        if (cell->text)
            cell_write_text(w->out, cell->text);
        else if (fabs(cell->number) < 1e12)
            fprintf(w->out, "%.*f", cell->decimals, cell->number);
        else if (isfinite(cell->number))
            fprintf(w->out, "%.6e", cell->number);
        fputc(i + 1 < w->cell_count ? ',' : '\n', w->out);
    }
}

static es_status write_rows(es_batch *batch, writer *w, const char *path, es_error *error) {
    for (;;) {
        bool more = false;
        const es_status status = es_batch_step(batch, &more, error);
        if (!more || (status != ES_OK && status != ES_BAD_INPUT)) return status;
        w->rows++;
        if (status != ES_OK && ++w->refused <= MOST_REPORTS)
            fprintf(stderr, "earthshine: %s: %s\n", path, error->message);
        if (w->json)
            ES_TRY(write_json_row(w, error));
        else
            write_csv_row(w);
        if (ferror(w->out)) return es_fail(error, ES_IO, "cannot write the answers");
    }
}

static es_status write_answers(es_batch *batch, writer *w, const char *path, es_error *error) {
    w->cells = es_batch_cells(batch, &w->cell_count);
    for (int i = 0; i < w->cell_count && !w->json; i++)
        fprintf(w->out, "%s%c", w->cells[i].key, i + 1 < w->cell_count ? ',' : '\n');
    if (w->json) fputc('[', w->out);
    const es_status status = write_rows(batch, w, path, error);
    if (w->json) fputs("\n]\n", w->out);
    if (status != ES_OK || w->refused == 0) return status;
    return es_fail(error, ES_BAD_INPUT, "%ld of its %ld rows could not be answered", w->refused, w->rows);
}

static es_status answer_file(const invocation *call, const es_view *view, const char *path, FILE *out,
                             es_error *error) {
    const es_batch_options options = {.size = sizeof options,
                                      .object = invocation_operand(call),
                                      .use_time = invocation_text(call, "time"),
                                      .use_site = invocation_text(call, "site"),
                                      .use_height = invocation_text(call, "height"),
                                      .use_zone = invocation_text(call, "zone")};
    es_stream file;
    es_batch *batch = NULL;
    ES_TRY(es_file_stream_open(path, &file, error));
    es_status status = es_batch_open(view, &options, file, &batch, error);
    if (status == ES_OK)
        status =
            write_answers(batch, &(writer){.out = out, .json = invocation_wants_json(call)}, path, error);
    es_batch_close(batch);
    es_file_stream_close(file);
    return status;
}

es_status batch_run(invocation *call, es_error *error) {
    const char *path = invocation_text(call, "batch"), *output = invocation_text(call, "output");
    es_view *view = NULL;
    output_file file = {0};
    ES_TRY(invocation_view(call, &view, error));
    if (output) ES_TRY(es_output_open(&file, output, error));
    es_status status =
        es_blame(path, answer_file(call, view, path, output ? file.stream : stdout, error), error);
    if (status == ES_OK && output) status = es_output_commit(&file, error);
    es_output_abandon(&file);
    return status;
}
