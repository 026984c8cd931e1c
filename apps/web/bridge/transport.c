/* The day transport. */
#include "earthshine/transport.h"

#include "bridge.h"

VERB(transport) {
    es_transport_state state = {.size = sizeof state};
    es_transport_read(es_view_transport(call->view), &state);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddBoolToObject(json, "available", state.available);
    cJSON_AddBoolToObject(json, "armed", state.armed);
    cJSON_AddBoolToObject(json, "playing", state.playing);
    cJSON_AddBoolToObject(json, "loop", state.loop);
    cJSON_AddNumberToObject(json, "hour", state.hour);
    cJSON_AddNumberToObject(json, "speed", state.speed);
    cJSON_AddStringToObject(json, "phase", es_day_phase_name(state.phase));
    if (state.reason) cJSON_AddStringToObject(json, "reason", state.reason);
    return call_gives(call, json);
}

VERB(transport_scrub) {
    return es_transport_scrub(es_view_transport(call->view), call_number(call, "hour"), call->error);
}

VERB(transport_jump) {
    return es_transport_jump(es_view_transport(call->view), (es_day_mark)call_number(call, "mark"),
                             call->error);
}

VERB(transport_play) {
    return es_transport_play(es_view_transport(call->view), call_flag(call, "playing"), call->error);
}

VERB(transport_restart) {
    return es_transport_restart(es_view_transport(call->view), call->error);
}

VERB(transport_loop) {
    return es_transport_set_loop(es_view_transport(call->view), call_flag(call, "loop"), call->error);
}

VERB(transport_speed) {
    return es_transport_set_speed(es_view_transport(call->view), call_number(call, "speed"), call->error);
}

VERB(transport_release) {
    es_transport_release(es_view_transport(call->view));
    return ES_OK;
}
