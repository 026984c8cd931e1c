/* One square of terrain at one level, made ready to draw: a mesh, and textures of its slopes, colour and
 * shadows. Lengths are metres on the body's axes. */
#ifndef ES_TERRAIN_PATCHES_PATCH_H
#define ES_TERRAIN_PATCHES_PATCH_H

#include "base/lanes.h"
#include "terrain/grid.h"

enum {
    ES_PATCH_CELLS = ES_FACE_CELLS,
    ES_PATCH_TEXELS = ES_PATCH_CELLS + 1, /* they lie on the samples, so neighbours share an edge */
    ES_SHADOW_REACH = 6,                  /* cells: further ground is the parent's to search */
    ES_PATCH_BORDER = 2 * ES_SHADOW_REACH,
    ES_PATCH_SIDE = ES_PATCH_TEXELS + 2 * ES_PATCH_BORDER,
    ES_SHADOW_SIDE = ES_PATCH_TEXELS + 2 * ES_SHADOW_REACH,
    ES_SHADOW_STRIDE = (ES_SHADOW_SIDE + ES_LANES) / ES_LANES * ES_LANES,
    ES_MOST_MESH_SIDE = ES_PATCH_CELLS / 2 + 1,
};

/* Slopes are coded as s / (|s| + this). */
#define ES_SLOPE_KNEE 0.35

/* A patch is drawn, or left to a child, a quarter at a time. */
typedef struct es_quarter {
    es_vec3 centre_m, half_m; /* of a box round it and its finer levels */
    es_mat3 axes;             /* the box's: across, along and up */
    double top_m;             /* above the ellipsoid */
    bool wet;                 /* some of it is water */
    bool lake;                /* and some of that is not the sea */
    bool open_sea;            /* nothing but deep water */
    bool shaded;              /* a hill's shadow falls on some of it */
} es_quarter;

/* What the GPU needs once. */
typedef struct es_patch_payload {
    /* From the origin, and then how far the parent's mesh lies above it. */
    float vertices[ES_MOST_MESH_SIDE * ES_MOST_MESH_SIDE][4];
    /* The square root of es_ground_colour over ES_BRIGHTEST_GROUND, and the kind of any water, as
     * terrain_resolve.frag.glsl reads it. */
    uint8_t colour[ES_PATCH_TEXELS * ES_PATCH_TEXELS][4];
    uint8_t hollow[ES_PATCH_TEXELS * ES_PATCH_TEXELS];
} es_patch_payload;

enum { ES_NO_LIGHTS_KEY = 2 }; /* of a patch that was shaded before its parent */

/* The light that shadows are cast by. Keys are odd, and equal for equal lights. */
typedef struct es_shadow_light {
    uint64_t key;
    es_vec3 direction;
    double angular_radius;
} es_shadow_light;

typedef struct es_patch {
    struct es_patch *parent, *children[4]; /* quarters go across, then along */
    int column, row;                       /* among the patches of its face and level */
    int slot;                              /* in the cache, and in the GPU's atlases */
    unsigned last_used;
    uint64_t light_key; /* of its shadows; up here, as every frame reads it */
    bool built;
    bool relief_changed;       /* since the GPU had it */
    es_patch_payload *payload; /* until the GPU has it */

    es_terrain_grid grid;
    es_vec3 origin_m;
    es_quarter quarters[4];
    /* Two slopes, the distance inland and the light let by, coded as terrain_resolve.frag.glsl reads them. */
    uint8_t relief[ES_PATCH_TEXELS * ES_PATCH_TEXELS][4];

    double shadow_base_m;
    float shadow_top_m[ES_SHADOW_SIDE * ES_SHADOW_STRIDE], shadow_run_m[ES_SHADOW_SIDE * ES_SHADOW_STRIDE];
    uint8_t hollow[ES_PATCH_SIDE * ES_PATCH_SIDE]; /* a signed byte, from a crest to a ravine */
    es_terrain_sample samples[ES_PATCH_SIDE * ES_PATCH_SIDE];
} es_patch;

/* Where a cell's corner is among the samples. It may lie in the border. */
static inline int es_patch_index(int x, int y) {
    return (y + ES_PATCH_BORDER) * ES_PATCH_SIDE + x + ES_PATCH_BORDER;
}

/* The height of the ground or sea at a sample whose place is given. */
static inline double es_patch_height(const es_terrain *terrain, const es_patch *patch, int index,
                                     es_vec3 place) {
    const es_terrain_sample *sample = &patch->samples[index];
    return es_surface_height(terrain, patch->grid.base_m + sample->height_m, sample->shore < 0, place);
}

/* From -1 to 1, as a byte in which 128 is 0. */
static inline uint8_t es_signed_byte(double value) {
    return (uint8_t)(128.5 + 127 * es_clamp(value, -1, 1));
}

static inline bool es_patch_has_child(const es_patch *patch, int quarter) {
    return patch->children[quarter] && patch->children[quarter]->built;
}

/* Gives a patch its place in the tree, and leaves it to be built. */
void es_patch_place(es_patch *patch, es_patch *parent, int face, int column, int row);
void es_patch_place_child(es_patch *patch, es_patch *parent, int quarter);

/* The one ancestor, or itself, that its children read besides it. */
const es_patch *es_patch_shelf(const es_patch *patch);

/* Whether the shorelines that a quarter's child needs have come. If not, it asks for them. */
bool es_patch_has_shores(const es_terrain *terrain, const es_patch *patch, int quarter);

/* Fills all but the shadows, from its place in the tree and its parent. The mesh has a vertex every `stride`
 * cells. False when out of memory. */
bool es_patch_build(es_patch *patch, const es_terrain *terrain, int stride);

/* Its parent must have been shaded by the same light. */
void es_patch_shade(es_patch *patch, const es_terrain *terrain, const es_shadow_light *light);

#endif
