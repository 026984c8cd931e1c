/* Draws the skybox. */
#ifndef ES_RENDER_SKYBOX_PASS_H
#define ES_RENDER_SKYBOX_PASS_H

#include "render/stage.h"

/* Zero is an empty one. */
typedef struct es_skybox_pass {
    struct es_held_skybox {
        es_texture texture;
        const es_skybox_image *image;
        unsigned version;
    } held[ES_SKYBOX_SLOTS];
} es_skybox_pass;

/* Fills the stage's target. */
void es_skybox_pass_draw(es_skybox_pass *pass, es_stage *stage);
void es_skybox_pass_release(es_skybox_pass *pass);

#endif
