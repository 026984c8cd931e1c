#include <stdlib.h>
#include <string.h>

#include "astro/address.h"
#include "base/number.h"
#include "query/planning/answer.h"
#include "query/planning/event_search.h"
#include "query/planning/shot.h"
#include "time/zone.h"

typedef struct names {
    char object[ES_NAME_TEXT], other[ES_NAME_TEXT], title[ES_LABEL_TEXT];
} names;

static const char *article(es_object object) {
    return es_is_body(object, ES_SUN) || es_is_body(object, ES_LUNA) ? "the " : "";
}

static void write_title(const es_event *event, names *n) {
    char *title = n->title;
    const size_t size = sizeof n->title;
    switch (event->kind) {
    case ES_SOLAR_ECLIPSE: es_format(title, size, "%s solar eclipse", event->type); break;
    case ES_LUNAR_ECLIPSE: es_format(title, size, "%s lunar eclipse", event->type); break;
    case ES_OCCULTATION: es_format(title, size, "the Moon hides %s", n->object); break;
    case ES_CONJUNCTION:
        es_format(title, size, "%s meets %s%s", n->object, article(event->other), n->other);
        break;
    case ES_OPPOSITION: es_format(title, size, "%s at opposition", n->object); break;
    case ES_MOON_PHASE:
        es_format(title, size, strchr(event->type, '_') ? "%s" : "%s Moon", event->type);
        break;
    case ES_ALIGNMENT: es_format(title, size, "%s%s on the mark", article(event->object), n->object); break;
    default: es_format(title, size, "transit of %s", n->other); break;
    }
    if (event->kind == ES_MOON_PHASE && strchr(title, '_')) *strchr(title, '_') = ' ';
    if (*title >= 'a' && *title <= 'z') *title += 'A' - 'a';
}

/* What matters most about it, in a few words. */
static const char *summary_of(const es_event *event, char text[ES_LABEL_TEXT]) {
    const bool is_eclipse = event->kind == ES_SOLAR_ECLIPSE || event->kind == ES_LUNAR_ECLIPSE;
    const long seconds = lround(fmax(event->central_s, 0));
    char depth[ES_NAME_TEXT] = "", hindrance[ES_NAME_TEXT] = "";
    if (is_eclipse && seconds > 0)
        es_format(depth, sizeof depth, "%s for %ld min %02ld s", event->type, seconds / 60, seconds % 60);
    else if (is_eclipse && event->obscuration > 0)
        es_format(depth, sizeof depth, "%.1f%% covered", fmin(100 * event->obscuration, 99.9));
    else if (event->kind == ES_CONJUNCTION || event->kind == ES_ALIGNMENT)
        es_format(depth, sizeof depth, "%.2f\u00b0 %s", event->separation / ES_DEGREE,
                  event->kind == ES_ALIGNMENT ? "off" : "apart");

    if (!event->visible)
        es_format(hindrance, sizeof hindrance, "not visible");
    else if (is_eclipse && event->best_obscuration < event->obscuration - 1e-3)
        es_format(hindrance, sizeof hindrance, "only %.0f%% while it is up",
                  floor(100 * event->best_obscuration));
    else if (event->kind == ES_ALIGNMENT && es_is_body(event->object, ES_LUNA))
        es_format(hindrance, sizeof hindrance, "%.0f%% lit%s", 100 * event->moon_lit,
                  event->sun_altitude > 0 ? ", by day" : "");
    else if ((event->kind == ES_OCCULTATION || event->kind == ES_ALIGNMENT) &&
             !es_is_body(event->object, ES_SUN) && event->sun_altitude > 0)
        es_format(hindrance, sizeof hindrance, "by day");
    es_format(text, ES_LABEL_TEXT, "%s%s%s", depth, *depth && *hindrance ? ", " : "", hindrance);
    return text;
}

static es_shot shot_of(const es_event *event, const char *title, bool anywhere) {
    es_shot shot = {.label = title,
                    .at = event->best,
                    .elsewhere = anywhere ? &event->place : NULL,
                    .object = event->object,
                    .other = event->object,
                    .fov_deg = 0.9,
                    .light = ES_SHOT_METERED};
    switch (event->kind) {
    case ES_SOLAR_ECLIPSE: shot.fov_deg = event->best_obscuration == 1 ? 2.7 : 1.1; break;
    case ES_LUNAR_ECLIPSE: shot.fov_deg = 1.1; break;
    case ES_OCCULTATION: shot.other = event->other, shot.fov_deg = 1.1, shot.light = ES_SHOT_STARRY; break;
    case ES_CONJUNCTION:
        shot.other = event->other, shot.light = ES_SHOT_STARRY;
        shot.fov_deg = 2.5 * event->separation / ES_DEGREE + 0.3;
        /* The Moon moves on by half a degree an hour. */
        if (es_is_body(event->other, ES_LUNA))
            shot.fov_deg += 2 + fabs(es_seconds_between(event->peak, event->best)) / 3600;
        break;
    case ES_OPPOSITION:
        shot.fov_deg = event->object.system == ES_SOL && event->object.body <= ES_NEPTUNE ? 0.05 : 5;
        shot.light = shot.fov_deg < 1 ? ES_SHOT_METERED : ES_SHOT_STARRY;
        break;
    case ES_ALIGNMENT: shot.fov_deg = 7; break;
    default: break;
    }
    return shot;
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

static void add_circumstances(const es_question *question, const es_event *event, cJSON *json) {
    es_answer_number(json, "lat_deg", event->place.latitude / ES_DEGREE, 4);
    es_answer_number(json, "lon_deg", event->place.longitude / ES_DEGREE, 4);
    es_answer_degrees(json, "az_deg", event->toward.azimuth);
    es_answer_degrees(json, "alt_deg", event->toward.altitude);
    es_answer_degrees(json, "refracted_alt_deg", es_question_refracted(question, event->toward.altitude));
    es_answer_degrees(json, "sun_alt_deg", event->sun_altitude);
    es_answer_number(json, "moon_illuminated", event->moon_lit, 3);
    es_answer_number(json, "separation_deg", event->separation / ES_DEGREE, 5);
    es_answer_number(json, "magnitude", event->magnitude, 4);
    es_answer_number(json, "obscuration", event->obscuration, 6);
    es_answer_number(json, "duration_s", event->central_s, 1);
    cJSON_AddBoolToObject(json, "visible", event->visible);
    es_answer_utc(json, "best", event->best);
    es_answer_local(question, json, "best_local", event->best);
    es_answer_number(json, "best_obscuration", event->best_obscuration, 6);
    add_contacts(question, event, json);
}

static es_status add_event(const es_question *question, const es_event *event, bool anywhere, cJSON *list,
                           es_error *error) {
    const es_world *world = question->here.system.world;
    const bool is_pair = event->kind <= ES_CONJUNCTION && event->kind != ES_LUNAR_ECLIPSE;
    names n;
    int day_number = 0;
    ES_TRY(es_object_identify(world, event->object, n.object, NULL, error));
    ES_TRY(es_object_identify(world, event->other, n.other, NULL, error));
    ES_TRY(es_zone_day(question->host, question->here.settings.zone, event->peak, &day_number, error));
    write_title(event, &n);
    cJSON *json = es_answer_row(list);
    if (!json) return es_out_of_memory(error);
    es_answer_text(json, "kind", es_event_kind_name(event->kind));
    es_answer_text(json, "type", event->type);
    es_answer_text(json, "title", n.title);
    es_answer_text(json, "summary", summary_of(event, (char[ES_LABEL_TEXT]){0}));
    es_answer_text(json, "object", n.object);
    es_answer_text(json, "other", is_pair ? n.other : NULL);
    es_answer_utc(json, "peak", event->peak);
    es_answer_local(question, json, "local", event->peak);
    es_answer_clock(question, json, day_number);
    cJSON_AddBoolToObject(json, "place_is_greatest", anywhere);
    add_circumstances(question, event, json);
    const es_shot shot = shot_of(event, n.title, anywhere);
    return es_shot_add_link(question, &shot, json, "link", error);
}

static es_status answer_events(es_question *question, cJSON **answer, es_error *error) {
    es_event_search search;
    es_events events;
    ES_TRY(es_event_search_of(question, &search, error));
    *answer = cJSON_CreateArray();
    if (!*answer) return es_out_of_memory(error);
    es_status status = es_events_find(&search, &events, error);
    for (int i = 0; i < events.count && status == ES_OK; i++)
        status = add_event(question, &events.each[i], search.anywhere, *answer, error);
    free(events.each);
    return status;
}

es_status es_plan_events(const es_world *world, const es_observatory *from, const cJSON *question,
                         cJSON **answer, es_error *error) {
    return es_question_ask(answer_events, true, world, from, question, answer, error);
}
