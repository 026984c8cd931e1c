/* A cloud field laid round a body as a spherical shell, as one eye has it at one instant. */
#ifndef ES_ATMOSPHERE_CLOUDS_LAYER_H
#define ES_ATMOSPHERE_CLOUDS_LAYER_H

#include "atmosphere/clouds/field.h"
#include "atmosphere/clouds/settings.h"

/* The field's side over the width of a large cloud. */
#define ES_CLOUD_WIDTHS 12.8
/* The detail volume's side at its two scales, in voxels of the field. */
#define ES_COARSE_DETAIL 17.0
#define ES_FINE_DETAIL 3.9

typedef struct es_cloud_layer {
    double radius_m;        /* of the shell's sphere at the eye */
    double bottom_m, top_m; /* above the eye */
    es_mat3 globe_to_level; /* to the field's axes at the eye */
    es_vec3 voxel_m;
    es_vec3 eye;          /* in the field, in voxels */
    es_vec3 coarse, fine; /* where the field's origin lies in the detail volume, as shares of its side */
    double extinction;    /* per metre of solid cloud */
    double presence;      /* 1, falling to 0 as the eye climbs to where the body's cloud map takes over */
} es_cloud_layer;

/* No flat pattern fits a sphere, so it is laid on the plane of the nearest of some 200 fixed points. */
es_mat3 es_cloud_pattern_axes(es_vec3 up);

/* `up` is the eye's direction from the centre, in globe space, and heights are above the ellipsoid. */
es_cloud_layer es_cloud_layer_at(const es_cloud_settings *clouds, double radius_m, es_vec3 up,
                                 double height_m, double ground_m, double seconds_since_j2000);

/* The share of light that crosses the layer unscattered, from space to the eye along a unit ray in globe
 * space. cloud_field.glsl has the same density, and a test holds the two together. */
double es_cloud_transmittance(const es_cloud_field *field, const es_cloud_layer *layer, es_vec3 ray);

#endif
