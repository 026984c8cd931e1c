#include "query/planning/site_report.h"

#include "astro/world.h"
#include "atmosphere/towns/skyglow.h"
#include "base/number.h"
#include "terrain/earth/ground.h"

es_status es_site_townglow(const es_question *question, double *cd_m2, es_error *error) {
    const es_settings *settings = &question->here.settings;
    const es_place eye = question->eye;
    *cd_m2 = question->has_air ? question->air.townglow_cd_m2 : 0;
    const double share = es_skyglow_share(&settings->environment, es_question_is_on_earth(question),
                                          settings->time, question->height_m);
    if (!question->has_air || share == 0) return ES_OK;
    const es_town_eye under = {eye.latitude, eye.longitude, eye.height_m, eye.height_m - question->height_m};
    ES_TRY(es_skyglow_zenith(es_world_pack(question->here.system.world), &question->air.medium, under, cd_m2,
                             error));
    *cd_m2 *= share;
    return ES_OK;
}

static es_status find_skyglow(const es_question *question, double *mag_arcsec2, es_error *error) {
    double lamps_cd_m2 = 0;
    ES_TRY(es_site_townglow(question, &lamps_cd_m2, error));
    *mag_arcsec2 =
        es_vmag_of_lux(es_lux_of_vmag(ES_NATURAL_MAG_ARCSEC2) + lamps_cd_m2 * es_square(ES_ARCSEC));
    return ES_OK;
}

es_status es_site_report_find(es_question *question, es_site_report *report, es_error *error) {
    const es_settings *settings = &question->here.settings;
    ES_TRY(es_question_survey(question, error));
    const es_pose pose = es_observatory_pose(&question->here, settings->time);
    es_ground ground;
    ES_TRY(es_ground_at(&question->here.system, &pose.terrain, question->eye.latitude,
                        question->eye.longitude, &ground, error));
    report->elevation_m = question->eye.height_m - question->height_m;
    report->surface = es_cover_name(ground.cover);
    es_format(report->zone, sizeof report->zone, "%s", settings->zone[0] ? settings->zone : "UTC");
    ES_TRY(find_skyglow(question, &report->skyglow_mag_arcsec2, error));
    static const char *const sources[2][2] = {{"built-in heights", "real heights"},
                                              {"your horizon", "your horizon and real heights"}};
    report->skyline_from = sources[es_settings_horizon(settings) != NULL][question->has_real_heights];
    return ES_OK;
}
