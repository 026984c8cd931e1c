/* The bridge between the page and the engine. The page calls verbs, with JSON in and out; each module
 * instance holds one world and its views. Any file of this folder may define verbs. */
#ifndef ES_WEB_BRIDGE_BRIDGE_H
#define ES_WEB_BRIDGE_BRIDGE_H

#include <cjson/cJSON.h>
#include <emscripten/em_macros.h>

#include "earthshine/earthshine.h"
#include "earthshine/status.h"

typedef struct bridge_call {
    es_world *world;
    es_view *view;          /* the one on the canvas */
    const cJSON *arguments; /* an object */
    cJSON *result;          /* starts as NULL, which the page sees as undefined */
    es_error *error;
} bridge_call;

/* Begins the definition of what the page reaches with engine.call("name", {...}). */
#define VERB(name)                                                                                           \
    static es_status run_##name(bridge_call *call);                                                          \
    EMSCRIPTEN_KEEPALIVE const char *verb_##name(const char *arguments);                                     \
    const char *verb_##name(const char *arguments) {                                                         \
        return bridge_answer(run_##name, arguments);                                                         \
    }                                                                                                        \
    static es_status run_##name(bridge_call *call)

/* {"value": ...} or {"status": ..., "message": ...}, which lasts until the next call. */
const char *bridge_answer(es_status (*run)(bridge_call *call), const char *arguments);

/* An argument that is absent is "", 0 or false. */
const char *call_text(const bridge_call *call, const char *name);
double call_number(const bridge_call *call, const char *name);
bool call_flag(const bridge_call *call, const char *name);
/* An address in this module's memory, or NULL. */
void *call_memory(const bridge_call *call, const char *name);

/* These set the result. NULL counts as out of memory. */
es_status call_gives(bridge_call *call, cJSON *result);
es_status call_gives_text(bridge_call *call, const char *text);
es_status call_gives_json(bridge_call *call, const char *json);

/* The page's downloads, decoders and time zones. */
es_host browser_host(void);

#endif
