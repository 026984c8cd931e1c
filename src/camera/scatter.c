#include "camera/scatter.h"

#include "base/units.h"
#include "base/vector.h"

es_wings es_wings_at(es_wings wings, int height) {
    /* Narrower ones would flicker between pixels, and wider ones outgrow the points that drivers can draw. */
    return (es_wings){wings.share, es_clamp(wings.width_px * height / 1080, 1.2, 5)};
}

double es_glare_core_px(int height) {
    return 0.003 * height;
}

double es_glare_within(double radius_px, int height) {
    return 1 - pow(1 + es_square(radius_px / es_glare_core_px(height)), -ES_GLARE_TAIL);
}

double es_glare_veil(double distance_px, double disc_px, double soft_px, int height) {
    const double from_centre = es_square(fmax(distance_px, disc_px)) + es_square(soft_px);
    const double from_limb = es_square(fmax(distance_px - disc_px, 0)) + es_square(soft_px);
    return ES_GLARE_TAIL / ES_PI / from_centre *
           pow(es_square(es_glare_core_px(height)) / from_limb, ES_GLARE_TAIL);
}

double es_glare_veil_total(double disc_px, double soft_px, int height) {
    enum { OCTAVES = 20, STEPS = 2 * OCTAVES };
    double total = ES_PI * disc_px * disc_px * es_glare_veil(0, disc_px, soft_px, height);
    double beyond = soft_px / 256;
    for (int step = 0; step < STEPS; step++) {
        const double distance = disc_px + beyond;
        total += ES_TAU * distance * beyond * log(2) / 2 * es_glare_veil(distance, disc_px, soft_px, height);
        beyond *= sqrt(2);
    }
    return total + 1 - es_glare_within(disc_px + beyond, height);
}
