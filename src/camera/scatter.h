/* Where the optics put the light that they scatter. Distances are in pixels of a picture `height` tall, and
 * the pattern is fixed on the sensor, so it looks the same at any size. */
#ifndef ES_CAMERA_SCATTER_H
#define ES_CAMERA_SCATTER_H

/* Glare falls as (core^2 + r^2)^-(1 + ES_GLARE_TAIL): between the inverse square and the inverse cube. */
#define ES_GLARE_TAIL 0.3

/* A lens leaves `share` of a bright point's light in wings round its core. Zero is a perfect one. */
typedef struct es_wings {
    double share, width_px;
} es_wings;

/* A point whose exposed light sums to less than this has none. */
#define ES_WINGLESS_EXPOSED 0.6

/* From those of a picture of 1,080 rows. */
es_wings es_wings_at(es_wings wings, int height);
static inline double es_wings_reach_px(es_wings wings) {
    return 10 * wings.width_px;
}

double es_glare_core_px(int height);

/* The share of a point's scattered light that lands within `radius_px` of it. */
double es_glare_within(double radius_px, int height);

/* The share of a disc's scattered light that one pixel gets, `distance_px` from its centre. The pattern is
 * softened by `soft_px`, and near the disc it falls short: es_glare_veil_total says by how much. */
double es_glare_veil(double distance_px, double disc_px, double soft_px, int height);
double es_glare_veil_total(double disc_px, double soft_px, int height);

#endif
