/* Adds the comae and tails of comets to the sky. */
#ifndef ES_RENDER_COMET_PASS_H
#define ES_RENDER_COMET_PASS_H

#include "render/stage.h"
#include "scene/comet.h"

/* Zero is an unused one. */
typedef struct es_comet_pass {
    es_puff puffs[ES_MOST_PUFFS];
    GLuint buffer, vertex_array;
    es_target sum; /* one comet's puffs, before they are exposed together */
} es_comet_pass;

void es_comet_pass_draw(es_comet_pass *pass, es_stage *stage);
void es_comet_pass_release(es_comet_pass *pass);

#endif
