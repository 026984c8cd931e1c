/* Where Web Mercator's tiles of heights lie, and which of them a place needs. */
#ifndef ES_TERRAIN_DEM_TILE_GRID_H
#define ES_TERRAIN_DEM_TILE_GRID_H

#include "earthshine/services.h"

/* A place as shares of the map, from its west and north edges. `y` is outside 0 to 1 past 85 degrees. */
typedef struct es_mercator {
    double x, y;
    double round_m; /* the length of its parallel, which the map's width stands for */
} es_mercator;

es_mercator es_mercator_of(double latitude, double longitude);

/* The coarsest level that is finer than the pack's heights. */
int es_tile_first_level(const es_service *service);
/* The level whose pixels are from one to two times `resolution_m`, or the service's last. It may be under the
 * first. */
int es_tile_level(const es_service *service, es_mercator place, double resolution_m);

void es_tile_key(int level, int x, int y, es_service_key key);

/* Calls `visit` for each tile of a level within `reach_m` of a place. */
typedef void es_tile_visitor(void *user, int level, int x, int y);
void es_tiles_within(es_mercator place, int level, double reach_m, es_tile_visitor *visit, void *user);

#endif
