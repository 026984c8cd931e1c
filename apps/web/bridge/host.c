#include <math.h>

#include "bridge.h"

/* In imports.js. */
es_status page_read(const char *name, const uint8_t **data, size_t *size);
es_status page_decode(const char *name, int width, int height, int channels, uint8_t *pixels);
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

es_host browser_host(void) {
    return (es_host){.size = sizeof(es_host),
                     .read = read_file,
                     .decode = decode,
                     .zone_offset = zone_offset,
                     .now = now,
                     .warn = warn};
}
