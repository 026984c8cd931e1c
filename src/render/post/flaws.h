/* What the optics do to a picture by its distance from the axis, in the display's pass. */
#ifndef ES_RENDER_POST_FLAWS_H
#define ES_RENDER_POST_FLAWS_H

#include "camera/lens.h"
#include "gpu/gpu.h"
#include "scene/scene.h"

/* Zero is a perfect lens. Lengths are pixels of the whole picture. */
typedef struct es_flaws {
    double axis_x, axis_y, corner_px;
    es_vec3 vignetting;
    double red_fringe, blue_fringe;
    double lift_x, lift_y; /* by which the air has moved green light */
    int reach_px;          /* how far red and blue are from green; 0 if that cannot be seen */
    double stop_px;        /* the radius of an eyepiece's field stop, or 0 */
    double retina_share;   /* of a thing's brightness to the naked eye */
} es_flaws;

es_flaws es_flaws_of(const es_lens *lens, const es_scene *whole);

/* The air's blur at the middle of the frame, as its width at half the peak. */
double es_seeing_px(const es_lens *lens, const es_scene *whole);

const char *es_flaw_defines(const es_flaws *flaws);
void es_flaws_bind(es_gpu *gpu, const es_flaws *flaws);

#endif
