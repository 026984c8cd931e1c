#include "terrain/dem/tile_grid.h"

#include <stdio.h>

#include "base/units.h"
#include "base/vector.h"
#include "places/site.h"

enum {
    USUAL_TILE_PX = 256,
    FIRST_MAP_PX = 8192, /* 4.9 km at the equator, where the pack has 9 */
    /* Pixels from the eye at which a 1280x720 picture through a wide lens goes over to a coarser level. */
    TRIP_REACH_PX = 800,
};
static const double EQUATOR_M = 40075016.686;
static const double FARTHEST_SEEN_M = 450e3; /* one high summit from another */
static const double WORLDWIDE_PIXEL_M = 15;  /* finer levels are worth keeping only at the site itself */

es_mercator es_mercator_of(double latitude, double longitude) {
    const double sine = es_clamp(sin(latitude), -0.999999, 0.999999), turns = longitude / ES_TAU + 0.5;
    return (es_mercator){turns - floor(turns), 0.5 - atanh(sine) / ES_TAU, EQUATOR_M * sqrt(1 - sine * sine)};
}

static int tile_px(const es_service *service) {
    return service->tile_px ? service->tile_px : USUAL_TILE_PX;
}

int es_tile_first_level(const es_service *service) {
    return ilogb((double)FIRST_MAP_PX / tile_px(service));
}

int es_tile_level(const es_service *service, es_mercator place, double resolution_m) {
    const int level = ilogb(place.round_m / tile_px(service) / es_clamp(resolution_m, 1e-3, EQUATOR_M));
    return level < service->last_level ? level : service->last_level;
}

void es_tile_key(int level, int x, int y, es_service_key key) {
    snprintf(key, sizeof(es_service_key), "%d/%d/%d", level, x, y);
}

/* From a point to the nearest part of a tile, along one axis and in tiles. */
static double gap(double point, int tile) {
    return fmax(0, fabs(tile + 0.5 - point) - 0.5);
}

void es_tiles_within(es_mercator place, int level, double reach_m, es_tile_visitor *visit, void *user) {
    const int side = 1 << level;
    /* Tiles shrink toward the poles: the scale is that of the poleward edge of the reach. */
    const double latitude = acos(place.round_m / EQUATOR_M) + ES_TAU * reach_m / EQUATOR_M;
    const double reach = side * fmin(reach_m / (EQUATOR_M * cos(fmin(latitude, 85 * ES_DEGREE))), 0.45);
    const double x = place.x * side, y = place.y * side;
    for (int row = (int)fmax(0, floor(y - reach)); row <= y + reach && row < side; row++)
        for (int column = (int)floor(x - reach); column <= x + reach; column++)
            if (hypot(gap(x, column), gap(y, row)) <= reach) visit(user, level, (column + side) % side, row);
}

typedef struct key_list {
    es_service_key *keys;
    int count, room;
} key_list;

static void add_key(void *user, int level, int x, int y) {
    key_list *list = user;
    if (list->count < list->room) es_tile_key(level, x, y, list->keys[list->count]);
    list->count++;
}

int es_service_trip_keys(const es_service *service, double latitude_deg, double longitude_deg,
                         double radius_m, es_service_key *keys, int room) {
    const es_mercator place = es_mercator_of(latitude_deg * ES_DEGREE, longitude_deg * ES_DEGREE);
    key_list list = {keys, 0, room};
    for (int level = es_tile_first_level(service); level <= service->last_level; level++) {
        const double pixel_m = ldexp(place.round_m / tile_px(service), -level);
        const double reach_m =
            fmin(TRIP_REACH_PX * pixel_m, FARTHEST_SEEN_M) + (pixel_m > WORLDWIDE_PIXEL_M ? radius_m : 0);
        es_tiles_within(place, level, reach_m, add_key, &list);
    }
    return list.count;
}

es_status es_world_find_site(const es_world *world, const char *text, double *latitude_deg,
                             double *longitude_deg, es_error *error) {
    es_site site;
    ES_TRY(es_site_parse(world, text, &site, error));
    *latitude_deg = site.latitude_deg;
    *longitude_deg = site.longitude_deg;
    return ES_OK;
}
