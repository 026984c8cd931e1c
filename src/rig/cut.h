/* Telling a cut from a step of a continuous move. After a cut, the metered light no longer counts. */
#ifndef ES_RIG_CUT_H
#define ES_RIG_CUT_H

#include "rig/observatory.h"

/* Whether a zoom or a dolly by `factor` at one stroke is more than a slider or a wheel gives in one step. */
bool es_is_sudden(double factor);

/* Whether `after` has another subject, target, arm or projection, or has suddenly zoomed, moved or turned. */
bool es_is_cut(const es_observatory *before, const es_observatory *after);

#endif
