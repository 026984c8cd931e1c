#include "frames.h"

#include <stdio.h>

#include "earthshine/cameras.h"
#include "earthshine/image.h"
#include "earthshine/native.h"
#include "timelapse/frame_names.h"
#include "truth.h"

typedef struct job {
    invocation *call;
    frame_names pictures, tables;
    bool has_tables;
} job;

static es_status write_frame(const job *work, const es_setting *row, int count, int number, es_error *error) {
    char picture[PATH_MAX], table[PATH_MAX];
    es_view *view = NULL;
    ES_TRY(invocation_view_with(work->call, row, count, &view, error));
    ES_TRY(invocation_graphics(work->call, error));
    ES_TRY(invocation_may_write(work->call, frame_name(&work->pictures, number, picture), error));
    ES_TRY(frame_names_make_folder(&work->pictures, error));
    if (!work->has_tables) return es_view_write_image(view, picture, NULL, error);
    ES_TRY(frame_names_make_folder(&work->tables, error));
    return write_with_truth(work->call, view, picture, frame_name(&work->tables, number, table), error);
}

static es_status write_frames(const job *work, es_frames *frames, int *written, es_error *error) {
    for (;; ++*written) {
        const es_setting *row = NULL;
        int count = 0;
        long line = 0;
        es_status status = es_frames_next(frames, &row, &count, &line, error);
        if (status == ES_OK && !row) return *written ? ES_OK : es_fail(error, ES_BAD_INPUT, "it has no rows");
        if (status == ES_OK) status = write_frame(work, row, count, *written, error);
        char where[32];
        snprintf(where, sizeof where, "line %ld", line);
        ES_TRY(es_blame(where, status, error));
    }
}

es_status render_frames(invocation *call, es_error *error) {
    const char *path = invocation_text(call, "frames"), *truth = invocation_text(call, "truth");
    job work = {.call = call, .has_tables = truth != NULL};
    ES_TRY(frame_names_parse(invocation_text(call, "output"), &work.pictures, error));
    if (truth && frame_names_parse(truth, &work.tables, NULL) != ES_OK)
        return es_fail(error, ES_BAD_INPUT,
                       "truth: give a name with a number in it, such as frames/%%04d.csv");
    es_stream stream;
    es_frames *frames = NULL;
    int written = 0;
    es_status status = es_file_stream_open(path, &stream, error);
    if (status == ES_OK) status = es_frames_open(stream, &frames, error);
    if (status == ES_OK) status = write_frames(&work, frames, &written, error);
    es_frames_close(frames);
    es_file_stream_close(stream);
    ES_TRY(es_blame(path, status, error));
    if (!invocation_wants_json(call)) return ES_OK;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "frames", written);
    return invocation_print(call, json, error);
}
