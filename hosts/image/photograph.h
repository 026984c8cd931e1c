/* From a shot to a file. */
#ifndef ES_IMAGE_PHOTOGRAPH_H
#define ES_IMAGE_PHOTOGRAPH_H

#include "render/renderer.h"

/* The extension picks the format, and with it the view where the shot leaves that open. `utc` is the
 * picture's time in ISO 8601. The file appears whole or not at all. */
es_status photograph_to_file(const char *path, es_renderer *renderer, const es_shot *shot, const char *link,
                             const char *mark, const char *utc, es_error *error);

#endif
