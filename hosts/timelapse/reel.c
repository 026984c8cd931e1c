#include "timelapse/reel.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "image/picture_file.h"
#include "native/progress.h"

static const double METERED_PIXELS = 480 * 270;
enum { MARK_TEXT = 48 };

/* Each frame's link ends with this. Opening the link ignores it. */
static const char *mark_of(const reel *film, int number, char mark[MARK_TEXT]) {
    es_format(mark, MARK_TEXT, "&id=%016" PRIx64 "-%d", film->job, number);
    return mark;
}

/* Files appear whole or not at all, so the mark is proof enough. */
static bool is_written(const reel *film, int number) {
    char path[PATH_MAX], mark[MARK_TEXT], *link = NULL;
    if (picture_file_link(frame_name(&film->names, number, path), &link, NULL) != ES_OK) return false;
    const char *end = strrchr(link, '&');
    const bool ours = end && strcmp(end, mark_of(film, number, mark)) == 0;
    free(link);
    return ours;
}

static es_status meter(void *user, int frame, double *cd_m2, es_error *error) {
    reel *film = user;
    ES_TRY(es_sequence_frame(&film->sequence, frame, &film->picture, error));
    es_shot shot = es_studio_shot(&film->room.studio, &film->picture);
    const double shrink = fmin(1, sqrt(METERED_PIXELS / shot.width / shot.height));
    shot.width = (int)ceil(shot.width * shrink);
    shot.height = (int)ceil(shot.height * shrink);
    return es_renderer_meter(film->room.studio.renderer, &shot, cd_m2, error);
}

static es_status write_frame(reel *film, es_ramp *ramp, int number, es_error *error) {
    char path[PATH_MAX], mark[MARK_TEXT];
    darkroom_frame frame = {.mark = mark_of(film, number, mark)};
    ES_TRY(es_ramp_at(ramp, number - 1, &frame.metered_cd_m2, error));
    ES_TRY(es_sequence_frame(&film->sequence, number - 1, &film->picture, error));
    return darkroom_write(&film->room, &film->picture, &frame, frame_name(&film->names, number, path), error);
}

es_status reel_write(reel *film, es_error *error) {
    ES_TRY(frame_names_make_folder(&film->names, error));
    for (int number = film->first; number <= film->last; number++) film->kept += is_written(film, number);
    if (film->kept) fprintf(stderr, "earthshine: %d of these frames are already written\n", film->kept);
    progress job = progress_begin(film->last - film->first + 1 - film->kept);
    if (!job.total) return ES_OK;

    es_ramp ramp = {.frames = film->sequence.frames, .reach = film->smoothing, .user = film, .meter = meter};
    es_status status = darkroom_open(&film->room, &film->sequence.first.settings, error);
    if (status != ES_OK) return status;
    for (int number = film->first; number <= film->last && status == ES_OK; number++) {
        if (is_written(film, number)) continue;
        status = write_frame(film, &ramp, number, error);
        film->written += status == ES_OK;
        if (status == ES_OK) progress_step(&job, "frames");
    }
    darkroom_close(&film->room);
    return status;
}
