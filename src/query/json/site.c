/* A site with its skyline. */
#include "query/json/json.h"
#include "query/planning/site_report.h"

static void add_skyline(const es_question *question, cJSON *list) {
    for (int step = 0; step < ES_SKYLINE_STEPS; step++) {
        cJSON *row = es_answer_row(list);
        es_answer_degrees(row, "az_deg", ES_TAU * step / ES_SKYLINE_STEPS);
        es_answer_degrees(row, "alt_deg", question->crests[step].geometric);
        es_answer_number(row, "distance_km", question->crests[step].distance_m / 1000, 2);
    }
}

static es_status answer_site(es_question *question, cJSON **answer, es_error *error) {
    const es_ground_arm *arm = &question->here.settings.framing.ground;
    es_site_report report;
    ES_TRY(es_site_report_find(question, &report, error));
    cJSON *json = *answer = cJSON_CreateObject();
    es_answer_number(json, "lat_deg", arm->latitude, 8);
    es_answer_number(json, "lon_deg", arm->longitude, 8);
    es_answer_number(json, "elevation_m", report.elevation_m, 1);
    es_answer_text(json, "zone", report.zone);
    es_answer_text(json, "surface", report.surface);
    es_answer_number(json, "skyglow_mag_arcsec2", report.skyglow_mag_arcsec2, 2);
    add_skyline(question, cJSON_AddArrayToObject(json, "skyline"));
    return ES_OK;
}

es_status es_plan_site(const es_world *world, const es_observatory *from, const cJSON *question,
                       cJSON **answer, es_error *error) {
    return es_question_ask(answer_site, true, world, from, question, answer, error);
}
