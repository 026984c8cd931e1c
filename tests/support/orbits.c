#include "support/orbits.h"

#include "support/data.h"
#include "support/expect.h"

#include <stdio.h>
#include <string.h>

static char warnings[8192];

static void keep_warning(void *user, const char *message) {
    (void)user;
    snprintf(warnings + strlen(warnings), sizeof warnings - strlen(warnings), "%s\n", message);
}

const char *take_warnings(void) {
    static char taken[sizeof warnings];
    memcpy(taken, warnings, sizeof taken);
    warnings[0] = '\0';
    return taken;
}

static es_status read_some(void *user, void *bytes, size_t most, size_t *size, es_error *error) {
    (void)most, (void)error;
    es_bytes *rest = user;
    *size = rest->size < 7 ? rest->size : 7;
    if (*size) memcpy(bytes, rest->data, *size), rest->data += *size, rest->size -= *size;
    return ES_OK;
}

es_status read_orbits(es_world *world, es_bytes file, es_error *error) {
    return es_world_read_orbits(world, "orbits.txt", (es_stream){&file, read_some}, error);
}

es_world *world_with_orbits(const char *text) {
    es_host host = *test_host();
    host.warn = keep_warning;
    es_world *world = NULL;
    expect_ok(es_world_open(&host, &world, &error));
    if (text) expect_ok(read_orbits(world, (es_bytes){(const uint8_t *)text, strlen(text)}, &error));
    return world;
}
