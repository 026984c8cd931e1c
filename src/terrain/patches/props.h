/* Stones and trees that stand on the drawn ground. They are projected, and none stands more than a few pixels
 * over the real skyline. Where the land is like the Earth's these are candidates, which its cover thins out.
 */
#ifndef ES_TERRAIN_PATCHES_PROPS_H
#define ES_TERRAIN_PATCHES_PROPS_H

#include "terrain/patches/selection.h"

typedef enum es_prop_kind { ES_STONE, ES_TREE, ES_PROP_KINDS } es_prop_kind;

/* As prop.vert.glsl takes it. */
typedef struct es_prop {
    float foot_m[3], half_width_m; /* from the eye, in the body's axes */
    float slopes[2], lit, hollow;
    float tallness, seed, face_and_kind, ground_m;
    float colour[3], crowns;
} es_prop;

/* Zero is an empty list. */
typedef struct es_props {
    es_prop *items;
    int count, capacity;
} es_props;

/* The most that a prop's top may stand over the ground behind it, in radians. */
double es_prop_overhang(const es_ground_view *view);

/* Those of a kind that span at least `least_px`. Each keeps its place whatever the view. False when out of
 * memory. */
bool es_props_gather(es_props *props, es_prop_kind kind, const es_terrain *terrain,
                     const es_selection *selection, const es_ground_view *view, double least_px);

#endif
