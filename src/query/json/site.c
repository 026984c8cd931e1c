/* Answers about places: a site with its skyline, and where to stand for a landmark. */
#include <stdlib.h>

#include "query/json/json.h"
#include "query/planning/site_report.h"
#include "query/standing/maps.h"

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
    es_answer_text(json, "skyline_from", report.skyline_from);
    add_skyline(question, cJSON_AddArrayToObject(json, "skyline"));
    return ES_OK;
}

es_status es_plan_site(const es_world *world, const es_observatory *from, const cJSON *question,
                       cJSON **answer, es_error *error) {
    return es_question_ask(answer_site, true, world, from, question, answer, error);
}

static void add_stance(const es_stance *stance, cJSON *json) {
    es_answer_utc(json, "utc", stance->at);
    es_answer_number(json, "lat_deg", stance->ground.latitude / ES_DEGREE, 6);
    es_answer_number(json, "lon_deg", stance->ground.longitude / ES_DEGREE, 6);
    es_answer_number(json, "elevation_m", stance->ground.height_m, 1);
    es_answer_number(json, "distance_km", stance->top.distance_m / 1000, 3);
}

static void add_outlook(const es_standing_question *asked, const es_standing *standing, cJSON *json) {
    const es_bearing top = standing->best.top;
    es_answer_degrees(json, "az_deg", top.azimuth);
    es_answer_degrees(json, "alt_deg", top.altitude);
    es_answer_number(json, "disc_m", 2 * standing->radius * top.distance_m / cos(top.altitude), 1);
    cJSON_AddBoolToObject(json, "water", standing->in_water);
    cJSON_AddBoolToObject(json, "blocked", standing->blocked);
    es_answer_number(json, "landmark_shown", standing->shown_share, 2);
    cJSON_AddBoolToObject(json, "real_heights", asked->has_real_heights);
    es_answer_degrees(json, "sun_alt_deg", standing->sun_altitude);
    es_answer_number(json, "moon_illuminated", standing->moon_lit, 3);
    cJSON_AddBoolToObject(json, "visible", standing->outshines_sky);
}

static es_status add_standing(const es_standing_question *asked, const es_standing *standing, cJSON *json,
                              es_error *error) {
    const es_question *question = asked->question;
    const es_standing_words words = es_standing_describe(asked, standing);
    const es_picture_plan plan = es_standing_plan(asked, standing, words.title);
    int day_number = 0;
    if (!json) return es_out_of_memory(error);
    ES_TRY(es_question_day(question, standing->best.at, &day_number, error));
    es_answer_text(json, "title", words.title);
    es_answer_text(json, "summary", words.summary);
    es_answer_text(json, "object", asked->search.body == ES_SUN ? "Sun" : "Moon");
    es_answer_text(json, "type", standing->rising ? "rising" : "setting");
    es_answer_text(json, "landmark", es_standing_landmark(asked));
    es_answer_local(question, json, "local", standing->best.at);
    es_answer_clock(question, json, day_number);
    add_stance(&standing->best, json);
    add_outlook(asked, standing, json);
    es_answer_number(json, "focal_mm", es_plan_focal_mm(question, &plan), 1);
    ES_TRY(es_answer_link(question, json, "link", &plan, error));
    cJSON *line = cJSON_AddArrayToObject(json, "line");
    for (int i = 0; i < standing->count; i++) add_stance(&standing->line[i], es_answer_row(line));
    return ES_OK;
}

static es_status write_standings(const es_standing_question *asked, const es_standings *found, cJSON **answer,
                                 es_error *error) {
    char *text = NULL;
    if (asked->question->map == ES_MAP_NONE) {
        *answer = cJSON_CreateArray();
        for (int i = 0; i < found->count; i++)
            ES_TRY(add_standing(asked, &found->each[i], es_answer_row(*answer), error));
        return ES_OK;
    }
    ES_TRY(es_standings_map(asked, found, asked->question->map, &text, error));
    const bool added = cJSON_AddStringToObject(*answer = cJSON_CreateObject(), "text", text);
    free(text);
    return added ? ES_OK : es_out_of_memory(error);
}

static es_status answer_stand(es_question *question, cJSON **answer, es_error *error) {
    es_standing_question asked;
    es_standings found;
    ES_TRY(es_standing_begin(question, &asked, error));
    es_status status = es_standings_find(&asked.search, &found, error);
    if (status == ES_OK) status = write_standings(&asked, &found, answer, error);
    free(found.each);
    return status;
}

es_status es_plan_stand(const es_world *world, const es_observatory *from, const cJSON *question,
                        cJSON **answer, es_error *error) {
    return es_question_ask(answer_stand, true, world, from, question, answer, error);
}
