/* The view, verb for function. */
#include "api/view.h"

#include "bridge.h"

static es_status gives_json_of(bridge_call *call, const char *(*get)(es_view *view)) {
    return call_gives_json(call, get(call->view));
}

VERB(fields) {
    return gives_json_of(call, es_view_fields);
}
VERB(values) {
    return gives_json_of(call, es_view_values);
}
VERB(status) {
    return gives_json_of(call, es_view_status);
}
VERB(presets) {
    return gives_json_of(call, es_view_presets);
}
VERB(link) {
    return call_gives_text(call, es_view_link(call->view));
}
VERB(json) {
    return call_gives_text(call, es_view_json(call->view));
}
VERB(open_picture) {
    return es_view_open_picture(call->view, call_text(call, "text"), call->error);
}

VERB(read_library) {
    const char *pictures = NULL;
    ES_TRY(es_view_read_library(call->view, call_text(call, "text"), &pictures, call->error));
    return call_gives_json(call, pictures);
}

/* Why a draw would now give another frame: "motion", "settling" for the meter or an edit, or "" if not. */
VERB(advance) {
    es_view *view = call->view;
    es_view_advance_live(view, call_number(call, "seconds"));
    const double passed_s = fabs(es_seconds_between(view->frame.at, view->picture.settings.time));
    const bool moves =
        view->journey.duration_s > 0 || es_length(view->keys) > 0 || passed_s * view->frame.pixels_per_s > 1;
    return call_gives_text(call, !es_view_wants_frame(view) ? "" : moves ? "motion" : "settling");
}

/* Whether the frame is final, rather than waiting for sharper data. */
VERB(draw) {
    const es_status status = es_view_draw(call->view, 0, call->error);
    if (status != ES_OK && status != ES_PENDING) return status;
    return call_gives(call, cJSON_CreateBool(status == ES_OK));
}

VERB(forget_graphics) {
    es_view_forget_graphics(call->view);
    return ES_OK;
}

VERB(clock_rate) {
    es_view_set_clock_rate(call->view, call_number(call, "rate"));
    return ES_OK;
}

VERB(reset_clock) {
    es_view_reset_clock(call->view);
    return ES_OK;
}

VERB(drag) {
    es_view_drag(call->view, call_number(call, "x"), call_number(call, "y"));
    return ES_OK;
}

VERB(look) {
    es_view_look(call->view, call_number(call, "x"), call_number(call, "y"));
    return ES_OK;
}

VERB(dolly) {
    es_view_dolly(call->view, call_number(call, "factor"));
    return ES_OK;
}

VERB(fly_to) {
    return es_view_fly_to(call->view, call_text(call, "name"), call_number(call, "seconds"), call->error);
}

/* Into `pixels`, an address in this module's memory with room for them. */
VERB(photograph) {
    return es_view_photograph(call->view, (int)call_number(call, "width"), (int)call_number(call, "height"),
                              call_memory(call, "pixels"), call->error);
}

VERB(frame) {
    return es_view_frame(call->view, call_number(call, "seconds"), call->error);
}

VERB(travel) {
    return es_view_travel(call->view, call_text(call, "json"), call_number(call, "seconds"), call->error);
}

VERB(walk) {
    es_view_walk(call->view, call_number(call, "ahead"), call_number(call, "right"), call_number(call, "up"),
                 call_flag(call, "fast"));
    return ES_OK;
}

VERB(histogram) {
    float shares[ES_METER_BINS] = {0};
    if (call->view->studio.renderer) es_renderer_histogram(call->view->studio.renderer, shares);
    return call_gives(call, cJSON_CreateFloatArray(shares, ES_METER_BINS));
}
