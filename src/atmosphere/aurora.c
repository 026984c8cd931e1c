#include "atmosphere/aurora.h"

#include "base/units.h"

/* The north pole of IGRF-13's dipole in 2020. */
static const double POLE_LATITUDE = 80.7 * ES_DEGREE, POLE_LONGITUDE = -72.7 * ES_DEGREE;
static const double EARTH_M = 6371e3;
/* A kilorayleigh of oxygen's green line is 8e11 photons a second from a square metre into a steradian. */
static const double KILORAYLEIGH_CD_M2 = 1.9e-4;

es_aurora es_aurora_of(double kp, es_vec3 up, es_vec3 sun) {
    const es_vec3 north = es_direction(POLE_LONGITUDE, POLE_LATITUDE);
    const es_vec3 pole = es_scale(north, es_dot(north, up) < 0 ? -1 : 1), east = es_unit(es_cross(sun, pole));
    /* At midnight it reaches 66.5 degrees when quiet and 48.1 at Kp 9, as NOAA's forecasts have it. */
    es_aurora aurora = {.body_to_oval = {{es_cross(east, pole), east, pole}},
                        .midnight_colatitude = (23.5 + 2.05 * kp) * ES_DEGREE,
                        .noon_colatitude = (14 + 1.3 * kp) * ES_DEGREE,
                        .width = (4.5 + 1.6 * kp) * ES_DEGREE,
                        .cd_m2 = KILORAYLEIGH_CD_M2 * 3 * pow(1.5, kp)};
    const es_vec3 eye = es_apply(aurora.body_to_oval, up);
    const double edge =
        es_mix(aurora.noon_colatitude, aurora.midnight_colatitude, 0.5 + 0.5 * cos(es_longitude(eye)));
    aurora.sight = fmax(fabs(ES_PI / 2 - es_latitude(eye) - edge + aurora.width / 2) - aurora.width / 2, 0);
    return aurora;
}

bool es_aurora_in_sight(const es_aurora *aurora, double height_m) {
    const double margin = 6 * ES_DEGREE; /* the oval is not the same all round */
    return aurora->sight < margin + acos(EARTH_M / (EARTH_M + ES_AURORA_TOP_M)) +
                               acos(EARTH_M / (EARTH_M + fmax(height_m, 0)));
}

/* Under the oval its curtains and its glow give the sky about half their own luminance on the mean. */
es_rgb es_aurora_lux(const es_aurora *aurora) {
    const double heights = aurora->sight * EARTH_M / (1.3 * ES_AURORA_FOOT_M);
    return es_rgb_scale((es_rgb){0.5, 1.19, 0.55},
                        0.55 * ES_PI * aurora->cd_m2 / pow(1 + heights * heights, 1.2));
}
