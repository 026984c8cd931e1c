/* What is where on the canvas: clicks, labels and the drop. */
#include "bridge.h"

VERB(pick) {
    return call_gives_json(call, es_view_pick(call->view, call_number(call, "x"), call_number(call, "y"),
                                              call_number(call, "reach")));
}

VERB(labels) {
    return call_gives_json(call, es_view_labels(call->view));
}

VERB(aim_drop) {
    return call_gives_json(call,
                           es_view_aim_drop(call->view, call_number(call, "x"), call_number(call, "y")));
}

VERB(cancel_drop) {
    es_view_cancel_drop(call->view);
    return ES_OK;
}

VERB(drop) {
    return es_view_drop(call->view, call_text(call, "site"), call_number(call, "seconds"), call->error);
}
