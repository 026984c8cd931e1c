#include <stdlib.h>

#include "command.h"
#include "earthshine/image.h"
#include "timelapse/frames.h"
#include "timelapse/video.h"

enum { USUAL_FPS = 30, MOST_FPS = 240 };

/* Reads a run of digits, if there is one. */
static bool read_frame(const char **at, int *number) {
    if (**at < '0' || **at > '9') return false;
    char *end = NULL;
    const long read = strtol(*at, &end, 10);
    *number = read > ES_MOST_FRAMES ? ES_MOST_FRAMES + 1 : (int)read;
    *at = end;
    return true;
}

static es_status read_range(const invocation *call, int frames, frames_job *job, es_error *error) {
    const char *text = invocation_text(call, "only"), *at = text;
    job->first = 1;
    job->last = frames;
    if (!text) return ES_OK;
    const bool has_first = read_frame(&at, &job->first);
    if (*at == ':' || *at == '-') {
        at++;
        read_frame(&at, &job->last);
    } else {
        job->last = job->first;
    }
    if (has_first && !*at && job->first >= 1 && job->first <= job->last && job->last <= frames) return ES_OK;
    return es_fail(error, ES_BAD_INPUT,
                   "only: \"%.40s\" is not accepted; give FIRST:LAST, FIRST: or one frame, from 1 to %d",
                   text, frames);
}

static es_status read_names(const char *path, frames_job *job, es_error *error) {
    es_image_format format;
    job->owns_folder = video_is_named(path);
    if (job->owns_folder) {
        job->names = video_frames(path);
        return ES_OK;
    }
    ES_TRY(frame_names_parse(path, &job->names, error));
    return es_image_format_of(path, &format, error);
}

static es_status open_timelapse(invocation *call, int frames, frames_job *job, es_error *error) {
    es_timelapse_options options = {.size = sizeof options,
                                    .frames = frames,
                                    .smoothing = ES_USUAL_SMOOTHING,
                                    .to_time = invocation_text(call, "to"),
                                    .follow = invocation_text(call, "follow")};
    ES_TRY(invocation_integer(call, "smoothing", 0, ES_WIDEST_SMOOTHING, &options.smoothing, error));
    if (!options.to_time && !invocation_text(call, "to-picture"))
        return es_fail(error, ES_BAD_INPUT,
                       "to: say where it ends, with --to TIME or --to-picture FILE_OR_LINK");
    char *last = NULL;
    ES_TRY(invocation_view(call, &job->view, error));
    ES_TRY(invocation_picture(call, "to-picture", &last, error));
    options.to_picture = last;
    const es_status status = es_timelapse_open(job->view, &options, &job->timelapse, error);
    free(last);
    ES_TRY(status);
    print_notes(job->view);
    if (!invocation_text(call, "only") || !es_timelapse_is_now(job->timelapse)) return ES_OK;
    return es_fail(error, ES_BAD_INPUT,
                   "time: with --only give fixed times, or each part would have its own now");
}

static es_status make(invocation *call, const char *path, frames_job *job, es_error *error) {
    double frames_per_s = USUAL_FPS;
    int frames = 0;
    ES_TRY(invocation_number(call, "fps", 1, MOST_FPS, &frames_per_s, error));
    ES_TRY(read_names(path, job, error));
    ES_TRY(invocation_integer(call, "frames", 1, ES_MOST_FRAMES, &frames, error));
    if (!frames) return es_fail(error, ES_BAD_INPUT, "frames: say how many, as in --frames 300");
    ES_TRY(read_range(call, frames, job, error));
    ES_TRY(open_timelapse(call, frames, job, error));
    if (video_is_named(path)) ES_TRY(video_check(path, job->view, error));
    ES_TRY(frames_write(call, job, error));
    if (video_is_named(path) && !invocation_text(call, "only")) {
        ES_TRY(es_timelapse_show(job->timelapse, 1, NULL, error));
        ES_TRY(video_encode(path, job->view, frames, frames_per_s, error));
    }
    if (!invocation_wants_json(call)) return ES_OK;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "output", path);
    cJSON_AddNumberToObject(json, "frames", frames);
    cJSON_AddNumberToObject(json, "written", job->written);
    cJSON_AddNumberToObject(json, "already_written", job->kept);
    return invocation_print(call, json, error);
}

static es_status run(invocation *call, es_error *error) {
    const char *path = invocation_text(call, "output");
    if (!path)
        return es_fail(error, ES_BAD_INPUT,
                       "output: say where the frames go, as in -o frames/%%04d.png or -o sky.mp4");
    frames_job job = {0};
    const es_status status = make(call, path, &job, error);
    es_timelapse_close(job.timelapse);
    return status;
}

const command timelapse_command = {
    .name = "timelapse",
    .summary = "Numbered frames or a video, between two times or two pictures",
    .usage = "[FIELDS] (--to TIME | --to-picture FILE_OR_LINK) --frames N -o PATTERN",
    .details =
        "The fields describe the first frame. Run the same command again to go on after a kill.\n\n"
        "  earthshine timelapse --site Paris --time \"2025-03-08 18:00\" --to \"2025-03-08 21:00\" \\\n"
        "      --heading 250 --pitch 20 --mode automatic --frames 240 -o dusk.mp4\n"
        "  earthshine timelapse --picture high.json --to-picture low.json --frames 300 -o fall/%04d.jpg",
    .fields = "*",
    .options =
        (const command_option[]){
            {"output", 'o', "PATTERN", "Pictures numbered from 1 by %04d or ####, or an .mp4 through ffmpeg"},
            {"to", 0, "TIME", "The last frame's time, on the same clock as --time"},
            {"to-picture", 0, "FILE_OR_LINK", "The last frame's picture, which the camera eases to"},
            {"frames", 0, "N", "How many, with the first and the last"},
            {"only", 0, "FIRST:LAST", "Makes just these frames, exactly as a whole run would"},
            {"follow", 0, "NAME", "Keeps an object in the middle of the frame"},
            {"smoothing", 0, "FRAMES",
             "How far to each side the meter's readings are smoothed; default a twelfth of the frames, up to "
             "24"},
            {"fps", 0, "N", "A video's frames a second; default 30"},
            {0}},
    .run = run};
