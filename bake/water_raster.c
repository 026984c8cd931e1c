#include "water_raster.h"

#include "bake.h"
#include "base/vector.h"

water_raster water_raster_new(int map_width, int left, int width) {
    const water_raster strip = {map_width, left, width,
                                bake_allocate((size_t)width * (map_width / 2), sizeof(es_water))};
    for (int x = 0; x < width; x++) strip.waters[x] = ES_WATER_SEA; /* the north pole's */
    return strip;
}

/* Notes the change in the first texel south of the edge, in each column that it crosses. */
void water_raster_add(const water_raster *strip, const double longitudes[2], const double latitudes[2],
                      es_water water) {
    const double per_degree = strip->map_width / 360.0;
    const double from = (longitudes[0] + 180) * per_degree - 0.5,
                 to = (longitudes[1] + 180) * per_degree - 0.5;
    const int end = (int)fmin(ceil(fmax(from, to)), strip->left + strip->width);
    for (int x = (int)fmax(ceil(fmin(from, to)), strip->left); x < end; x++) {
        const double latitude = es_mix(latitudes[0], latitudes[1], (x - from) / (to - from));
        const int y = (int)ceil((90 - latitude) * per_degree - 0.5);
        if (y < strip->map_width / 2) strip->waters[(size_t)y * strip->width + x - strip->left] ^= water;
    }
}

void water_raster_fill(const water_raster *strip) {
    for (size_t at = strip->width; at < (size_t)strip->width * (strip->map_width / 2); at++)
        strip->waters[at] ^= strip->waters[at - strip->width];
}
