/* Inside earthshine/batch.h. */
#ifndef ES_QUERY_PLANNING_BATCH_H
#define ES_QUERY_PLANNING_BATCH_H

#include "earthshine/batch.h"
#include "rig/observatory.h"

/* es_batch_open, from a picture that must outlive the batch. */
es_status es_batch_begin(const es_observatory *from, const es_batch_options *options, es_stream file,
                         es_batch **batch, es_error *error);

#endif
