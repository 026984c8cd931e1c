/* Where things rise and set for a question's eye: on a level horizon, or on a skyline. */
#include "query/planning/question.h"

es_status es_question_open_ground(const es_question *question, es_terrain *earth, bool *is_real,
                                  es_error *error) {
    const es_observatory *here = &question->here;
    const es_ground_arm *arm = &here->settings.framing.ground;
    const es_terrain_settings measured = {.kind = ES_TERRAIN_MEASURED, .dem = here->settings.terrain.dem};
    *is_real = es_dem_covers(measured.dem, question->eye.latitude, question->eye.longitude);
    if (!*is_real && es_dem_has_files(measured.dem))
        return es_fail(error, ES_BAD_INPUT,
                       "dem: it has no heights at the site; give the tile %c%02.0f%c%03.0f.hgt",
                       arm->latitude < 0 ? 'S' : 'N', fabs(floor(arm->latitude)),
                       arm->longitude < 0 ? 'W' : 'E', fabs(floor(arm->longitude)));
    return es_terrain_open(earth, &here->system, ES_EARTH, &measured, error);
}

static es_status survey_ground(es_question *question, es_error *error) {
    const es_ground_arm *arm = &question->here.settings.framing.ground;
    es_place eye = question->eye;
    es_terrain earth;
    ES_TRY(es_question_open_ground(question, &earth, &question->has_real_heights, error));
    /* An elevation from a map or GPS may lie under the tile's ground, which would hide the whole sky. */
    eye.height_m =
        fmax(es_real_ground_m(&earth, eye.latitude, eye.longitude, 0), arm->elevation_m) + arm->height_m;
    return es_skyline_survey(&earth, eye, question->crests, error);
}

/* With real heights too, whichever is higher makes the skyline. */
static void add_own_horizon(es_question *question, const es_own_horizon *own) {
    for (int step = 0; step < ES_SKYLINE_STEPS; step++) {
        const float altitude = (float)es_own_horizon_altitude(own, ES_TAU * step / ES_SKYLINE_STEPS);
        if (!question->has_real_heights || altitude > question->crests[step].seen)
            question->crests[step] = (es_crest){altitude, altitude, NAN};
    }
}

static void use_crests(es_question *question) {
    for (int step = 0; step < ES_SKYLINE_STEPS; step++) {
        const es_crest *crest = &question->crests[step];
        question->skyline[step] =
            question->has_air
                ? crest->seen - (float)es_air_drop(&question->air, question->eye.height_m, crest->seen)
                : crest->geometric;
    }
    question->horizon.skyline = question->skyline;
    question->horizon.count = ES_SKYLINE_STEPS;
}

es_status es_question_stand(es_question *question, es_error *error) {
    const es_settings *settings = &question->here.settings;
    if (!es_question_is_on_earth(question))
        return es_fail(error, ES_BAD_INPUT,
                       "site: give a place on the Earth, as LAT,LON[,ELEVATION_M] or a city, and a height "
                       "under 3,000 km");
    if (question->object[0] && question->subject.feature)
        return es_fail(error, ES_BAD_INPUT,
                       "object: %s is a place on a world; give that world, or something else in the sky",
                       question->object_name);
    if (question->object[0] && es_is_body(question->subject, ES_EARTH))
        return es_fail(error, ES_BAD_INPUT, "object: the site is on the Earth; give something in its sky");
    const es_own_horizon *own = es_settings_horizon(settings);
    const bool has_heights =
        es_dem_has_files(settings->terrain.dem) ||
        es_dem_covers(settings->terrain.dem, question->eye.latitude, question->eye.longitude);
    question->horizon = es_level_horizon(question->height_m);
    if (has_heights) ES_TRY(survey_ground(question, error));
    if (own) add_own_horizon(question, own);
    if (has_heights || own) use_crests(question);
    return ES_OK;
}

es_status es_question_survey(es_question *question, es_error *error) {
    ES_TRY(es_question_stand(question, error));
    return question->horizon.skyline ? ES_OK : survey_ground(question, error);
}
