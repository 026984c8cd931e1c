#include "places/lights.h"

#include "astro/body_class.h"
#include "astro/catalogue/table.h"
#include "base/number.h"
#include "places/format.h"
#include "time/scales.h"

/* Of a town of 100,000, and how each grows with the population. Fitted to Globe at Night's readings of the
 * zenith, as docs/air.md describes. */
#define USUAL_POPULATION 1e5
#define USUAL_LUMENS 1.6e7
#define LUMENS_POWER 0.95
#define USUAL_RADIUS_M 3800.0
#define RADIUS_POWER 0.35

typedef struct survey {
    double latitude, longitude, reach;
    es_town_visitor *visit;
    void *context;
} survey;

static void visit_tile(const survey *s, const es_table *tile) {
    const es_light_row *rows = tile->rows;
    const double sine = sin(s->latitude), cosine = cos(s->latitude), least_up = cos(s->reach);
    for (const es_light_row *row = rows; row < rows + tile->row_count; row++) {
        es_lit_town town = {.latitude = row->latitude_deg * ES_DEGREE,
                            .longitude = row->longitude_deg * ES_DEGREE,
                            .population = row->population};
        if (!(fabs(town.latitude - s->latitude) < s->reach)) continue;
        const es_vec3 at = es_direction(town.longitude - s->longitude, town.latitude);
        const double up = at.x * cosine + at.z * sine, north = at.z * cosine - at.x * sine;
        if (!(up > least_up)) continue;
        const double aside = hypot(at.y, north), size = town.population / USUAL_POPULATION;
        const double metres = ES_EARTH_RADIUS_M * atan2(aside, up) / fmax(aside, 1e-12);
        town.east_m = at.y * metres;
        town.north_m = north * metres;
        town.radius_m = USUAL_RADIUS_M * pow(size, RADIUS_POWER);
        town.lumens = USUAL_LUMENS * row->lavishness * pow(size, LUMENS_POWER);
        s->visit(s->context, &town);
    }
}

static bool reaches_tile(const survey *s, int row, int column) {
    const double side = ES_LIGHTS_TILE_DEG * ES_DEGREE;
    const double north = (row + 0.5) * side - ES_PI / 2 - s->latitude,
                 east = remainder((column + 0.5) * side - ES_PI - s->longitude, ES_TAU);
    const double width = sin(s->reach) < cos(s->latitude) ? asin(sin(s->reach) / cos(s->latitude)) : ES_PI;
    return fabs(north) < side / 2 + s->reach && fabs(east) < side / 2 + width;
}

es_status es_lit_towns_visit(const es_pack *pack, double latitude, double longitude, double reach_m,
                             es_town_visitor *visit, void *context, es_error *error) {
    enum { ROWS = 180 / ES_LIGHTS_TILE_DEG, COLUMNS = 2 * ROWS };
    const survey s = {latitude, longitude, reach_m / ES_EARTH_RADIUS_M, visit, context};
    es_status result = ES_OK;
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++) {
            char file[ES_PACK_NAME_TEXT];
            es_table tile;
            if (!reaches_tile(&s, row, column)) continue;
            es_format(file, sizeof file, ES_LIGHTS_FILE, row, column);
            if (!es_pack_has(pack, file)) continue;
            const es_status status = es_table_read(pack, file, 0, sizeof(es_light_row), &tile, error);
            if (status == ES_OK) visit_tile(&s, &tile);
            if (status == ES_PENDING) result = status;
            if (status != ES_OK && status != ES_PENDING) return status;
        }
    return result;
}

/* Artificial light grew by about 6% a year through the last century (Hölker et al. 2010). */
double es_lights_of_era(es_instant at) {
    const double growth = 0.06, year = 1970 + es_unix_of(at) / (365.25 * ES_DAY_S);
    return year < 1880 ? 0 : fmin(1, exp(growth * (floor(year) - 2000)));
}

/* Street lamps' photocells switch between sunset and about 4 degrees of depression. */
double es_lights_switched_on(double sun_sine) {
    return es_smoothstep(-0.01, -0.07, sun_sine);
}
