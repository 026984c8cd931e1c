/* The frame as overlays need it: where a point falls, and which solid bodies hide it.
 * A `seen` vector is in metres from the eye on ICRF axes, with refraction. Pixels are the projection's,
 * and a body is known by its slot in the scene. */
#ifndef ES_OVERLAY_CANVAS_H
#define ES_OVERLAY_CANVAS_H

#include "scene/scene.h"
#include "settings/layers.h"

enum { ES_REMEMBERED_RAYS = 128, ES_MOST_SILHOUETTES = 32, ES_MOST_CROSSINGS = 4 * ES_MOST_SILHOUETTES };

/* Stands in for the distance of anything outside the system. */
#define ES_SKY_DISTANCE_M 1e22

/* A body's ellipsoid as the unit sphere, on the z axis. */
typedef struct es_silhouette {
    int body;
    es_mat3 to_sphere;
    double distance;
} es_silhouette;

/* Recent answers of es_canvas_behind_relief, valid while the eye stays put on the ground. Zero is empty. */
typedef struct es_relief_memory {
    es_vec3 eye_m; /* this and the rays are in the body's axes */
    unsigned count;
    struct {
        es_vec3 ray;
        bool hidden;
    } rays[ES_REMEMBERED_RAYS];
} es_relief_memory;

/* What was found along a ray, in the body's axes, or within `slack` of its end. NULL if nothing was. */
const bool *es_relief_recall(es_relief_memory *memory, es_vec3 eye_m, es_vec3 ray, double slack);
bool es_relief_remember(es_relief_memory *memory, es_vec3 ray, bool hidden);

typedef struct es_canvas {
    const es_scene *scene;
    es_layers layers;         /* its scale is a number, in this frame's pixels */
    int target;               /* the slot of the pose's, or -1 */
    es_cone frame;            /* holds the frame, on ICRF axes */
    es_relief_memory *memory; /* may be NULL */
    int silhouette_count;
    es_silhouette silhouettes[ES_MOST_SILHOUETTES]; /* nearest first */
} es_canvas;

void es_canvas_open(es_canvas *canvas, const es_scene *scene, es_layers layers);

/* From an apparent, airless vector. */
es_vec3 es_canvas_seen(const es_canvas *canvas, es_vec3 apparent_m);
es_vec3 es_canvas_body(const es_canvas *canvas, int body);

bool es_canvas_project(const es_canvas *canvas, es_vec3 seen_m, es_image_point *point);
bool es_canvas_holds(const es_canvas *canvas, double x, double y);

/* The nearest body but `spared` that the point is in or behind, or -1. */
int es_canvas_hider(const es_canvas *canvas, es_vec3 seen_m, int spared);

/* Whether the ground's relief stands before the sky at a pixel position. It is quick in a scene that the
 * renderer made, and may take tens of milliseconds in another, so ask it only of what will be named. */
bool es_canvas_behind_relief(const es_canvas *canvas, double x, double y);

/* Whether the body's globe, or with `rings` those too, lies along the ray through a pixel position. */
bool es_canvas_covered(const es_canvas *canvas, int body, bool rings, double x, double y);

/* The same for any body with its rings, but the one underfoot. */
bool es_canvas_occupied(const es_canvas *canvas, double x, double y);

/* The shares of the way along a straight line, in no order, at which it may pass into or out of hiding. */
int es_canvas_crossings(const es_canvas *canvas, es_vec3 from_m, es_vec3 to_m,
                        double shares[ES_MOST_CROSSINGS]);

/* The subject, its target, the planets, the subject's siblings and what goes round it, less the rubble. */
bool es_canvas_in_context(const es_canvas *canvas, int body);

static inline bool es_is_minor(const es_body *body) {
    return body->kind == ES_ASTEROID || body->kind == ES_COMET;
}

#endif
