/* The named relief of the Solar System's other worlds: craters, volcanoes, basins and valleys at their
 * published places and sizes, on a broad map of regional heights. Each is a profile swept round a point or
 * along a course. */
#ifndef ES_TERRAIN_LANDFORMS_LANDFORMS_H
#define ES_TERRAIN_LANDFORMS_LANDFORMS_H

#include "astro/body.h"
#include "astro/pack.h"

enum { ES_MOST_KNOTS = 12, ES_LANDFORM_CLASSES = 16 };

/* Straight lines between knots, and the same on both sides of the middle. The first knot is at 0, and the
 * last has a rise of 0. */
typedef struct es_landform_profile {
    int32_t count;
    struct es_knot {
        float out;  /* in radii */
        float rise; /* in heights */
        float bend; /* the change of slope there */
    } knots[ES_MOST_KNOTS];
} es_landform_profile;

typedef struct es_landform_node {
    float place[3];
    float radius; /* in the body's mean radii */
    float height_m;
    uint32_t joined; /* to the node before it */
} es_landform_node;

/* Where the parts of a course overlap, the deepest or tallest counts. Different landforms add up. */
typedef struct es_landform {
    float centre[3], reach; /* no place further than this chord is touched */
    float widest;           /* of its nodes' radii */
    float softness;         /* the half-width that its edges are rounded over, in the body's mean radii */
    float wobble;           /* of its outline, in radii */
    float roughness;        /* the ruggedness that it adds for each unit of a steep slope */
    float calm; /* about the logarithm of how much smoother its floor or its top is than other ground */
    uint32_t first_node;
    uint16_t node_count, profile;
} es_landform;

typedef struct es_region {
    int16_t height_m;
    uint8_t rugged;  /* in ES_REGION_RUGGED */
    uint8_t craters; /* in ES_REGION_CRATERS: how thickly invented craters over a kilometre wide lie */
} es_region;

#define ES_REGION_RUGGED (1.0 / 1000)
#define ES_REGION_CRATERS (1.0 / 64)

/* A body's file is this, and then its profiles, landforms, nodes and regions. */
#define ES_LANDFORMS_NAME "landforms/%d.bin"
typedef struct es_landforms_header {
    uint32_t profile_count, node_count;
    uint32_t region_rows; /* of a map laid out as terrain/maps.h says; 0 for none */
    /* Landforms come in classes, whose reach is under 2 / 2^class, and within one from south to north. */
    uint32_t class_ends[ES_LANDFORM_CLASSES];
    float complete_m;      /* the list has every crater of a larger radius; 0 where that cannot be said */
    float complex_m;       /* craters of a larger radius have flat floors */
    float broad_share;     /* what is left to be invented of relief hundreds of kilometres wide */
    uint32_t fitted_width; /* of the measured heights that the landforms were fitted to; 0 for none */
} es_landforms_header;

/* Zero is a body with none. */
typedef struct es_landforms {
    const es_landforms_header *header;
    const es_landform_profile *profiles;
    const es_landform *forms;
    const es_landform_node *nodes;
    const es_region *regions;
} es_landforms;

/* May be ES_PENDING. */
es_status es_landforms_open(const es_pack *pack, int naif_id, es_landforms *landforms, es_error *error);

/* A bound on the ground's height where named relief overtops what the body's gravity suggests; else 0. */
double es_landforms_relief_m(const es_body *body);

/* Calls `visit` for each landform that may reach within the chord `radius` of `place`, in a fixed order, but
 * for classes whose reach is under `least_reach`. */
typedef void es_landform_visitor(void *user, const es_landform *form);
void es_landforms_near(const es_landforms *landforms, es_vec3 place, double radius, double least_reach,
                       es_landform_visitor *visit, void *user);

typedef struct es_regional {
    double height_m, rugged, craters;
} es_regional;

/* At a direction of the ellipsoid's normal, of a body that has regions. */
es_regional es_regional_at(const es_landforms *landforms, es_vec3 level);

/* A profile `out` radii from its middle, under a blur that is triangular and `blur` radii in half-width. */
typedef struct es_rise {
    double rise, slope;
} es_rise;

es_rise es_profile_at(const es_landform_profile *profile, double out, double blur);

/* The same of a landform, which a blur wider than itself also flattens from the sides and then erases. */
es_rise es_landform_rise(const es_landform_profile *profile, double out, double blur, bool round);

/* Where a place lies beside the stretch that ends at `node`, or beside that node alone if it is not joined.
 * `shape` is the body's radii over their mean. */
typedef struct es_beside {
    double distance, radius, height_m;
} es_beside;

es_beside es_landform_beside(const es_landform_node *node, es_vec3 place, es_vec3 shape);

static inline es_vec3 es_landform_place(const float floats[3]) {
    return (es_vec3){floats[0], floats[1], floats[2]};
}

#endif
