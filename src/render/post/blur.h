/* Defocus, the Airy pattern and seeing. A wide blur is gathered at a lower resolution, so its cost is
 * bounded. */
#ifndef ES_RENDER_POST_BLUR_H
#define ES_RENDER_POST_BLUR_H

#include "base/quality.h"
#include "camera/lens.h"
#include "gpu/gpu.h"
#include "scene/bounds.h"

enum { ES_BLUR_LEVELS = 8, ES_WIDEST_BLUR_PX = 512, ES_SOFTENING_PX = 4 };

/* Radii in pixels. One that is too small to see is 0, and costs nothing. */
typedef struct es_blur_plan {
    double defocus_px;   /* the widest in the frame */
    double far_px;       /* the signed radius at infinity */
    double per_nearness; /* its growth with 1 / distance in metres */
    bool by_distance;    /* the picture's alpha must hold 1 / distance */
    double airy_px;      /* of the first dark ring */
    double obstruction;  /* as es_optics has it */
    double seeing_px;    /* where the air's blur is cut off */
    double share;        /* of the light that is blurred */
    int most_taps;       /* the widest radius that is gathered, in texels */
} es_blur_plan;

/* `nearest_m` is the least distance of anything in the frame, and may be INFINITY. */
es_blur_plan es_blur_plan_of(const es_lens *lens, int height, double nearest_m, es_quality quality);

/* `width_px` is at half the peak. */
void es_blur_add_seeing(es_blur_plan *plan, double width_px);

/* How far the blurs carry light, and the grid on which they work, which tiles must keep to. */
int es_blur_reach_px(const es_blur_plan *plan);
int es_blur_grid_px(const es_blur_plan *plan);

/* Zero is an empty one. */
typedef struct es_blur {
    es_target reduced[ES_BLUR_LEVELS], gathered;
} es_blur;

/* Blurs `light` in place. */
void es_blur_draw(es_blur *blur, es_gpu *gpu, const es_blur_plan *plan, const es_target *light);

/* Spreads a `share` of the light in `box`, and just round it, over the nearest ES_SOFTENING_PX. */
void es_blur_soften(es_blur *blur, es_gpu *gpu, es_pixel_box box, double share, const es_target *light);

#endif
