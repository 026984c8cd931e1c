#include "astro/address.h"
#include "astro/world.h"
#include "query/planning/answer.h"
#include "query/planning/position.h"
#include "query/planning/shot.h"
#include "time/zone.h"

static es_status locate(const es_question *question, es_position *position, es_error *error) {
    const es_observatory *here = &question->here;
    const es_instant at = here->settings.time;
    const es_observer observer = question->has_site
                                     ? es_observer_on(&here->system, here->subject, question->eye, at)
                                     : es_observer_near(&here->system, here->subject, (es_vec3){0, 0, 0}, at);
    ES_TRY(es_world_prepare(here->system.world, at, error));
    ES_TRY(es_blame("object",
                    es_position_of(&observer, question->has_air ? &question->air : NULL,
                                   question->eye.height_m, question->subject, position, error),
                    error));
    if (!question->has_site) position->az_deg = position->alt_deg = position->refracted_alt_deg = NAN;
    return ES_OK;
}

static es_status add_link(const es_question *question, const char *name, const es_position *position,
                          cJSON *json, es_error *error) {
    const bool is_disc = position->diameter_arcsec > 600;
    const es_shot shot = {.label = name,
                          .at = question->here.settings.time,
                          .object = question->subject,
                          .other = question->subject,
                          .fov_deg = is_disc ? 1.1 : 26.9,
                          .with_horizon = true,
                          .light = is_disc ? ES_SHOT_METERED : ES_SHOT_STARRY};
    if (question->has_site && question->here.system.id == ES_SOL && question->here.subject == ES_EARTH)
        return es_shot_add_link(question, &shot, json, "link", error);
    es_answer_text(json, "link", NULL);
    return ES_OK;
}

static es_status answer_where(es_question *question, cJSON **answer, es_error *error) {
    const es_settings *settings = &question->here.settings;
    char name[ES_NAME_TEXT], address[ES_ADDRESS_TEXT], utc[ES_TIME_TEXT];
    es_position position;
    int day_number = 0;
    if (!question->object[0])
        return es_fail(error, ES_BAD_INPUT, "object: say what to look for, such as Mars, Vega or M31");
    ES_TRY(locate(question, &position, error));
    ES_TRY(es_object_identify(question->here.system.world, question->subject, name, address, error));
    ES_TRY(es_zone_day(question->host, settings->zone, settings->time, &day_number, error));

    cJSON *json = *answer = cJSON_CreateObject();
    es_answer_text(json, "name", name);
    es_answer_text(json, "address", address);
    es_answer_text(json, "utc", es_time_text(settings->time, utc));
    if (settings->zone[0]) es_answer_local(question, json, "local", settings->time);
    es_answer_clock(question, json, day_number);
    es_answer_number(json, "lat_deg", question->has_site ? settings->framing.ground.latitude : NAN, 8);
    es_answer_number(json, "lon_deg", question->has_site ? settings->framing.ground.longitude : NAN, 8);
    es_answer_number(json, "height_m", question->has_site ? question->eye.height_m : NAN, 1);
    for (int i = 0; i < ES_POSITION_COLUMNS; i++)
        es_answer_number(json, es_position_columns[i].key, es_position_value(&position, i),
                         es_position_columns[i].decimals);
    return add_link(question, name, &position, json, error);
}

es_status es_plan_where(const es_world *world, const es_observatory *from, const cJSON *question,
                        cJSON **answer, es_error *error) {
    return es_question_ask(answer_where, false, world, from, question, answer, error);
}
