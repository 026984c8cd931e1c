#include "timelapse/frames.h"

#include <stdio.h>
#include <stdlib.h>

#include "native/progress.h"

static const double METERED_PIXELS = 480 * 270;

/* What lies under a frame's name. */
typedef enum found { NOTHING, THE_FRAME, DAMAGED, OF_OTHER_FILES, OF_OTHER_SETTINGS, FOREIGN } found;

static found look_at(const frames_job *job, int number, const char *path) {
    mark old;
    const mark_state state = mark_read(path, &old);
    if (state == MARK_NO_FILE) return NOTHING;
    if (state != MARK_WHOLE) return state == MARK_FOREIGN && !job->owns_folder ? FOREIGN : DAMAGED;
    if (old.settings != job->mark.settings || old.number != number) return OF_OTHER_SETTINGS;
    return old.files == job->mark.files ? THE_FRAME : OF_OTHER_FILES;
}

static const char *why_drawn_again(const frames_job *job, found kind) {
    if (kind == DAMAGED) return "cut short or damaged";
    if (kind == OF_OTHER_FILES) return "made before an input file changed";
    return job->is_now
               ? "made at another time: this job's time is now, so it cannot resume; give a fixed --time"
               : "made with other settings";
}

/* Sets `kept[number - first]` for each frame that is there already, and says why any other will be replaced.
 */
static es_status review(const invocation *call, frames_job *job, bool *kept, es_error *error) {
    int counts[FOREIGN] = {0}, examples[FOREIGN] = {0};
    char path[PATH_MAX];
    for (int number = job->first; number <= job->last; number++) {
        ES_TRY(invocation_may_write(call, frame_name(&job->names, number, path), error));
        const found kind = look_at(job, number, path);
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

static es_status meter(void *user, int frame, double *cd_m2, es_error *error) {
    frames_job *job = user;
    ES_TRY(es_sequence_frame(&job->sequence, frame, &job->picture, error));
    es_shot shot = es_studio_shot(job->room.studio, &job->picture);
    const double shrink = fmin(1, sqrt(METERED_PIXELS / shot.width / shot.height));
    shot.width = (int)ceil(shot.width * shrink);
    shot.height = (int)ceil(shot.height * shrink);
    return es_renderer_meter(job->room.studio->renderer, &shot, cd_m2, error);
}

static es_status write_frame(frames_job *job, es_ramp *ramp, int number, es_error *error) {
    char path[PATH_MAX], text[MARK_TEXT];
    job->mark.number = number;
    es_photograph_options frame = {.size = sizeof frame, .mark = mark_text(job->mark, text)};
    ES_TRY(es_ramp_at(ramp, number - 1, &frame.metered_cd_m2, error));
    ES_TRY(es_sequence_frame(&job->sequence, number - 1, &job->picture, error));
    ES_TRY(darkroom_write(&job->room, &job->picture, &frame, frame_name(&job->names, number, path), error));
    return mark_seal(path, error);
}

static es_status write_missing(frames_job *job, const bool *kept, es_error *error) {
    progress told = progress_begin(job->last - job->first + 1 - job->kept);
    if (!told.total) return ES_OK;
    ES_TRY(frame_names_make_folder(&job->names, error));
    es_ramp ramp = {.frames = job->sequence.frames, .reach = job->smoothing, .user = job, .meter = meter};
    ES_TRY(darkroom_open(&job->room, &job->sequence.first, error));
    es_status status = ES_OK;
    for (int number = job->first; number <= job->last && status == ES_OK; number++) {
        if (kept[number - job->first]) continue;
        status = write_frame(job, &ramp, number, error);
        job->written += status == ES_OK;
        if (status == ES_OK) progress_step(&told, "frames");
    }
    darkroom_close(&job->room);
    return status;
}

es_status frames_write(const invocation *call, frames_job *job, es_error *error) {
    bool *kept = calloc(job->last - job->first + 1, sizeof *kept);
    es_status status = kept ? review(call, job, kept, error) : es_out_of_memory(error);
    if (status == ES_OK) status = write_missing(job, kept, error);
    free(kept);
    return status;
}
