#include "terrain/foreground/horizon.h"

#include <stdlib.h>

#include "base/units.h"
#include "base/vector.h"
#include "terrain/foreground/horizon_list.h"

static int by_azimuth(const void *first, const void *second) {
    const es_horizon_point *a = first, *b = second;
    return a->azimuth != b->azimuth ? (a->azimuth > b->azimuth) - (a->azimuth < b->azimuth)
                                    : a->order - b->order;
}

/* Two points at one azimuth are a wall's edge, and which side is the high one depends on the way round that
 * the list runs. */
static void sort_clockwise(es_horizon_list *list) {
    int clockwise = 0;
    for (int i = 1; i < list->count; i++)
        clockwise += (list->each[i].azimuth > list->each[i - 1].azimuth) -
                     (list->each[i].azimuth < list->each[i - 1].azimuth);
    for (int i = 0; i < list->count; i++) list->each[i].order = clockwise < 0 ? -i : i;
    qsort(list->each, (size_t)list->count, sizeof *list->each, by_azimuth);
}

/* The index may be one past either end. */
static es_horizon_point point_at(const es_horizon_list *list, int index) {
    es_horizon_point point = list->each[(index + list->count) % list->count];
    point.azimuth += index < 0 ? -360 : index == list->count ? 360 : 0;
    return point;
}

static void resample(const es_horizon_list *list, es_own_horizon *horizon) {
    int next = 0;
    horizon->lowest = INFINITY, horizon->highest = -INFINITY;
    for (int step = 0; step < ES_HORIZON_STEPS; step++) {
        const double azimuth = 360.0 * step / ES_HORIZON_STEPS;
        while (next < list->count && list->each[next].azimuth <= azimuth) next++;
        const es_horizon_point from = point_at(list, next - 1), to = point_at(list, next);
        const double altitude =
            es_mix(from.altitude, to.altitude, (azimuth - from.azimuth) / (to.azimuth - from.azimuth));
        horizon->altitudes[step] = (float)(altitude * ES_DEGREE);
        horizon->lowest = fmin(horizon->lowest, altitude * ES_DEGREE);
        horizon->highest = fmax(horizon->highest, altitude * ES_DEGREE);
    }
}

es_status es_own_horizon_read(const char *name, es_bytes file, es_own_horizon **horizon, es_error *error) {
    es_horizon_list list = {0};
    const es_status status = es_horizon_list_read(file, &list, error);
    *horizon = status == ES_OK ? calloc(1, sizeof **horizon) : NULL;
    if (*horizon) {
        sort_clockwise(&list);
        resample(&list, *horizon);
        es_record_add((*horizon)->record, name, es_digest_of(file));
    }
    free(list.each);
    ES_TRY(es_blame("horizon", name ? es_blame(name, status, error) : status, error));
    return *horizon ? ES_OK : es_out_of_memory(error);
}

double es_own_horizon_altitude(const es_own_horizon *horizon, double azimuth) {
    const double turns = azimuth / ES_TAU, place = (turns - floor(turns)) * ES_HORIZON_STEPS;
    const int before = (int)place;
    return es_mix(horizon->altitudes[before % ES_HORIZON_STEPS],
                  horizon->altitudes[(before + 1) % ES_HORIZON_STEPS], place - before);
}
