#include "earthshine/timelapse.h"

#include <stdlib.h>
#include <string.h>

#include "api/view.h"
#include "astro/address.h"
#include "astro/world.h"
#include "base/number.h"
#include "base/random.h"
#include "base/sized.h"
#include "rig/sequence.h"
#include "rig/solve.h"
#include "settings/fields.h"
#include "settings/files.h"
#include "settings/picture.h"

static const double METERED_PIXELS = 480 * 270; /* a larger frame is metered at about this size */
enum { FRAMES_PER_SMOOTHED = 12, WIDEST_USUAL_SMOOTHING = 24 };

struct es_timelapse {
    es_view *view;
    es_sequence sequence;
    es_ramp ramp;
    es_observatory frame; /* scratch */
};

static es_status open_last_picture(es_view *view, const char *picture, es_sequence *sequence,
                                   es_error *error) {
    const es_settings *first = &sequence->first.settings;
    es_settings *last = &sequence->last.settings;
    es_request *request = &view->request;
    /* A file that the view's last edit did without is not needed for this picture either. */
    bool waived[ES_FILE_KINDS];
    for (int kind = 0; kind < ES_FILE_KINDS; kind++)
        waived[kind] = es_is_word(request->settings.files[kind], "none");
    es_request_begin_picture(request, first);
    ES_TRY(es_blame("to-picture", es_picture_open(picture, request, error), error));
    for (int kind = 0; kind < ES_FILE_KINDS; kind++)
        if (waived[kind]) request->settings.files[kind][0] = '\0';
    ES_TRY(es_request_solve(request, view->world, &sequence->last, error));
    last->display.cube = first->display.cube;
    ES_TRY(es_blame("to-picture", es_files_check(last, view->world, ES_FILE_SKYBOX, error), error));
    if (last->seed != first->seed)
        return es_fail(error, ES_BAD_INPUT,
                       "to-picture: its seed is %d and the first picture's is %d; a camera cannot travel "
                       "between two skies",
                       last->seed, first->seed);
    char keys[ES_FIELD_TEXT];
    es_sequence_reconcile(sequence, keys);
    if (keys[0])
        es_append(request->notes, sizeof request->notes, "",
                  "these cannot be eased, and stay as in the first picture: %s\n", keys);
    return ES_OK;
}

static es_status plan(es_view *view, const es_timelapse_options *options, es_sequence *sequence,
                      es_error *error) {
    sequence->frames = options->frames;
    sequence->first = sequence->last = view->picture;
    sequence->travels = options->to_picture != NULL;
    view->request.notes[0] = '\0';
    if (sequence->travels) ES_TRY(open_last_picture(view, options->to_picture, sequence, error));
    es_instant end = sequence->last.settings.time;
    if (options->to_time)
        ES_TRY(es_blame("to",
                        es_time_parse(es_world_host(view->world), options->to_time,
                                      es_settings_typed_zone(&view->picture.settings), &end, error),
                        error));
    es_observatory_set_time(&sequence->last, end);
    if (!options->follow) return ES_OK;
    sequence->first.follows = true;
    return es_blame("follow",
                    es_observatory_resolve(&view->picture, options->follow, &sequence->first.followed, error),
                    error);
}

static es_status meter(void *user, int frame, double *cd_m2, es_error *error) {
    es_timelapse *timelapse = user;
    es_graphics *graphics = &timelapse->view->graphics;
    ES_TRY(es_view_prepare(timelapse->view, error));
    ES_TRY(es_sequence_frame(&timelapse->sequence, frame, &timelapse->frame, error));
    es_shot shot = es_graphics_shot(graphics, &timelapse->frame);
    const double shrink = fmin(1, sqrt(METERED_PIXELS / shot.width / shot.height));
    shot.width = (int)ceil(shot.width * shrink);
    shot.height = (int)ceil(shot.height * shrink);
    return es_renderer_meter(graphics->renderer, &shot, cd_m2, error);
}

static es_status check_options(const es_timelapse_options *options, es_error *error) {
    if (options->frames < 1 || options->frames > ES_MOST_FRAMES)
        return es_fail(error, ES_BAD_INPUT, "frames: %d is not accepted; give 1 to %d", options->frames,
                       ES_MOST_FRAMES);
    if (options->smoothing < ES_USUAL_SMOOTHING || options->smoothing > ES_WIDEST_SMOOTHING)
        return es_fail(error, ES_BAD_INPUT, "smoothing: %d is not accepted; give 0 to %d", options->smoothing,
                       ES_WIDEST_SMOOTHING);
    if (options->to_time || options->to_picture) return ES_OK;
    return es_fail(error, ES_BAD_INPUT, "to: say where it ends, with a time or a picture");
}

es_status es_timelapse_open(es_view *view, const es_timelapse_options *options, es_timelapse **timelapse,
                            es_error *error) {
    es_timelapse_options chosen = {0};
    es_sized_copy(&chosen, options, options->size, sizeof chosen);
    *timelapse = NULL;
    ES_TRY(check_options(&chosen, error));
    es_timelapse *opened = calloc(1, sizeof *opened);
    if (!opened) return es_out_of_memory(error);
    if (chosen.smoothing == ES_USUAL_SMOOTHING)
        chosen.smoothing = (int)fmin((double)chosen.frames / FRAMES_PER_SMOOTHED, WIDEST_USUAL_SMOOTHING);
    opened->view = view;
    opened->ramp =
        (es_ramp){.frames = chosen.frames, .reach = chosen.smoothing, .user = opened, .meter = meter};
    const es_status status = plan(view, &chosen, &opened->sequence, error);
    if (status == ES_OK)
        *timelapse = opened;
    else
        free(opened);
    return status;
}

void es_timelapse_close(es_timelapse *timelapse) {
    free(timelapse);
}

es_status es_timelapse_show(es_timelapse *timelapse, int frame, double *metered_cd_m2, es_error *error) {
    const es_world *world = timelapse->view->world;
    if (frame < 1 || frame > timelapse->sequence.frames)
        return es_fail(error, ES_BAD_INPUT, "frame: %d is not accepted; give 1 to %d", frame,
                       timelapse->sequence.frames);
    if (metered_cd_m2) ES_TRY(es_ramp_at(&timelapse->ramp, frame - 1, metered_cd_m2, error));
    ES_TRY(es_pack_check(es_world_pack(world),
                         es_sequence_frame(&timelapse->sequence, frame - 1, &timelapse->frame, error),
                         error));
    es_files_record(&timelapse->frame.settings, world);
    es_view_adopt(timelapse->view, &timelapse->frame);
    return ES_OK;
}

static uint64_t hash_text(uint64_t hash, const char *text) {
    return es_hash_bytes(hash, text, strlen(text) + 1);
}

uint64_t es_timelapse_digest(const es_timelapse *timelapse) {
    const es_sequence *sequence = &timelapse->sequence;
    const uint64_t numbers[] = {
        sequence->frames,        timelapse->ramp.reach,           sequence->travels,
        sequence->first.follows, sequence->first.followed.system, sequence->first.followed.body};
    uint64_t hash = hash_text(es_hash_bytes(0, numbers, sizeof numbers), EARTHSHINE_VERSION);
    for (const es_field *field = es_fields; field < es_fields + es_field_count; field++) {
        char text[ES_FIELD_TEXT];
        if (!es_field_is_kept(field)) continue;
        hash = hash_text(hash, es_settings_print(&sequence->first.settings, field, text));
        hash = hash_text(hash, es_settings_print(&sequence->last.settings, field, text));
    }
    return hash;
}

/* Whether an instant fell since the world opened, as that of a picture that gives no time does. */
static bool is_now(const es_world *world, es_instant at) {
    const double slack_s = 1;
    es_instant now = es_world_time(world);
    es_time_parse(es_world_host(world), "now", NULL, &now, NULL);
    return es_seconds_between(es_world_time(world), at) > -slack_s && es_seconds_between(at, now) > -slack_s;
}

bool es_timelapse_is_now(const es_timelapse *timelapse) {
    const es_world *world = timelapse->view->world;
    return is_now(world, timelapse->sequence.first.settings.time) ||
           is_now(world, timelapse->sequence.last.settings.time);
}
