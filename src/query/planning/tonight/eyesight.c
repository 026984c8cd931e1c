#include "query/planning/tonight/eyesight.h"

#include "base/units.h"
#include "base/vector.h"

static const double PUPIL_MM = 7;
/* At night the eye sums the light of about a square degree. Past that the threshold rises with the area, and
 * the exponent says how gently (Crumey 2014, MNRAS 442, 2600). */
static const double RICCO_STERADIANS = ES_DEGREE * ES_DEGREE, RICCO_EXPONENT = 0.6;

static const struct {
    const char *name;
    double aperture_mm, power, lost_mag;
} aids[ES_AIDS] = {{"eye", 7, 1, 0}, {"binoculars", 50, 10, 0.3}, {"telescope", 150, 50, 0.3}};

const char *es_aid_name(es_aid aid) {
    return aids[aid].name;
}

/* Schaefer 1990, PASP 102, 212. */
double es_limiting_vmag(double sky_mag_arcsec2) {
    return 7.93 - 5 * log10(pow(10, 4.316 - sky_mag_arcsec2 / 5) + 1);
}

double es_glow_margin(es_glow glow, double sky_mag_arcsec2, es_aid aid) {
    const double gain = 5 * log10(aids[aid].aperture_mm / PUPIL_MM) - aids[aid].lost_mag;
    const double seen_sky = sky_mag_arcsec2 + 5 * log10(aids[aid].power) - gain;
    const double areas = glow.steradians * es_square(aids[aid].power) / RICCO_STERADIANS;
    const double spread = 2.5 / RICCO_EXPONENT * log10(1 + pow(areas, RICCO_EXPONENT));
    return es_limiting_vmag(seen_sky) + gain - spread - glow.vmag;
}
