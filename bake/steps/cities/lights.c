/* Writes the tiles of the towns that light the sky. */
#include <stdio.h>
#include <string.h>

#include "cities.h"

/* Light for each person, over Europe's. North America's and Germany's are fitted to Globe at Night's
 * readings. The rest have no readings, and are judged from the Earth's lights as seen from orbit. */
static float lavishness_of(const char *code) {
    static const struct {
        float share;
        const char *countries;
    } groups[] = {
        {3, "US CA AE BH KW OM QA SA"},
        {0.6F, "DE AT CH CN"},
        {0.35F, "IN PK BD LK ID PH KH LA CU HN NI GT BO UA MD KG TJ SY NG GH CI SN KE AO ZM ZW CM CG SD"},
        {0.12F, "AF BF BI BJ CD CF ER ET GM GN GW HT LR LS MG ML MM MR MW MZ NE NP PG RW SL SO SS TD TG TZ "
                "UG YE"},
        {0.03F, "KP"}};
    for (int i = 0; i < ES_COUNT(groups); i++)
        if (strstr(groups[i].countries, code)) return groups[i].share;
    return 1;
}

void write_lights(towns all) {
    enum { ROWS = 180 / ES_LIGHTS_TILE_DEG, COLUMNS = 2 * ROWS };
    static table_writer tiles[ROWS][COLUMNS];
    for (const town *one = all.each; one < all.each + all.count; one++) {
        if (one->is_district) continue;
        table_writer *tile = &tiles[(int)((one->latitude_deg + 90) / ES_LIGHTS_TILE_DEG) % ROWS]
                                   [(int)((one->longitude_deg + 180) / ES_LIGHTS_TILE_DEG) % COLUMNS];
        tile->row_size = sizeof(es_light_row);
        *(es_light_row *)growing_add(&tile->rows, sizeof(es_light_row)) =
            (es_light_row){(float)one->latitude_deg, (float)one->longitude_deg,
                           one->population ? one->population : UNKNOWN_POPULATION, lavishness_of(one->code)};
    }
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++) {
            char file[ES_PACK_NAME_TEXT];
            snprintf(file, sizeof file, ES_LIGHTS_FILE, row, column);
            if (tiles[row][column].row_size) table_write(&tiles[row][column], file, BAKE_LATER);
        }
}
