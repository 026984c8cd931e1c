#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "astro/address.h"
#include "astro/world.h"
#include "base/json.h"
#include "base/number.h"
#include "base/random.h"
#include "base/typed.h"
#include "command.h"
#include "earthshine/image.h"
#include "settings/fields.h"
#include "timelapse/frames.h"
#include "timelapse/video.h"

enum { USUAL_FPS = 30, WIDEST_USUAL_SMOOTHING = 24 };

static es_status read_range(const invocation *call, frames_job *job, es_error *error) {
    const char *text = invocation_text(call, "only"), *at = text;
    const int frames = job->sequence.frames;
    job->first = 1;
    job->last = frames;
    if (!text) return ES_OK;
    const bool has_first = es_typed_digits(&at, &job->first) > 0;
    if (*at == ':' || *at == '-') {
        at++;
        if (!es_typed_digits(&at, &job->last)) job->last = frames;
    } else {
        job->last = job->first;
    }
    if (has_first && !*at && job->first >= 1 && job->first <= job->last && job->last <= frames) return ES_OK;
    return es_fail(error, ES_BAD_INPUT,
                   "only: \"%.40s\" is not accepted; give FIRST:LAST, FIRST: or one frame, from 1 to %d",
                   text, frames);
}

static es_status read_last_picture(invocation *call, es_sequence *sequence, es_error *error) {
    const char *source = invocation_text(call, "to-picture");
    sequence->last = sequence->first;
    sequence->travels = source != NULL;
    if (!source) return ES_OK;
    ES_TRY(invocation_picture(call, "to-picture", source, &sequence->last, error));
    if (sequence->last.settings.seed != sequence->first.settings.seed)
        return es_fail(error, ES_BAD_INPUT,
                       "to-picture: its seed is %d and the first picture's is %d; a camera cannot travel "
                       "between two skies",
                       sequence->last.settings.seed, sequence->first.settings.seed);
    char keys[ES_FIELD_TEXT];
    es_sequence_reconcile(sequence, keys);
    if (keys[0])
        fprintf(stderr, "earthshine: these cannot be eased, and stay as in the first picture: %s\n", keys);
    return ES_OK;
}

static es_status read_sequence(invocation *call, es_sequence *sequence, es_error *error) {
    const char *to = invocation_text(call, "to"), *follow = invocation_text(call, "follow");
    if (!to && !invocation_text(call, "to-picture"))
        return es_fail(error, ES_BAD_INPUT,
                       "to: say where it ends, with --to TIME or --to-picture FILE_OR_LINK");
    const es_observatory *first = NULL;
    ES_TRY(invocation_observatory(call, &first, error));
    const es_world *world = first->system.world;
    sequence->first = *first;
    ES_TRY(read_last_picture(call, sequence, error));
    es_instant end = sequence->last.settings.time;
    if (to)
        ES_TRY(es_blame("to", es_time_parse(es_world_host(world), to, first->settings.zone, &end, error),
                        error));
    es_observatory_set_time(&sequence->last, end);
    sequence->follows = follow != NULL;
    return follow ? es_blame("follow",
                             es_resolve_seeded(world, first->system.seed, follow, &sequence->followed, error),
                             error)
                  : ES_OK;
}

static uint64_t hash_text(uint64_t hash, const char *text) {
    return text ? es_hash_bytes(hash, text, strlen(text) + 1) : es_hash(hash, 0);
}

static uint64_t job_of(const invocation *call, const frames_job *job) {
    const es_sequence *sequence = &job->sequence;
    uint64_t hash =
        hash_text(es_hash(es_hash(sequence->frames, job->smoothing), sequence->travels), EARTHSHINE_VERSION);
    for (const es_field *field = es_fields; field < es_fields + es_field_count; field++) {
        char text[ES_FIELD_TEXT];
        if (!es_field_is_kept(field) || ES_FIELD_WITHIN(field, files)) continue;
        hash = hash_text(hash, es_settings_print(&sequence->first.settings, field, text));
        hash = hash_text(hash, es_settings_print(&sequence->last.settings, field, text));
    }
    return hash_text(hash, invocation_text(call, "follow"));
}

/* Whether its time fell during this run, as it does for a picture that gives none. */
static bool is_now(const es_observatory *picture) {
    const es_world *world = picture->system.world;
    es_instant now = es_world_time(world);
    es_time_parse(es_world_host(world), "now", NULL, &now, NULL);
    return es_seconds_between(es_world_time(world), picture->settings.time) > -1 &&
           es_seconds_between(picture->settings.time, now) > -1;
}

static es_status read_job(invocation *call, const char *path, frames_job *job, es_error *error) {
    es_image_format format;
    if (video_is_named(path)) {
        job->names = video_frames(path);
        job->owns_folder = true;
    } else {
        ES_TRY(frame_names_parse(path, &job->names, error));
        ES_TRY(es_image_format_of(path, &format, error));
    }
    if (!invocation_text(call, "frames"))
        return es_fail(error, ES_BAD_INPUT, "frames: say how many, as in --frames 300");
    ES_TRY(invocation_integer(call, "frames", 1, ES_MOST_FRAMES, &job->sequence.frames, error));
    job->smoothing = (int)fmin(job->sequence.frames / 12.0, WIDEST_USUAL_SMOOTHING);
    ES_TRY(invocation_integer(call, "smoothing", 0, ES_WIDEST_RAMP, &job->smoothing, error));
    ES_TRY(read_range(call, job, error));
    ES_TRY(read_sequence(call, &job->sequence, error));
    job->is_now = is_now(&job->sequence.first) || is_now(&job->sequence.last);
    if (invocation_text(call, "only") && job->is_now)
        return es_fail(error, ES_BAD_INPUT,
                       "time: with --only give fixed times, or each part would have its own now");
    uint64_t files = invocation_inputs_digest(call); /* which leaves out pipes */
    for (int kind = 0; kind < ES_FILE_KINDS; kind++)
        files = hash_text(files, job->sequence.first.settings.files[kind]);
    job->mark = (mark){.settings = job_of(call, job), .files = (uint32_t)files};
    return ES_OK;
}

static es_status make(invocation *call, const char *path, frames_job *job, es_error *error) {
    const es_settings *settings = &job->sequence.first.settings;
    double frames_per_s = USUAL_FPS;
    ES_TRY(invocation_number(call, "fps", 1, 240, &frames_per_s, error));
    ES_TRY(read_job(call, path, job, error));
    if (video_is_named(path)) ES_TRY(video_check(path, settings->width, settings->height, error));
    ES_TRY(frames_write(call, job, error));
    if (video_is_named(path) && !invocation_text(call, "only"))
        ES_TRY(video_encode(path, settings, job->sequence.frames, frames_per_s, error));
    if (!invocation_wants_json(call)) return ES_OK;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "output", path);
    es_json_add_number(json, "frames", job->sequence.frames);
    es_json_add_number(json, "written", job->written);
    es_json_add_number(json, "already_written", job->kept);
    return invocation_print(call, json, error);
}

static es_status run(invocation *call, es_error *error) {
    const char *path = invocation_text(call, "output");
    if (!path)
        return es_fail(error, ES_BAD_INPUT,
                       "output: say where the frames go, as in -o frames/%%04d.png or -o sky.mp4");
    frames_job *job = calloc(1, sizeof *job);
    const es_status status = job ? make(call, path, job, error) : es_out_of_memory(error);
    free(job);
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
