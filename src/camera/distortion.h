/* Brown's radial distortion, as OpenCV has it: a place r focal lengths from the axis is drawn at
 * r (1 + k1 r^2 + k2 r^4 + k3 r^6). distortion.glsl does the same. */
#ifndef ES_CAMERA_DISTORTION_H
#define ES_CAMERA_DISTORTION_H

/* Zero is none. */
typedef struct es_distortion {
    double k[3];
    double held;  /* the r^2 past which the factor stays as it is, so that the picture never folds */
    double swell; /* by what share of itself it widens the angle of a pixel, at most */
} es_distortion;

/* From factors whose r is 1 at `corner` focal lengths, for a frame that reaches to `reach` of them. */
es_distortion es_distortion_of(const double k[3], double corner, double reach);

/* What it multiplies r by, and what it multiplies a small step along r by. */
double es_distortion_factor(const es_distortion *distortion, double r_squared);
double es_distortion_slope(const es_distortion *distortion, double r_squared);

/* What takes a drawn r back. */
double es_distortion_undoing(const es_distortion *distortion, double drawn_r);

#endif
