/* The time zone of any point on the Earth. */
#ifndef ES_PLACES_ZONES_H
#define ES_PLACES_ZONES_H

#include "astro/pack.h"
#include "time/text.h"

/* An IANA name. Borders are the Timezone Boundary Builder's, to 75 m, and take in territorial waters. The
 * high seas keep nautical time, such as Etc/GMT+3. May be ES_PENDING. */
es_status es_zone_at(const es_pack *pack, double latitude_deg, double longitude_deg, char zone[ES_ZONE_TEXT],
                     es_error *error);

#endif
