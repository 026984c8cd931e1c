#include "places/zones.h"

#include "astro/body_class.h"
#include "astro/catalogue/table.h"
#include "base/number.h"
#include "places/format.h"

/* Neighbours' borders were simplified apart, which leaves slivers between them that are no wider than this.
 */
#define SLIVER_M 160.0
#define CELL_M (ES_PI * ES_EARTH_RADIUS_M / (ES_ZONE_TILES * ES_ZONE_CELLS)) /* from south to north */

typedef struct point {
    double x, y;
} point;

static bool crosses_eastward(point from, es_zone_corner a, es_zone_corner b) {
    return (a.y > from.y) != (b.y > from.y) && from.x < a.x + (from.y - a.y) * (b.x - a.x) / (b.y - a.y);
}

/* In steps from south to north. A step from west to east is `stretch` times as long. */
static double distance_to_edge(point from, es_zone_corner a, es_zone_corner b, double stretch) {
    const point start = {(a.x - from.x) * stretch, a.y - from.y}, along = {(b.x - a.x) * stretch, b.y - a.y};
    const double share = es_clamp(
        -(start.x * along.x + start.y * along.y) / fmax(along.x * along.x + along.y * along.y, 1e-9), 0, 1);
    return hypot(start.x + share * along.x, start.y + share * along.y);
}

/* The offset of the zone's name, or 0 for none. `at` is in cells. */
static uint32_t zone_in_tile(const es_table *tile, point at, double stretch) {
    const es_zone_ring *rings = tile->rows;
    uint32_t zone = 0, nearest = 0;
    double least_m = SLIVER_M;
    bool inside = false;
    for (const es_zone_ring *ring = rings; ring < rings + tile->row_count; ring++) {
        const point here = {(at.x - ring->x) / ring->side * ES_ZONE_STEPS,
                            (at.y - ring->y) / ring->side * ES_ZONE_STEPS};
        if (!(here.x >= 0 && here.x < ES_ZONE_STEPS && here.y >= 0 && here.y < ES_ZONE_STEPS)) continue;
        if (inside && ring->zone != zone) break;
        if (!ring->count) return ring->zone;
        if ((uint64_t)ring->first + ring->count > tile->group_count) continue;
        zone = ring->zone;
        const es_zone_corner *corners = (const es_zone_corner *)tile->groups + ring->first;
        for (int i = 0, last = ring->count - 1; i < ring->count; last = i++) {
            inside ^= crosses_eastward(here, corners[last], corners[i]);
            const double apart_m = distance_to_edge(here, corners[last], corners[i], stretch) * ring->side *
                                   (CELL_M / ES_ZONE_STEPS);
            if (apart_m < least_m) least_m = apart_m, nearest = zone;
        }
    }
    return inside ? zone : nearest;
}

/* In tiles from the south or the west. */
static double tiles_from(double edge_deg, double degrees) {
    return es_clamp((degrees - edge_deg) / (-2 * edge_deg), 0, 1 - 1e-9) * ES_ZONE_TILES;
}

es_status es_zone_at(const es_pack *pack, double latitude_deg, double longitude_deg, char zone[ES_ZONE_TEXT],
                     es_error *error) {
    longitude_deg = remainder(longitude_deg, 360);
    const double x = tiles_from(ES_ZONES_WEST_DEG, longitude_deg),
                 y = tiles_from(ES_ZONES_SOUTH_DEG, latitude_deg);
    char file[ES_PACK_NAME_TEXT];
    es_table tile;
    es_format(file, sizeof file, ES_ZONES_FILE, (int)y, (int)x);
    ES_TRY(es_table_read(pack, file, sizeof(es_zone_corner), sizeof(es_zone_ring), &tile, error));
    const point at = {(x - floor(x)) * ES_ZONE_CELLS, (y - floor(y)) * ES_ZONE_CELLS};
    const uint32_t found = zone_in_tile(&tile, at, 2 * cos(latitude_deg * ES_DEGREE));
    const int hours_west = (int)lround(-longitude_deg / 15); /* these names count westward, as POSIX does */
    if (found)
        es_format(zone, ES_ZONE_TEXT, "%s", es_table_text(&tile, found));
    else
        es_format(zone, ES_ZONE_TEXT, hours_west ? "Etc/GMT%+d" : "Etc/GMT", hours_west);
    return ES_OK;
}
