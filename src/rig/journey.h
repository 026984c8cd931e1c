/* The camera's own way from one picture to another. */
#ifndef ES_RIG_JOURNEY_H
#define ES_RIG_JOURNEY_H

#include "rig/observatory.h"

/* The picture at `progress`, from 0 to 1, at the instant `at`. It starts and ends at rest. Distances, heights
 * and the lens ease in their logarithms; what is not a number is `to`'s all the way.
 *
 * Between bodies the camera pulls back until both are in view. From orbit to the same body's ground it falls
 * along a parabola, lifting its gaze to the horizon. To or from another body's ground it does both. */
void es_journey(const es_observatory *from, const es_observatory *to, double progress, es_instant at,
                es_observatory *between);

#endif
