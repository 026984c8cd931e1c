#include "blue_marble.h"

#include <stdio.h>
#include <stdlib.h>

/* Eight tiles, each of which repeats 16 texels of its neighbours. */
enum { TILE_BORDER = 16, TILE_INSIDE = MARBLE_WIDTH / 4 };

/* NASA's topography picture runs from sea level to this. */
static const double highest_coded_m = 6400;

image marble_read(const char *set, const image *colour) {
    const image alpha = image_new(MARBLE_WIDTH, MARBLE_HEIGHT, 1);
    for (int index = 0; index < 8; index++) {
        char source[128];
        snprintf(source, sizeof source, "flightgear-data-models/Models/Astro/Textures/%s_%c%d.png", set,
                 "NS"[index / 4], index % 4 + 1);
        const image tile = image_read(source, 4);
        const int left = index % 4 * TILE_INSIDE, top = index / 4 * TILE_INSIDE;
        for (int y = 0; y < TILE_INSIDE; y++)
            for (int x = 0; x < TILE_INSIDE; x++) {
                const uint8_t *codes = image_at(&tile, x + TILE_BORDER, y + TILE_BORDER);
                *image_at(&alpha, left + x, top + y) = codes[3];
                for (int channel = 0; colour && channel < 3; channel++)
                    image_at(colour, left + x, top + y)[channel] = codes[channel];
            }
        free(tile.codes);
    }
    return alpha;
}

plane marble_land_heights(void) {
    const image depth = marble_read("normalmap_earth", NULL);
    const plane metres = plane_new(MARBLE_WIDTH, MARBLE_HEIGHT);
    for (size_t at = 0; at < (size_t)MARBLE_WIDTH * MARBLE_HEIGHT; at++)
        metres.values[at] = (255 - depth.codes[at]) * highest_coded_m / 255;
    free(depth.codes);
    return metres;
}
