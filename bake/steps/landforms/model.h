/* One body's landforms while they are being made. */
#ifndef BAKE_STEPS_LANDFORMS_MODEL_H
#define BAKE_STEPS_LANDFORMS_MODEL_H

#include "gazetteer.h"
#include "table_writer.h"
#include "terrain/landforms/landforms.h"
#include "terrain/maps.h"

enum { NAIF_MOON = 301, NAIF_MARS = 499 };

typedef struct model {
    const es_body *body;
    const es_pack *pack;
    double radius_m;
    gazetteer named;
    bool *drawn; /* for each named feature: it has its landform */
    es_heights measured;
    es_landforms_header header;
    growing profiles, forms, nodes;
    es_region *regions;
} model;

/* A profile as pairs of distance and rise, and how a landform of it is finished. Lengths are in its radii. */
typedef struct shape {
    double softness, wobble, roughness, calm;
    double knots[ES_MOST_KNOTS][2];
} shape;

typedef struct site {
    double latitude_deg, longitude_deg, radius_m, height_m;
} site;

es_landform_profile profile_of(const shape *form);

/* Starts a landform, to which its nodes are then added. */
void model_begin(model *world, const shape *form);
void model_add_node(model *world, site at, bool joined);
void model_add(model *world, const shape *form, site at);

/* Of the regions and the finished landforms. The last is left out if it is `unfinished`. */
double model_height_m(const model *world, double latitude_deg, double longitude_deg, bool unfinished);

/* Marks it as drawn, and returns it. */
const gazetteer_entry *model_claim(model *world, const char *name);

/* The place that lies a distance from another, toward an azimuth in radians. */
site site_beyond(const model *world, site from, double azimuth, double distance_m);
es_vec3 site_level(site at);

/* Frees it too. */
void model_write(model *world);

/* The stages, in order. */
void lay_out_regions(model *world);
void add_published_landforms(model *world);
void add_named_craters(model *world);
void pin_published_heights(model *world);
void add_named_mountains_and_valleys(model *world);

/* How tall a landform of that shape stands in the body's measured heights, and the share of their relief
 * there that it explains. */
typedef struct fit {
    double height_m, error_m, explained;
} fit;

fit fit_to_measured(const model *world, const shape *form, site at);

#endif
