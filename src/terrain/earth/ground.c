#include "terrain/earth/ground.h"

#include "astro/solar/solar.h"
#include "terrain/grid.h"

static es_status is_ice(const es_pack *pack, double latitude, double longitude, bool *ice, es_error *error) {
    const double lowest_sheet = 58 * ES_DEGREE; /* nearer the equator, white is salt or one winter's snow */
    *ice = false;
    if (fabs(latitude) < lowest_sheet) return ES_OK;
    es_bytes bits;
    ES_TRY(es_pack_read(pack, ES_ICE_NAME, &bits, error));
    enum { HEIGHT = ES_ICE_WIDTH / 2 };
    if (bits.size != ES_ICE_WIDTH * HEIGHT / 8) return es_pack_damaged(error, ES_ICE_NAME);
    const int x = (int)((remainder(longitude, ES_TAU) / ES_TAU + 1.5) * ES_ICE_WIDTH) % ES_ICE_WIDTH,
              at = (int)es_clamp((0.5 - latitude / ES_PI) * HEIGHT, 0, HEIGHT - 1) * ES_ICE_WIDTH + x;
    *ice = bits.data[at / 8] >> at % 8 & 1;
    return ES_OK;
}

es_status es_ground_at(const es_system *system, const es_terrain_settings *settings, double latitude,
                       double longitude, es_ground *ground, es_error *error) {
    es_terrain_settings real = *settings;
    real.kind = ES_TERRAIN_MEASURED;
    es_terrain earth;
    ES_TRY(es_terrain_open(&earth, system, ES_EARTH, &real, error));
    ES_TRY(es_terrain_await(&earth, latitude, longitude, error));
    const es_vec3 place = es_place_of_level(&earth.body, es_direction(longitude, latitude));
    const es_terrain_spot spot = es_terrain_spot_at(&earth, place, earth.finest_level);
    bool ice = false;
    if (!spot.wet) ES_TRY(is_ice(earth.shores, latitude, longitude, &ice, error));
    *ground = (es_ground){spot.wet ? ES_COVER_WATER
                          : ice    ? ES_COVER_ICE
                                   : ES_COVER_LAND,
                          es_surface_height(&earth, spot.height_m, spot.wet, place)};
    return ES_OK;
}

double es_floor_near(const es_heights *heights, double latitude, double longitude, double ground_m) {
    const int x = (int)((remainder(longitude, ES_TAU) / ES_TAU + 1.5) * heights->width),
              y = (int)((0.5 - latitude / ES_PI) * heights->height);
    double lowest_m = ground_m;
    for (int row = y - 1; row <= y + 1; row++)
        for (int column = x - 1; column <= x + 1 && row >= 0 && row < heights->height; column++)
            lowest_m = fmin(lowest_m, heights->metres[row * heights->width + column % heights->width]);
    return lowest_m < -0.01 ? lowest_m - 1 : 0;
}

const char *es_cover_name(es_cover cover) {
    static const char *const names[] = {
        [ES_COVER_LAND] = "land", [ES_COVER_WATER] = "water", [ES_COVER_ICE] = "ice"};
    return names[cover];
}
