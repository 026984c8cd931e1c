/* A host's own commands: the view's functions, one for one. No agent is offered these. */
#include "api/commands/command.h"
#include "settings/json.h"

static es_status fields(es_call *call) {
    return es_call_gives_json(call, es_view_fields(call->view));
}

static es_status values(es_call *call) {
    return es_call_gives_json(call, es_view_values(call->view));
}

static es_status status(es_call *call) {
    return es_call_gives_json(call, es_view_status(call->view));
}

static es_status verbs(es_call *call) {
    return es_call_gives_json(call, es_view_verbs(call->view));
}

static es_status presets(es_call *call) {
    return es_call_gives_json(call, es_view_presets(call->view));
}

static es_status picture_link(es_call *call) {
    return es_call_gives_text(call, es_view_link(call->view));
}

static es_status picture_json(es_call *call) {
    return es_call_gives_json(call, es_view_json(call->view));
}

static es_status load_picture(es_call *call) {
    return es_view_open_picture(call->view, es_call_string(call, "text"), call->error);
}

static es_status read_library(es_call *call) {
    const char *pictures = NULL;
    ES_TRY(es_view_read_library(call->view, es_call_string(call, "text"), &pictures, call->error));
    return es_call_gives_json(call, pictures);
}

static es_status set(es_call *call) {
    ES_TRY(es_request_set_json(&call->view->request, es_call_json(call, "fields"), call->error));
    return es_view_commit(call->view, es_call_number(call, "seconds"), call->error);
}

static es_status step_environment(es_call *call) {
    es_view_step_history(call->view, ES_EDIT_ENVIRONMENT, es_call_switch(call, "forward"));
    return ES_OK;
}

static es_status can_step_environment(es_call *call) {
    return es_call_gives_switch(call, es_history_can_step(&call->view->history, ES_EDIT_ENVIRONMENT,
                                                          es_call_switch(call, "forward")));
}

static es_status read_file(es_call *call) {
    return es_view_read_file(call->view, (es_file_kind)es_call_number(call, "kind"),
                             es_call_string(call, "name"), (es_bytes){call->data, call->data_size},
                             call->error);
}

static es_status missing_file(es_call *call) {
    const char *names = es_view_missing_file(call->view, (es_file_kind)es_call_number(call, "kind"));
    return es_call_gives_text(call, names ? names : "");
}

static es_status advance(es_call *call) {
    es_view *view = call->view;
    es_view_advance_live(view, es_call_number(call, "seconds"));
    return es_call_gives_text(call, !es_view_wants_frame(view) ? ""
                                    : es_view_in_motion(view)  ? "motion"
                                                               : "settling");
}

static es_status photograph(es_call *call) {
    const es_settings *settings = &call->view->picture.settings;
    if (call->data_size / 4 / settings->width < (size_t)settings->height)
        return es_fail(call->error, ES_BAD_INPUT, "data: give room for 4 bytes a pixel");
    return es_view_photograph(call->view, settings->width, settings->height, call->data, call->error);
}

static es_status histogram(es_call *call) {
    float shares[ES_METER_BINS] = {0};
    if (call->view->graphics.renderer) es_renderer_histogram(call->view->graphics.renderer, shares);
    return es_call_gives_floats(call, shares, ES_METER_BINS);
}

static es_status labels(es_call *call) {
    return es_call_gives_json(call, es_view_labels(call->view));
}

static es_status pick(es_call *call) {
    return es_call_gives_json(call, es_view_pick(call->view, es_call_number(call, "x"),
                                                 es_call_number(call, "y"), es_call_number(call, "reach")));
}

static es_status clock_rate(es_call *call) {
    es_view_set_clock_rate(call->view, es_call_number(call, "rate"));
    return ES_OK;
}

static es_status reset_clock(es_call *call) {
    es_view_reset_clock(call->view);
    return ES_OK;
}

static es_status drag(es_call *call) {
    es_view_drag(call->view, es_call_number(call, "x"), es_call_number(call, "y"));
    return ES_OK;
}

static es_status look(es_call *call) {
    es_view_look(call->view, es_call_number(call, "x"), es_call_number(call, "y"));
    return ES_OK;
}

static es_status dolly(es_call *call) {
    es_view_dolly(call->view, es_call_number(call, "factor"));
    return ES_OK;
}

static es_status walk(es_call *call) {
    es_view_walk(call->view, es_call_number(call, "ahead"), es_call_number(call, "right"),
                 es_call_number(call, "up"), es_call_switch(call, "fast"));
    return ES_OK;
}

static es_status stop(es_call *call) {
    es_view_stop(call->view);
    return ES_OK;
}

static es_status fly_to(es_call *call) {
    return es_view_fly_to(call->view, es_call_string(call, "name"), es_call_number(call, "seconds"),
                          call->error);
}

static es_status frame_subject(es_call *call) {
    return es_view_frame(call->view, es_call_number(call, "seconds"), call->error);
}

static es_status aim_drop(es_call *call) {
    return es_call_gives_json(
        call, es_view_aim_drop(call->view, es_call_number(call, "x"), es_call_number(call, "y")));
}

static es_status cancel_drop(es_call *call) {
    es_view_cancel_drop(call->view);
    return ES_OK;
}

static es_status drop(es_call *call) {
    return es_view_drop(call->view, es_call_string(call, "site"), es_call_number(call, "seconds"),
                        call->error);
}

#define NUMBER ES_NUMBER_ARGUMENT
#define TEXT(name) ES_TYPED_ARGUMENT(name, "string")
#define POINT NUMBER("x"), NUMBER("y")
// clang-format off
#define SECONDS {.field = {.key = "seconds", .high = DBL_MAX, .initial = "0"}}
// clang-format on

/* In the order of es_file_kind. */
#define FILE_KIND                                                                                            \
    ES_CHOICE_ARGUMENT("kind", "skybox|second_skybox|cube|dem|ephemeris|orbits|horizon|satellites")

const es_command es_view_commands[] = {
    {"fields", ES_READS, fields, "Describes every field.", .result = "Field[]"},
    {"values", ES_READS, values, "Every field's value, by its key.", .result = "Values"},
    {"status", ES_READS, status, "What follows from the fields.", .result = "ViewStatus"},
    {"verbs", ES_READS, verbs, "What an agent is offered.", .result = "Verb[]"},
    {"presets", ES_READS, presets, "The included pictures.", .result = "Picture[]"},
    {"link", ES_READS, picture_link, "The present picture as a link.", .result = "string"},
    {"picture", ES_READS, picture_json, "The present picture as JSON.", .result = "object"},
    {"load_picture", ES_MOVES, load_picture, "Opens a link or a picture's JSON.", ES_ARGUMENTS(TEXT("text"))},
    {"read_library", ES_READS, read_library, "Checks the pictures of a user's file.", "Picture[]",
     ES_ARGUMENTS(TEXT("text"))},
    {"set", ES_EDITS, set, "Sets fields together. With seconds, the camera eases there.",
     ES_ARGUMENTS(ES_TYPED_ARGUMENT("fields", "Values"), SECONDS)},
    {"step_environment", ES_EDITS, step_environment, "Undoes or redoes an edit of the environment alone.",
     ES_ARGUMENTS(ES_SWITCH_ARGUMENT("forward"))},
    {"can_step_environment", ES_READS, can_step_environment, "Whether there is such an edit.", "boolean",
     ES_ARGUMENTS(ES_SWITCH_ARGUMENT("forward"))},
    {"read_file", ES_EDITS, read_file,
     "The data is an .hdr skybox, a .cube table or a horizon, which none removes; or more orbits or "
     "satellites.",
     ES_ARGUMENTS(FILE_KIND, TEXT("name"))},
    {"missing_file", ES_READS, missing_file,
     "The names of the files of a kind that the picture needs and lacks.", "string", ES_ARGUMENTS(FILE_KIND)},

    {"advance", ES_EDITS, advance,
     "Real time passes. Says why a draw would now give another frame, if it would.",
     "\"motion\" | \"settling\" | \"\"", ES_ARGUMENTS(SECONDS)},
    {"photograph", ES_READS, photograph,
     .description = "Fills the data with RGBA bytes, at the view's size."},
    {"histogram", ES_READS, histogram, "The meter's shares of the last frame, darkest first.",
     .result = "number[]"},
    {"labels", ES_READS, labels, "Those of the last frame.", .result = "Label[]"},
    {"pick", ES_READS, pick, "What a click there means.", "Named | null",
     ES_ARGUMENTS(POINT, NUMBER("reach"))},

    {"clock_rate", ES_EDITS, clock_rate, "Seconds a second; 0 pauses.", ES_ARGUMENTS(NUMBER("rate"))},
    {"reset_clock", ES_EDITS, reset_clock, .description = "Back to the world's own clock, running."},
    {"drag", ES_MOVES, drag, "Moves the picture by these pixels.", ES_ARGUMENTS(POINT)},
    {"look", ES_MOVES, look, "Turns the head by these pixels.", ES_ARGUMENTS(POINT)},
    {"dolly", ES_MOVES, dolly, "Multiplies the distance or the height.", ES_ARGUMENTS(NUMBER("factor"))},
    {"walk", ES_MOVES, walk, "Holds the keys that move over the ground, each from -1 to 1.",
     ES_ARGUMENTS(NUMBER("ahead"), NUMBER("right"), NUMBER("up"), ES_SWITCH_ARGUMENT("fast"))},
    {"stop", ES_MOVES, stop, .description = "Ends any motion where it has come to."},
    {"fly_to", ES_MOVES, fly_to, "Travels to a name or an address.", ES_ARGUMENTS(TEXT("name"), SECONDS)},
    {"frame_subject", ES_MOVES, frame_subject, "Faces it from where all of it shows.", ES_ARGUMENTS(SECONDS)},
    {"aim_drop", ES_EDITS, aim_drop, "Where something let go there would land.", "Aim | null",
     ES_ARGUMENTS(POINT)},
    {"cancel_drop", ES_EDITS, cancel_drop, .description = "Ends the aiming."},
    {"drop", ES_MOVES, drop, "Falls to a site.", ES_ARGUMENTS(TEXT("site"), SECONDS)},
    {0}};
