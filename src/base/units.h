/* Units and constants. Inside the engine everything is SI, and angles are radians. */
#ifndef ES_BASE_UNITS_H
#define ES_BASE_UNITS_H

#include <math.h>

#define ES_PI 3.14159265358979323846
#define ES_TAU (2 * ES_PI)
#define ES_DEGREE (ES_PI / 180)
#define ES_ARCMIN (ES_DEGREE / 60)
#define ES_ARCSEC (ES_DEGREE / 3600)

#define ES_DAY_S 86400.0
#define ES_YEAR_S (365.25 * ES_DAY_S)
#define ES_J2000_JD 2451545.0

#define ES_LIGHT_M_S 299792458.0
#define ES_AU_M 149597870700.0 /* IAU 2012 B2 */
#define ES_LIGHT_YEAR_M (ES_LIGHT_M_S * ES_YEAR_S)
#define ES_PARSEC_M (ES_AU_M / ES_ARCSEC)
#define ES_SUN_RADIUS_M 6.957e8 /* IAU 2015 B3 */

#define ES_SUN_VMAG (-26.74) /* at 1 au, as JPL Horizons has it */
#define ES_V0_LUX 2.54e-6    /* the illuminance from a star of V = 0 above the air */

static inline double es_lux_of_vmag(double vmag) {
    return ES_V0_LUX * pow(10, -0.4 * vmag);
}
static inline double es_vmag_of_lux(double lux) {
    return -2.5 * log10(lux / ES_V0_LUX);
}

#endif
