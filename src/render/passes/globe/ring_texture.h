/* A body's rings as the texture that ring_profile.glsl reads. */
#ifndef ES_RENDER_PASSES_GLOBE_RING_TEXTURE_H
#define ES_RENDER_PASSES_GLOBE_RING_TEXTURE_H

#include "render/passes/drawing.h"

/* Leaves the texture empty while the profile is on its way. */
void es_ring_texture_load(es_texture *texture, es_drawing *drawing, const es_body *body, double *inner_m,
                          double *outer_m);

#endif
