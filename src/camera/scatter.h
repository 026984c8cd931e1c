/* Where the optics put the light that they scatter. Distances are in pixels of a picture `height` tall, and
 * the pattern is fixed on the sensor, so it looks the same at any size. */
#ifndef ES_CAMERA_SCATTER_H
#define ES_CAMERA_SCATTER_H

/* Glare falls as (core^2 + r^2)^-(1 + ES_GLARE_TAIL): between the inverse square and the inverse cube. */
#define ES_GLARE_TAIL 0.3

double es_glare_core_px(int height);

/* The share of a point's scattered light that lands within `radius_px` of it. */
double es_glare_within(double radius_px, int height);

/* The share of a disc's scattered light that one pixel gets, `distance_px` from its centre. The pattern is
 * softened by `soft_px`, and near the disc it falls short: es_glare_veil_total says by how much. */
double es_glare_veil(double distance_px, double disc_px, double soft_px, int height);
double es_glare_veil_total(double disc_px, double soft_px, int height);

#endif
