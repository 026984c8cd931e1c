#include "query/planning/site_report.h"

#include "base/number.h"

static double zenith_mag_arcsec2(const es_question *question) {
    const double natural = 22, lamps_cd_m2 = question->has_air ? question->air.townglow_cd_m2 : 0;
    return natural - 2.5 * log10(1 + lamps_cd_m2 * es_square(ES_ARCSEC) / es_lux_of_vmag(natural));
}

es_status es_site_report_find(es_question *question, es_site_report *report, es_error *error) {
    const es_settings *settings = &question->here.settings;
    ES_TRY(es_question_survey(question, error));
    report->elevation_m = question->eye.height_m - question->height_m;
    report->surface = question->here.ground_m == 0 ? "water" : "land";
    es_format(report->zone, sizeof report->zone, "%s", settings->zone[0] ? settings->zone : "UTC");
    report->skyglow_mag_arcsec2 = zenith_mag_arcsec2(question);
    static const char *const sources[2][2] = {{"built-in heights", "real heights"},
                                              {"your horizon", "your horizon and real heights"}};
    report->skyline_from = sources[es_settings_horizon(settings) != NULL][question->has_real_heights];
    return ES_OK;
}
