#include <stdlib.h>
#include <string.h>

#include "astro/address.h"
#include "astro/world.h"
#include "earthshine/almanac.h"
#include "query/planning/planning.h"
#include "query/planning/position.h"
#include "time/scales.h"

static es_status ask(es_planner *planner, const es_world *world, const char *question, char **answer,
                     es_error *error) {
    cJSON *asked = NULL, *answered = NULL;
    *answer = NULL;
    ES_TRY(es_json_parse(question ? question : "", &asked, error));
    const es_status status = planner(world, NULL, asked, &answered, error);
    cJSON_Delete(asked);
    ES_TRY(status);
    *answer = es_json_finish(answered, false);
    return *answer ? ES_OK : es_out_of_memory(error);
}

es_status es_ask_where(const es_world *world, const char *question, char **answer, es_error *error) {
    return ask(es_plan_where, world, question, answer, error);
}

es_status es_ask_almanac(const es_world *world, const char *question, char **answer, es_error *error) {
    return ask(es_plan_almanac, world, question, answer, error);
}

es_status es_ask_events(const es_world *world, const char *question, char **answer, es_error *error) {
    return ask(es_plan_events, world, question, answer, error);
}

void es_answer_free(char *answer) {
    free(answer);
}

es_status es_where(const es_world *world, const char *name, es_location site, double unix_s,
                   es_position *position, es_error *error) {
    if (position->size < offsetof(es_position, dec_icrs_deg))
        return es_fail(error, ES_BAD_INPUT, "the position needs its `size` set to sizeof(es_position)");
    if (!(fabs(site.latitude_deg) <= 90 && fabs(site.longitude_deg) <= 360 && site.height_m >= -2e4 &&
          site.height_m <= 1e9))
        return es_fail(error, ES_BAD_INPUT,
                       "site: give a latitude within 90 degrees, a longitude within 360, and a height from "
                       "-20 km to a million km");
    const es_instant at = fabs(unix_s) < 1e12 ? es_instant_of_unix(unix_s) : (es_instant){NAN, 0};
    if (!es_time_in_range(at))
        return es_fail(error, ES_BAD_INPUT, "time: %g s lies outside the years -13000 to 17000", unix_s);
    es_object object;
    es_system sol;
    es_air air;
    es_position found;
    ES_TRY(es_resolve(world, name, &object, error));
    ES_TRY(es_system_open(world, ES_SOL, &sol, error));
    ES_TRY(es_world_prepare(world, at, error));
    const es_place place = {site.latitude_deg * ES_DEGREE, site.longitude_deg * ES_DEGREE, site.height_m};
    const es_observer observer = es_observer_on(&sol, ES_EARTH, place, at);
    const bool has_air =
        es_air_around(es_system_body(&sol, ES_EARTH), NULL, site.height_m, fmin(site.height_m, 0), &air);
    ES_TRY(es_position_of(&observer, has_air ? &air : NULL, site.height_m, object, &found, error));
    ES_TRY(es_pack_check(es_world_pack(world), ES_OK, error));
    found.size = position->size < sizeof found ? position->size : sizeof found;
    memcpy(position, &found, found.size);
    return ES_OK;
}
