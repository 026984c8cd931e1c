/* What is in the sky: an object's position, a list of events, and tonight's showpieces. */
#include <stdlib.h>

#include "astro/address.h"
#include "astro/world.h"
#include "query/json/json.h"
#include "query/planning/event_report.h"
#include "query/planning/event_search.h"
#include "query/planning/position.h"
#include "query/planning/tonight/tonight.h"
#include "query/planning/where.h"
#include "time/calendar.h"

/* Of a body that elements place; else null. */
static void add_age(const es_question *question, es_object object, es_instant at, cJSON *json) {
    const es_system *here = &question->here.system;
    const es_elements_age age =
        object.system == here->id ? es_age_of(here, object.body, at) : (es_elements_age){NAN, NULL};
    es_answer_number(json, "elements_age_days", age.days, 2);
    es_answer_text(json, "doubt", age.doubt);
}

static es_status answer_where(es_question *question, cJSON **answer, es_error *error) {
    const es_settings *settings = &question->here.settings;
    char utc[ES_TIME_TEXT];
    es_whereabouts found;
    ES_TRY(es_whereabouts_find(question, &found, error));
    cJSON *json = *answer = cJSON_CreateObject();
    es_answer_text(json, "name", question->object_name);
    es_answer_text(json, "address", found.address);
    es_answer_text(json, "utc", es_time_text(settings->time, utc));
    if (settings->zone[0]) es_answer_local(question, json, "local", settings->time);
    es_answer_clock(question, json, found.day_number);
    es_answer_number(json, "lat_deg", found.site.latitude_deg, 8);
    es_answer_number(json, "lon_deg", found.site.longitude_deg, 8);
    es_answer_number(json, "height_m", found.site.height_m, 1);
    for (int i = 0; i < ES_POSITION_COLUMNS; i++)
        es_answer_number(json, es_position_columns[i].key, es_position_value(&found.position, i),
                         es_position_columns[i].decimals);
    add_age(question, question->subject, settings->time, json);
    if (found.has_picture) return es_answer_link(question, json, "link", &found.plan, error);
    es_answer_text(json, "link", NULL);
    return ES_OK;
}

es_status es_plan_where(const es_world *world, const es_observatory *from, const cJSON *question,
                        cJSON **answer, es_error *error) {
    return es_question_ask(answer_where, false, world, from, question, answer, error);
}

static void add_contacts(const es_question *question, const es_event *event, cJSON *json) {
    cJSON *contacts = cJSON_AddArrayToObject(json, "contacts");
    for (const es_contact *contact = event->contacts; contact < event->contacts + event->contact_count;
         contact++) {
        cJSON *row = es_answer_row(contacts);
        es_answer_text(row, "name", contact->name);
        es_answer_utc(row, "utc", contact->at);
        es_answer_local(question, row, "local", contact->at);
        es_answer_degrees(row, "az_deg", contact->toward.azimuth);
        es_answer_degrees(row, "alt_deg", contact->toward.altitude);
    }
}

static void add_circumstances(const es_question *question, const es_event *event,
                              const es_event_report *report, cJSON *json) {
    es_answer_number(json, "lat_deg", event->place.latitude / ES_DEGREE, 4);
    es_answer_number(json, "lon_deg", event->place.longitude / ES_DEGREE, 4);
    es_answer_degrees(json, "az_deg", event->toward.azimuth);
    es_answer_degrees(json, "alt_deg", event->toward.altitude);
    es_answer_degrees(json, "refracted_alt_deg", report->refracted_altitude);
    es_answer_degrees(json, "sun_alt_deg", event->sun_altitude);
    es_answer_number(json, "moon_illuminated", event->moon_lit, 3);
    es_answer_number(json, "separation_deg", event->separation / ES_DEGREE, 5);
    es_answer_number(json, "magnitude", event->magnitude, 4);
    es_answer_number(json, "obscuration", event->obscuration, 6);
    es_answer_number(json, "duration_s", event->central_s, 1);
    for (const es_figure *figure = event->figures; figure < event->figures + event->figure_count; figure++)
        es_answer_number(json, figure->key, figure->value, figure->decimals);
    add_age(question, event->object, event->peak, json);
    cJSON_AddBoolToObject(json, "visible", event->visible);
    es_answer_utc(json, "best", event->best);
    es_answer_local(question, json, "best_local", event->best);
    es_answer_number(json, "best_obscuration", event->best_obscuration, 6);
    add_contacts(question, event, json);
}

static es_status add_event(const es_question *question, const es_event *event, cJSON *list, es_error *error) {
    es_event_report report;
    ES_TRY(es_event_describe(question, event, &report, error));
    cJSON *json = es_answer_row(list);
    if (!json) return es_out_of_memory(error);
    es_answer_text(json, "kind", es_event_kind_name(event->kind));
    es_answer_text(json, "type", event->type);
    es_answer_text(json, "title", report.words.title);
    es_answer_text(json, "summary", report.words.summary);
    es_answer_text(json, "object", report.words.object);
    es_answer_text(json, "other", report.words.other[0] ? report.words.other : NULL);
    es_answer_utc(json, "peak", event->peak);
    es_answer_local(question, json, "local", event->peak);
    es_answer_clock(question, json, report.day_number);
    cJSON_AddBoolToObject(json, "place_is_greatest", !question->has_site);
    add_circumstances(question, event, &report, json);
    return es_answer_link(question, json, "link", &report.plan, error);
}

static es_status answer_events(es_question *question, cJSON **answer, es_error *error) {
    es_event_search search;
    es_events events;
    ES_TRY(es_event_search_of(question, &search, error));
    *answer = cJSON_CreateArray();
    if (!*answer) return es_out_of_memory(error);
    es_status status = es_events_find(&search, &events, error);
    for (int i = 0; i < events.count && status == ES_OK; i++) {
        status = add_event(question, &events.each[i], *answer, error);
        es_world_progress(search.sol->world, "events", i + 1, events.count);
    }
    free(events.each);
    return status;
}

es_status es_plan_events(const es_world *world, const es_observatory *from, const cJSON *question,
                         cJSON **answer, es_error *error) {
    return es_question_ask(answer_events, true, world, from, question, answer, error);
}

static es_status add_showpiece(const es_question *question, int day_number, const es_showpiece *piece,
                               cJSON *json, es_error *error) {
    const es_system *sol = &question->here.system;
    char address[ES_ADDRESS_TEXT], date[ES_TIME_TEXT];
    es_picture_plan plan = piece->plan;
    plan.label = piece->name;
    if (!json) return es_out_of_memory(error);
    ES_TRY(es_object_identify(sol->world, sol->seed, plan.object, NULL, address, error));
    es_answer_text(json, "name", piece->name);
    es_answer_text(json, "kind", piece->kind);
    es_answer_text(json, "summary", piece->summary);
    es_answer_text(json, "address", address);
    es_answer_text(json, "aid", es_aid_name(piece->aid));
    es_answer_text(json, "date", es_date_text(day_number, date));
    es_answer_clock(question, json, day_number);
    es_answer_utc(json, "best", plan.at);
    es_answer_local(question, json, "best_local", plan.at);
    es_answer_utc(json, "from", piece->from);
    es_answer_local(question, json, "from_local", piece->from);
    es_answer_utc(json, "until", piece->until);
    es_answer_local(question, json, "until_local", piece->until);
    es_answer_degrees(json, "az_deg", piece->toward.azimuth);
    es_answer_degrees(json, "alt_deg", piece->toward.altitude);
    es_answer_number(json, "vmag", piece->vmag, 1);
    return es_answer_link(question, json, "link", &plan, error);
}

static es_status answer_tonight(es_question *question, cJSON **answer, es_error *error) {
    es_tonight tonight;
    *answer = cJSON_CreateArray();
    es_status status = es_tonight_find(question, &tonight, error);
    for (int i = 0; i < tonight.count && status == ES_OK; i++)
        status = add_showpiece(question, tonight.day_number, &tonight.each[i], es_answer_row(*answer), error);
    free(tonight.each);
    return status;
}

es_status es_plan_tonight(const es_world *world, const es_observatory *from, const cJSON *question,
                          cJSON **answer, es_error *error) {
    return es_question_ask(answer_tonight, true, world, from, question, answer, error);
}
