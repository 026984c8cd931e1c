/* The pack's files of towns and time zones. Each is a table, as astro/catalogue/format.h lays one out. */
#ifndef ES_PLACES_FORMAT_H
#define ES_PLACES_FORMAT_H

#include <stdint.h>

/* List 0 holds the 7,300 principal cities, and has the first say on a name. The others hold every name of
 * every town, each in the list of its initial. A town is known by `list * ES_LIST_ROWS + row`. */
#define ES_CITIES_FILE "places/names-%02d.bin"
enum { ES_PRINCIPAL_LIST = 0, ES_CITY_LISTS = 31, ES_LIST_ROWS = 1 << 20 };

/* The list for a folded word. Digits and other scripts share four. */
static inline int es_city_list_of(const char *word) {
    const unsigned first = (unsigned char)word[0];
    return first >= 'a' && first <= 'z' ? (int)(first - 'a') + 1 : 27 + (int)(first % 4);
}

/* A list's groups: what neighbouring towns share. The keys are folded, and hold codes and other names too. */
typedef struct es_district_row {
    uint32_t region, region_key, country, country_key, zone;
    uint32_t initials; /* es_initials_of both keys */
} es_district_row;

enum { ES_NO_ELEVATION = INT16_MIN };

/* A row for each name, the weightiest first. */
typedef struct es_city_row {
    uint64_t letters; /* of its key */
    uint32_t key;     /* this row's name folded; the same as it is shown follows the NUL */
    uint32_t name;    /* the town's; in the lists by initial, only its own row has it */
    uint32_t city;    /* the town's own row, which may be in another list */
    uint32_t weight;  /* the population, or a small share of it where this is not the town's own name */
    float latitude_deg, longitude_deg;
    uint32_t population;
    uint16_t district;
    int16_t elevation_m;
} es_city_row;

/* The towns whose lamps light the sky, in tiles that count from 90 S and 180 W. An empty one has no file. */
#define ES_LIGHTS_FILE "places/lights-%02d-%02d.bin"
enum { ES_LIGHTS_TILE_DEG = 15 };

typedef struct es_light_row {
    float latitude_deg, longitude_deg;
    uint32_t population;
    float lavishness; /* its country's light for each person, over Europe's */
} es_light_row;

/* Time zones, in 8 by 8 tiles that count from the south west. The groups are the rings' corners. */
#define ES_ZONES_FILE "places/zones-%d-%d.bin"
enum { ES_ZONE_TILES = 8, ES_ZONE_CELLS = 1 << 12, ES_ZONE_STEPS = 65535 };
#define ES_ZONES_SOUTH_DEG (-89.9999)
#define ES_ZONES_WEST_DEG (-179.9999)

/* In ES_ZONE_STEPS across its ring's square. */
typedef struct es_zone_corner {
    uint16_t x, y;
} es_zone_corner;

/* A zone's rings in one square come together, and hold what an odd number of them surround. */
typedef struct es_zone_ring {
    uint16_t x, y, side; /* the square, in ES_ZONE_CELLS across the tile */
    uint16_t count;      /* of corners; with none the zone has the whole square */
    uint32_t first, zone;
} es_zone_ring;

#endif
