#include "atmosphere/towns/skyglow.h"

#include "astro/body_class.h"

double es_skyglow_share(const es_environment *environment, bool on_earth, es_instant at,
                        double above_ground_m) {
    if (!on_earth || environment->skyglow != ES_SKYGLOW_AUTO || !isnan(environment->bortle)) return 0;
    return es_lights_of_era(at) * es_smoothstep(60e3, 20e3, above_ground_m);
}

static double rounded(double value, double step) {
    return round(value / step) * step;
}

es_town_eye es_town_eye_rounded(es_town_eye eye) {
    const double turn = 5e-6, ground_m = rounded(eye.ground_m, 10);
    const double above_m = exp(rounded(log(fmax(eye.height_m - eye.ground_m, 2)), 0.03));
    return (es_town_eye){rounded(eye.latitude, turn), rounded(eye.longitude, turn), ground_m + above_m,
                         ground_m};
}

bool es_town_eye_is_near(es_town_eye a, es_town_eye b, bool loosely) {
    const double above_m = a.height_m - a.ground_m, slack_m = loosely ? 300 + 0.1 * above_m : 0;
    const double apart_m =
        ES_EARTH_RADIUS_M * hypot(a.latitude - b.latitude, (a.longitude - b.longitude) * cos(a.latitude));
    return apart_m <= slack_m && fabs(a.ground_m - b.ground_m) <= slack_m &&
           fabs(above_m - (b.height_m - b.ground_m)) <= slack_m / 3;
}

es_status es_skyglow_update(es_skyglow *glow, const es_pack *pack, const es_medium *medium, es_town_eye eye,
                            bool loosely, es_error *error) {
    eye = es_town_eye_rounded(eye);
    if (glow->complete && es_medium_same(&glow->medium, medium) &&
        es_town_eye_is_near(eye, glow->eye, loosely))
        return ES_OK;
    es_town_rings rings;
    const es_status status = es_town_rings_gather(&rings, pack, eye.latitude, eye.longitude, 0, error);
    es_town_dome_fill(&glow->dome, &rings, medium, &eye);
    glow->complete = status == ES_OK;
    glow->version++;
    glow->eye = eye;
    glow->medium = *medium;
    return status;
}

es_status es_skyglow_zenith(const es_pack *pack, const es_medium *medium, es_town_eye eye, double *cd_m2,
                            es_error *error) {
    es_town_rings rings;
    eye = es_town_eye_rounded(eye);
    ES_TRY(es_town_rings_gather(&rings, pack, eye.latitude, eye.longitude, 0, error));
    *cd_m2 = es_luminance(es_town_zenith(&rings, medium, &eye));
    return ES_OK;
}
