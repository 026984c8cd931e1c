/* Adds galaxies and nebulae to the sky. */
#ifndef ES_RENDER_DEEP_SKY_PASS_H
#define ES_RENDER_DEEP_SKY_PASS_H

#include "render/stage.h"

enum { ES_DEEP_SKY_CACHE = 24 };

/* Zero is an unused one. */
typedef struct es_deep_sky_pass {
    es_texture atlas;
    struct {
        es_texture texture;
        int object;
        unsigned last_frame;
    } pictures[ES_DEEP_SKY_CACHE];
} es_deep_sky_pass;

void es_deep_sky_pass_draw(es_deep_sky_pass *pass, es_stage *stage);
void es_deep_sky_pass_release(es_deep_sky_pass *pass);

#endif
