/* Draws stars and unresolved bodies, each as a spot that holds exactly its light. */
#ifndef ES_RENDER_POINT_PASS_H
#define ES_RENDER_POINT_PASS_H

#include "render/stage.h"
#include "scene/points.h"

/* Zero is an unused one. */
typedef struct es_point_pass {
    es_points points;
    bool streaked;
    GLuint buffer, vertex_array;
} es_point_pass;

void es_point_pass_prepare(es_point_pass *pass, es_stage *stage, const es_scene *later);
/* Adds the points from `first` up to `end`. */
void es_point_pass_draw(es_point_pass *pass, es_stage *stage, int first, int end);
void es_point_pass_release(es_point_pass *pass);

#endif
