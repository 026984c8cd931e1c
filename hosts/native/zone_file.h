/* The rules in one file of the IANA database, through cctz. Safe on any thread. */
#ifndef ES_NATIVE_ZONE_FILE_H
#define ES_NATIVE_ZONE_FILE_H

#include "earthshine/status.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Seconds east of UTC. `path` is absolute. ES_BAD_INPUT if it is no zone's file. */
es_status es_zone_file_offset(const char *path, long long unix_s, int *offset_s);

#ifdef __cplusplus
}
#endif

#endif
