#include "timelapse/frames.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "earthshine/files.h"
#include "earthshine/image.h"
#include "mark.h"
#include "progress.h"

/* What lies under a frame's name. */
typedef enum found { NOTHING, THE_FRAME, DAMAGED, OF_OTHER_FILES, OF_OTHER_SETTINGS, FOREIGN } found;

static found look_at(const frames_job *job, mark wanted, const char *path) {
    mark old;
    const mark_state state = mark_read(path, &old);
    if (state == MARK_NO_FILE) return NOTHING;
    if (state != MARK_WHOLE) return state == MARK_FOREIGN && !job->owns_folder ? FOREIGN : DAMAGED;
    if (old.files != wanted.files) return OF_OTHER_FILES;
    return old.settings == wanted.settings && old.number == wanted.number ? THE_FRAME : OF_OTHER_SETTINGS;
}

static const char *why_drawn_again(const frames_job *job, found kind) {
    if (kind == DAMAGED) return "cut short or damaged";
    if (kind == OF_OTHER_FILES) return "made before an input file changed";
    return es_timelapse_is_now(job->timelapse)
               ? "made at another time: this job's time is now, so it cannot resume; give a fixed --time"
               : "made with other settings";
}

/* Sets `kept[number - first]` for each frame that already exists, and says why any other will be replaced. */
static es_status review(const invocation *call, frames_job *job, mark own, bool *kept, es_error *error) {
    int counts[FOREIGN] = {0}, examples[FOREIGN] = {0};
    char path[PATH_MAX];
    for (int number = job->first; number <= job->last; number++) {
        ES_TRY(invocation_may_write(call, frame_name(&job->names, number, path), error));
        own.number = number;
        const found kind = look_at(job, own, path);
        if (kind == FOREIGN)
            return es_fail(
                error, ES_BAD_INPUT,
                "output: frame %d would replace %s, which is no frame of a time-lapse; move it, or "
                "give another name",
                number, path);
        if (counts[kind]++ == 0) examples[kind] = number;
        kept[number - job->first] = kind == THE_FRAME;
    }
    job->kept = counts[THE_FRAME];
    if (job->kept) fprintf(stderr, "earthshine: %d of these frames are already written\n", job->kept);
    for (found kind = DAMAGED; kind < FOREIGN; kind++) {
        if (!counts[kind]) continue;
        fprintf(stderr, "earthshine: drawing %s", frame_name(&job->names, examples[kind], path));
        if (counts[kind] > 1) fprintf(stderr, " and %d more", counts[kind] - 1);
        fprintf(stderr, " again: %s %s\n", counts[kind] > 1 ? "they were" : "it was",
                why_drawn_again(job, kind));
    }
    return ES_OK;
}

/* One frame is encoded on a thread of its own while the next is drawn. */
typedef struct writer {
    es_image *image; /* NULL when there is none under way */
    char path[PATH_MAX];
    pthread_t thread;
    bool threaded;
    es_status status;
    es_error error;
} writer;

static void *write_image(void *user) {
    writer *work = user;
    work->status = es_image_close(work->image, ES_OK, &work->error);
    if (work->status == ES_OK) work->status = mark_seal(work->path, &work->error);
    return NULL;
}

static es_status finish_writing(writer *work, frames_job *job, progress *told, es_error *error) {
    if (!work->image) return ES_OK;
    if (work->threaded)
        pthread_join(work->thread, NULL);
    else
        write_image(work);
    work->image = NULL;
    if (work->status != ES_OK) return es_fail(error, work->status, "%s", work->error.message);
    job->written++;
    progress_step(told, "frames");
    return ES_OK;
}

static es_status write_frame(writer *work, frames_job *job, mark own, progress *told, es_error *error) {
    char path[PATH_MAX], text[MARK_TEXT];
    es_photograph_options options = {.size = sizeof options, .mark = mark_text(own, text)};
    es_image *image = NULL;
    es_status status = es_timelapse_show(job->timelapse, own.number, &options.metered_cd_m2, error);
    if (status == ES_OK)
        status =
            es_view_take_image(job->view, frame_name(&job->names, own.number, path), &options, &image, error);
    const es_status written = finish_writing(work, job, told, error);
    if (written != ES_OK || status != ES_OK)
        return es_image_close(image, written != ES_OK ? written : status, error);
    work->image = image;
    memcpy(work->path, path, sizeof path);
    work->threaded = pthread_create(&work->thread, NULL, write_image, work) == 0;
    return ES_OK;
}

static es_status write_missing(invocation *call, frames_job *job, mark own, const bool *kept,
                               es_error *error) {
    progress told = progress_begin(job->last - job->first + 1 - job->kept);
    if (!told.total) return ES_OK;
    ES_TRY(frame_names_make_folder(&job->names, error));
    ES_TRY(invocation_graphics(call, error));
    writer work = {0};
    for (own.number = job->first; own.number <= job->last; own.number++)
        if (!kept[own.number - job->first]) ES_TRY(write_frame(&work, job, own, &told, error));
    return finish_writing(&work, job, &told, error);
}

es_status frames_write(invocation *call, frames_job *job, es_error *error) {
    ES_TRY(es_view_check_files(job->view, error));
    const mark own = {.settings = es_timelapse_digest(job->timelapse),
                      .files = invocation_inputs_digest(call)};
    bool *kept = calloc(job->last - job->first + 1, sizeof *kept);
    es_status status = kept ? review(call, job, own, kept, error) : es_out_of_memory(error);
    if (status == ES_OK) status = write_missing(call, job, own, kept, error);
    free(kept);
    return status;
}
