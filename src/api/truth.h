/* The list of the stars that a photograph has drawn. */
#ifndef ES_API_TRUTH_H
#define ES_API_TRUTH_H

#include "earthshine/photograph.h"
#include "render/renderer.h"

/* Of the renderer's last still. */
es_status es_truth_list(const es_renderer *renderer, es_mat3 camera, es_star_sink *sink, void *user,
                        es_error *error);

#endif
