#include "plugin_catalogues.h"

#include <zlib.h>

#include "bake.h"

static uint32_t big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

/* A Qt resource: its length, the length that it inflates to, and a zlib stream. */
char *bake_read_plugin_catalogue(plugin_catalogue catalogue) {
    const uint8_t *resource = bake_read("stellarium/stellarium").data + catalogue - 8;
    uLongf size = big_endian(resource + 4);
    char *text = bake_allocate(size + 1, 1);
    if (uncompress((Bytef *)text, &size, resource + 8, big_endian(resource) - 4) != Z_OK)
        bake_fail("Stellarium's program has no catalogue at byte %d", catalogue);
    return text;
}
