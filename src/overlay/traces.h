/* Orbits, as tails behind their bodies. Each is the conic that the body follows round its primary now. */
#ifndef ES_OVERLAY_TRACES_H
#define ES_OVERLAY_TRACES_H

#include "overlay/strokes.h"

/* Zero is an empty one. */
typedef struct es_traces {
    es_strokes strokes;
    int builds; /* how often the strokes have been made */

    /* What they were made from. */
    uint64_t roster; /* a hash of the system, its bodies in the scene, the subject and the target */
    es_layers layers;
    es_projection projection;
    es_mat3 icrf_to_camera;
    struct {
        es_vec3 seen_m;
        double lever_m; /* a move of the body over this bounds how far its trace or its outline turns */
    } * bodies;
    int body_capacity;
} es_traces;

/* Keeps the strokes while no curve and no silhouette has moved by 0.05 pixels. */
void es_traces_update(es_traces *traces, const es_canvas *canvas);
void es_traces_release(es_traces *traces);

#endif
