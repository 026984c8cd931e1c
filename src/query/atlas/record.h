/* Everything that is on record about an object, and what is not. */
#ifndef ES_QUERY_ATLAS_RECORD_H
#define ES_QUERY_ATLAS_RECORD_H

#include <cjson/cJSON.h>

#include "astro/system.h"

/* {name, address, kind, projected, summary, names, time, no_data, groups: [{title, rows}]}. A row has `key`
 * and `label`, and then either `value`, `unit`, `text` and `basis` ("measured", "estimated" or "projected"),
 * or the `reason` why it has no data. May be ES_PENDING. */
es_status es_record(const es_world *world, uint64_t seed, es_object object, es_instant at, cJSON **record,
                    es_error *error);

#endif
