/* A skyline of the user's own: the trees, roofs and hills round one spot, as they are seen from it. */
#ifndef ES_TERRAIN_FOREGROUND_HORIZON_H
#define ES_TERRAIN_FOREGROUND_HORIZON_H

#include "base/file_record.h"

enum { ES_HORIZON_STEPS = 7200, ES_MOST_HORIZON_POINTS = 100000, ES_MOST_HORIZON_BYTES = 16 << 20 };

typedef struct es_own_horizon {
    float altitudes[ES_HORIZON_STEPS]; /* at even steps from north through east */
    double lowest, highest;
    char record[ES_RECORD_TEXT];
} es_own_horizon;

/* A list of azimuths and altitudes in degrees; docs/planning.md has the forms. Straight lines join them, all
 * the way round. `name` is for messages and the record. The caller frees `*horizon` with free(). */
es_status es_own_horizon_read(const char *name, es_bytes file, es_own_horizon **horizon, es_error *error);

double es_own_horizon_altitude(const es_own_horizon *horizon, double azimuth);

#endif
