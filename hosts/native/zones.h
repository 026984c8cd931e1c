/* Time zones from the system's IANA database. The process's own zone and environment are left alone. */
#ifndef ES_NATIVE_ZONES_H
#define ES_NATIVE_ZONES_H

#include "earthshine/status.h"

/* For es_host.zone_offset. Safe on any thread; `user` is not used. The name's letter case is free. */
es_status es_system_zone_offset(void *user, const char *zone, double unix_s, int *offset_s);

#endif
