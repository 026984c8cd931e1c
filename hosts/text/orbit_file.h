/* Users' orbits: the Minor Planet Center's comet and asteroid formats, and JPL's small-body CSV. */
#ifndef ES_TEXT_ORBIT_FILE_H
#define ES_TEXT_ORBIT_FILE_H

#include "earthshine/almanac.h"
#include "earthshine/status.h"

typedef es_status orbit_visitor(void *user, const es_minor_body *body, es_error *error);

/* Calls `visit` with each orbit, whose name lasts for that call. The first bad line ends it, and the message
 * gives that line's number. A magnitude that the file leaves out is NAN. */
es_status orbit_file_read(const char *path, orbit_visitor *visit, void *user, es_error *error);

#endif
