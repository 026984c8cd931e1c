#include "earthshine/services.h"

#include <ctype.h>
#include <string.h>

#include "base/terrarium.h"

enum { DAY_S = 86400, TELLING_BYTES = 1024 };

static const es_service SERVICES[] = {
#include "base/services.def"
};
_Static_assert(ES_COUNT(SERVICES) <= 32, "the pack notes the services that were used in 32 bits");

const es_service *es_service_at(int index) {
    return index >= 0 && index < ES_COUNT(SERVICES) ? &SERVICES[index] : NULL;
}

const es_service *es_service_named(const char *id) {
    for (int index = 0; index < ES_COUNT(SERVICES); index++)
        if (strcmp(SERVICES[index].id, id) == 0) return &SERVICES[index];
    return NULL;
}

/* The part of `key` that `pattern` begins by asking for, or NULL. */
static const char *part_asked(const char *pattern, const char *key, size_t *length) {
    static const char *const NAMES[] = {"{z}", "{x}", "{y}"};
    *length = strlen(key);
    if (strncmp(pattern, "{key}", strlen("{key}")) == 0) return key;
    for (int part = 0; part < ES_COUNT(NAMES); part++) {
        *length = strcspn(key, "/");
        if (strncmp(pattern, NAMES[part], strlen(NAMES[part])) == 0) return key;
        key += *length + (key[*length] == '/');
    }
    return NULL;
}

bool es_service_address(const char *pattern, const char *key, char address[ES_SERVICE_ADDRESS_TEXT]) {
    size_t used = 0;
    while (*pattern) {
        size_t length = 0;
        const char *part = part_asked(pattern, key, &length);
        if (!part) length = 1;
        if (used + length >= ES_SERVICE_ADDRESS_TEXT) return false;
        memcpy(address + used, part ? part : pattern, length);
        used += length;
        pattern = part ? strchr(pattern, '}') + 1 : pattern + 1;
    }
    address[used] = '\0';
    return true;
}

/* Real tiles have stray pixels, but a map or another encoding has few that could be ground. */
static bool holds_heights(es_bytes rgba) {
    size_t wild = 0;
    for (size_t at = 0; at + 4 <= rgba.size; at += 4)
        wild += rgba.data[at + 3] && !es_is_earthly(es_terrarium_m(rgba.data + at)) && rgba.data[at] > 0;
    return wild <= rgba.size / 4 / 10;
}

static const char *fault_of_file(const es_service *service, es_bytes file) {
    if (service->exact) return file.size == service->most_bytes ? NULL : "its size is wrong";
    char start[TELLING_BYTES + 1] = "";
    if (!file.size) return "it is empty";
    memcpy(start, file.data, file.size < TELLING_BYTES ? file.size : TELLING_BYTES);
    const bool proved = !service->proof || strstr(start, service->proof);
    for (char *letter = start; *letter; letter++) *letter = (char)tolower((unsigned char)*letter);
    if (strstr(start, "<html") || strstr(start, "<!doctype")) return "it is a web page";
    return proved ? NULL : "it is not what the service should send";
}

const char *es_service_fault(const es_service *service, es_bytes answer) {
    if (service->format == ES_SERVICE_FILE) return fault_of_file(service, answer);
    const size_t side = service->tile_px, small = 256, large = ES_LARGEST_TILE_PX;
    if (side && answer.size != 4 * side * side) return "its size is wrong";
    if (!side && answer.size != 4 * small * small && answer.size != 4 * large * large)
        return "it is not 256 or 512 pixels square";
    if (service->format == ES_SERVICE_TERRARIUM && !holds_heights(answer))
        return "its pixels are not Terrarium heights";
    return NULL;
}
