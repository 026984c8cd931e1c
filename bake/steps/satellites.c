/* The standard magnitudes of satellites, from Mike McCants's table as Stellarium carries it. */
#include <stdlib.h>
#include <string.h>

#include "astro/satellites/fleet.h"
#include "base/number.h"
#include "plugin_catalogues.h"
#include "table_writer.h"

enum { MAGNITUDE_AT = 33, MAGNITUDE_WIDTH = 4 };

static int rising(const void *first, const void *second) {
    const uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

void bake_step(void) {
    const double faintest_vmag = 19; /* the table marks some unknown ones with 20 */
    char *text = bake_read_plugin_catalogue(PLUGIN_SATELLITE_MAGNITUDES), *rest = NULL;
    growing entries = {0};
    for (char *line = strtok_r(text, "\r\n", &rest); line; line = strtok_r(NULL, "\r\n", &rest)) {
        double vmag;
        if (strlen(line) < MAGNITUDE_AT + MAGNITUDE_WIDTH) continue;
        line[MAGNITUDE_AT + MAGNITUDE_WIDTH] = '\0';
        if (!es_number_parse(line + MAGNITUDE_AT, &vmag) || vmag < ES_BRIGHTEST_STANDARD_VMAG ||
            vmag > faintest_vmag)
            continue;
        const uint32_t entry = (uint32_t)strtoul(line, NULL, 10) << 8 |
                               (uint32_t)lround(10 * (vmag - ES_BRIGHTEST_STANDARD_VMAG));
        memcpy(growing_add(&entries, sizeof entry), &entry, sizeof entry);
    }
    if (!entries.bytes) bake_fail("the table of satellites' magnitudes has none");
    qsort(entries.bytes, entries.size / sizeof(uint32_t), sizeof(uint32_t), rising);
    bake_write(ES_SATELLITE_MAGNITUDES, BAKE_CORE, entries.bytes, entries.size);
    free(entries.bytes);
    free(text);
}
