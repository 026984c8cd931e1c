/* Fills the sky with the Milky Way and the air's light. */
#ifndef ES_RENDER_BACKDROP_PASS_H
#define ES_RENDER_BACKDROP_PASS_H

#include "astro/catalogue/diffuse_sky.h"
#include "render/stage.h"

/* Zero is an unused one. */
typedef struct es_backdrop_pass {
    es_texture levels[ES_MILKY_WAY_LEVELS]; /* all kept: probes and a live view's scale switch between them */
    es_texture milky_way;                   /* the one of those in use */
    es_texture star_glow;
    es_target coarse;
} es_backdrop_pass;

/* Whether the exposure can show light as faint as a nebula's. */
static inline bool es_shows_diffuse_sky(const es_exposure *exposure) {
    return exposure->composite ? exposure->diffuse_scale > 0 : exposure->faintest_cd_m2 < 0.1;
}

/* Stars fainter than `complete_vmag` are not drawn as points, so their light is added here. */
void es_backdrop_pass_draw(es_backdrop_pass *pass, es_stage *stage, double complete_vmag);
void es_backdrop_pass_release(es_backdrop_pass *pass);

#endif
