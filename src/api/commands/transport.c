/* The day transport's commands, for a host. */
#include "api/commands/command.h"

static es_transport *transport_of(const es_call *call) {
    return es_view_transport(call->view);
}

static es_status state(es_call *call) {
    return es_call_gives(call, es_transport_json(transport_of(call)));
}

static es_status scrub(es_call *call) {
    return es_transport_scrub(transport_of(call), es_call_number(call, "hour"), call->error);
}

static es_status jump(es_call *call) {
    return es_transport_jump(transport_of(call), (es_day_mark)es_call_number(call, "mark"), call->error);
}

static es_status play(es_call *call) {
    return es_transport_play(transport_of(call), es_call_switch(call, "playing"), call->error);
}

static es_status restart(es_call *call) {
    return es_transport_restart(transport_of(call), call->error);
}

static es_status loop(es_call *call) {
    return es_transport_set_loop(transport_of(call), es_call_switch(call, "loop"), call->error);
}

static es_status speed(es_call *call) {
    return es_transport_set_speed(transport_of(call), es_call_number(call, "speed"), call->error);
}

static es_status release(es_call *call) {
    es_transport_release(transport_of(call));
    return ES_OK;
}

const es_command es_transport_commands[] = {
    {"transport", ES_READS, state, "The day transport's state.", .result = "Transport"},
    {"transport_scrub", ES_EDITS, scrub, "Previews an hour, from 0 to 24.",
     ES_ARGUMENTS(ES_NUMBER_ARGUMENT("hour"))},
    {"transport_jump", ES_EDITS, jump, "Previews a moment of the Sun's day.",
     ES_ARGUMENTS(ES_CHOICE_ARGUMENT("mark", "sunrise|noon|sunset|midnight"))},
    {"transport_play", ES_EDITS, play, "Plays or pauses the day.",
     ES_ARGUMENTS(ES_SWITCH_ARGUMENT("playing"))},
    {"transport_restart", ES_EDITS, restart, .description = "Plays from hour 0."},
    {"transport_loop", ES_EDITS, loop, "Whether play goes on past hour 24.",
     ES_ARGUMENTS(ES_SWITCH_ARGUMENT("loop"))},
    {"transport_speed", ES_EDITS, speed, "In hours a second.", ES_ARGUMENTS(ES_NUMBER_ARGUMENT("speed"))},
    {"transport_release", ES_EDITS, release, .description = "Brings back the picture's own time."},
    {0}};
