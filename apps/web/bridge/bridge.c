/* The page's es_host, and the one call through which it runs the engine's commands. Each instance of the
 * module holds one world and one view. */
#include <math.h>

#include <emscripten/em_macros.h>

#include "earthshine/commands.h"

/* In imports.js. */
es_status page_read(const char *name, const uint8_t **data, size_t *size);
es_status page_decode(const char *name, int width, int height, int channels, uint8_t *pixels);
bool page_offers(const char *service);
/* With ES_IO, `into` holds the failure's message. */
es_status page_fetch(const char *service, const char *key, uint8_t *into, size_t room, size_t *filled);
double page_zone_offset(const char *zone, double unix_s);
double page_now(void);
void page_warn(const char *message);

static es_status explained(es_status status, const char *name, es_error *error) {
    if (status == ES_PENDING) return es_fail(error, status, "%s is on its way", name);
    if (status == ES_NO_MEMORY) return es_out_of_memory(error);
    if (status == ES_OK) return ES_OK;
    return es_fail(error, status, "%s is missing from this site's data or damaged: reload the page", name);
}

static es_status read_file(void *user, const char *name, es_bytes *bytes, es_error *error) {
    (void)user;
    return explained(page_read(name, &bytes->data, &bytes->size), name, error);
}

static es_status decode(void *user, const char *name, int width, int height, int channels, uint8_t *pixels,
                        es_error *error) {
    (void)user;
    return explained(page_decode(name, width, height, channels, pixels), name, error);
}

static bool offers(void *user, const char *service) {
    (void)user;
    return page_offers(service);
}

static es_status fetch(void *user, es_fetch *request, es_error *error) {
    size_t filled = 0;
    (void)user;
    const es_status status =
        page_fetch(request->service, request->key, request->into, request->room, &filled);
    request->filled = status == ES_OK ? filled : 0;
    if (status == ES_IO) return es_fail(error, status, "%.*s", (int)filled, (const char *)request->into);
    return explained(status, request->key, error);
}

static es_status zone_offset(void *user, const char *zone, double unix_s, int *offset_s) {
    (void)user;
    const double offset = page_zone_offset(zone, unix_s);
    if (isnan(offset)) return ES_BAD_INPUT;
    *offset_s = (int)offset;
    return ES_OK;
}

static double now(void *user) {
    (void)user;
    return page_now();
}

static void warn(void *user, const char *message) {
    (void)user;
    page_warn(message);
}

static es_world *world;
static es_view *view;
static char *result;
static es_error failure;

static es_status open_view(void) {
    static const es_host host = {sizeof host, .read = read_file, .decode = decode, .zone_offset = zone_offset,
                                 .now = now,  .warn = warn,      .offers = offers, .fetch = fetch};
    if (!world) ES_TRY(es_world_open(&host, &world, &failure));
    return view ? ES_OK : es_view_open(world, &view, &failure);
}

EMSCRIPTEN_KEEPALIVE es_status engine_call(es_caller caller, const char *name, const char *arguments,
                                           void *data, size_t data_size);
/* The last call's JSON, or the message of its failure. */
EMSCRIPTEN_KEEPALIVE const char *engine_answer(void);

es_status engine_call(es_caller caller, const char *name, const char *arguments, void *data,
                      size_t data_size) {
    const es_command_call call = {sizeof call, caller, name, arguments, data, data_size};
    es_answer_free(result);
    result = NULL;
    ES_TRY(open_view());
    return es_view_command(view, &call, &result, &failure);
}

const char *engine_answer(void) {
    return result ? result : failure.message;
}
