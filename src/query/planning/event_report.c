#include "query/planning/event_report.h"

#include <string.h>

#include "astro/address.h"
#include "base/number.h"
#include "time/zone.h"

static const char *article(es_object object) {
    return es_is_body(object, ES_SUN) || es_is_body(object, ES_LUNA) ? "the " : "";
}

static void write_title(const es_event *event, es_event_report *report) {
    char *title = report->title;
    const size_t size = sizeof report->title;
    switch (event->kind) {
    case ES_SOLAR_ECLIPSE: es_format(title, size, "%s solar eclipse", event->type); break;
    case ES_LUNAR_ECLIPSE: es_format(title, size, "%s lunar eclipse", event->type); break;
    case ES_OCCULTATION: es_format(title, size, "the Moon hides %s", report->object); break;
    case ES_CONJUNCTION:
        es_format(title, size, "%s meets %s%s", report->object, article(event->other), report->other);
        break;
    case ES_OPPOSITION: es_format(title, size, "%s at opposition", report->object); break;
    case ES_MOON_PHASE:
        es_format(title, size, strchr(event->type, '_') ? "%s" : "%s Moon", event->type);
        break;
    case ES_ALIGNMENT:
        es_format(title, size, "%s%s on the mark", article(event->object), report->object);
        break;
    default: es_format(title, size, "transit of %s", report->other); break;
    }
    if (event->kind == ES_MOON_PHASE && strchr(title, '_')) *strchr(title, '_') = ' ';
    if (*title >= 'a' && *title <= 'z') *title += 'A' - 'a';
}

/* What matters most about it, in a few words. */
static void write_summary(const es_event *event, char text[ES_LABEL_TEXT]) {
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
}

static es_picture_plan plan_of(const es_event *event, const char *title, bool anywhere) {
    es_picture_plan plan = {.label = title,
                            .at = event->best,
                            .elsewhere = anywhere ? &event->place : NULL,
                            .object = event->object,
                            .other = event->object,
                            .fov_deg = 0.9,
                            .mode = ES_MODE_AUTOMATIC};
    switch (event->kind) {
    case ES_SOLAR_ECLIPSE: plan.fov_deg = event->best_obscuration == 1 ? 2.7 : 1.1; break;
    case ES_LUNAR_ECLIPSE: plan.fov_deg = 1.1; break;
    case ES_OCCULTATION: plan.other = event->other, plan.fov_deg = 1.1, plan.mode = ES_MODE_ENHANCED; break;
    case ES_CONJUNCTION:
        plan.other = event->other, plan.mode = ES_MODE_ENHANCED;
        plan.fov_deg = 2.5 * event->separation / ES_DEGREE + 0.3;
        /* The Moon moves on by half a degree an hour. */
        if (es_is_body(event->other, ES_LUNA))
            plan.fov_deg += 2 + fabs(es_seconds_between(event->peak, event->best)) / 3600;
        break;
    case ES_OPPOSITION:
        plan.fov_deg = es_is_solar(event->object) && event->object.body <= ES_NEPTUNE ? 0.05 : 5;
        plan.mode = plan.fov_deg < 1 ? ES_MODE_AUTOMATIC : ES_MODE_ENHANCED;
        break;
    case ES_ALIGNMENT: plan.fov_deg = 7; break;
    default: break;
    }
    return plan;
}

es_status es_event_describe(const es_question *question, const es_event *event, es_event_report *report,
                            es_error *error) {
    const es_world *world = question->here.system.world;
    const bool is_pair = event->kind <= ES_CONJUNCTION && event->kind != ES_LUNAR_ECLIPSE;
    report->other[0] = '\0';
    ES_TRY(es_object_identify(world, event->object, report->object, NULL, error));
    if (is_pair) ES_TRY(es_object_identify(world, event->other, report->other, NULL, error));
    write_title(event, report);
    write_summary(event, report->summary);
    report->refracted_altitude = es_question_refracted(question, event->toward.altitude);
    report->plan = plan_of(event, report->title, !question->has_site);
    return es_zone_day(question->host, question->here.settings.zone, event->peak, &report->day_number, error);
}
