/* The points of a horizon's file, whichever program or person wrote it. */
#ifndef ES_TERRAIN_FOREGROUND_HORIZON_LIST_H
#define ES_TERRAIN_FOREGROUND_HORIZON_LIST_H

#include "terrain/foreground/horizon.h"

/* In degrees. The azimuth runs from north through east, from 0 to 360 with both included. */
typedef struct es_horizon_point {
    double azimuth, altitude;
    int order; /* in the file */
} es_horizon_point;

typedef struct es_horizon_list {
    int count, capacity;
    es_horizon_point *each; /* the caller frees it, whatever the status */
} es_horizon_list;

es_status es_horizon_list_read(es_bytes file, es_horizon_list *list, es_error *error);

#endif
