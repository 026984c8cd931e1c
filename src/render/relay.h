/* Mesa's software driver gathers a fragment shader's uniforms lane by lane, at about the cost of a texture
 * read for every twelve numbers, but reads a flat input for almost nothing. So there, a pass that covers the
 * screen has its vertex shader relay its uniforms. The result is the same, and a frame is a fifth faster. */
#ifndef ES_RENDER_RELAY_H
#define ES_RENDER_RELAY_H

#include "gpu/gpu.h"

/* Rewrites the sources of the linked `program`. False, leaving them as they were, if there is nothing to gain
 * or no memory. */
bool es_relay_uniforms(GLuint program, char **vertex, char **fragment);

#endif
