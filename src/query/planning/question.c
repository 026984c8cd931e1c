#include "query/planning/question.h"

#include "astro/address.h"
#include "astro/world.h"
#include "base/number.h"
#include "query/standing/standing.h"
#include "settings/fields.h"
#include "time/calendar.h"
#include "time/zone.h"

#define ES_FIELD_OWNER es_question
#define KEY(kind, member, ...) ES_FIELD_ROW(kind, member, .key = #member, __VA_ARGS__)

static const char kind_choices[] =
#define KIND(id, name) #name ", "
#include "query/events/kinds.def"
#undef KIND
    "eclipse or transit, or several split by commas";

// clang-format off
const es_field es_question_fields[] = {
    KEY(STRING, object, .choices = "a name or an address", .help = "The object that is asked about")
    KEY(STRING, date, .choices = "a date", .help = "The almanac's day, on the site's clock")
    KEY(STRING, from, .choices = "a date or a time", .help = "Where the search, or the almanac's 24 hours, begin")
    KEY(STRING, to, .choices = "a date or a time", .help = "Where they end; a date alone includes that day")
    KEY(INTEGER, days, .low = 1, .high = ES_MOST_EVENT_YEARS * 365.25, .help = "How many days, in place of `to`")
    KEY(INTEGER, most_days, .low = 1, .high = ES_MOST_ALMANAC_DAYS, .help = "Refuses an almanac that is longer")
    KEY(STRING, kind, .choices = kind_choices,
        .help = "The kinds of event to find")
    KEY(NUMBER, azimuth, .unit = "deg", .low = 0, .high = 360,
        .help = "Finds when the Sun, the Moon or the object stands at this azimuth")
    KEY(NUMBER, altitude, .unit = "deg", .low = -90, .high = 90,
        .help = "In events, that mark's altitude as seen; in the almanac, the least for a window")
    KEY(NUMBER, within, .unit = "deg", .low = 0.001, .high = 15,
        .help = "The widest conjunction or miss of a satellite's transit (3), or the widest miss of the mark (0.5)")
    KEY(NUMBER, magnitude, .low = -2, .high = 6, .help = "The faintest occulted star, or passing satellite (3)")
    KEY(NUMBER, away, .unit = "m", .low = 10, .high = ES_FARTHEST_STANCE_M,
        .help = "How far from the landmark to stand; by default, where it is 3 degrees up")
    KEY(STRING, near, .choices = "a town or LAT,LON", .help = "Only spots close to this place")
    KEY(NUMBER, reach, .unit = "m", .low = 1, .high = ES_FARTHEST_STANCE_M,
        .help = "How close; by default a tenth of its distance from the landmark")
    KEY(SWITCH, centred, .help = "Puts the disc's centre on the landmark's top, and not its lower edge")
    KEY(CHOICE, map, .choices = "none|gpx|geojson", .help = "Gives the standing lines as the text of such a file")
    KEY(SWITCH, all, .help = "Also lists events that the horizon or the daylight hides")
};
// clang-format on
const int es_question_field_count = ES_COUNT(es_question_fields);

void es_question_begin(es_question *question, const es_world *world, const es_observatory *from) {
    question->azimuth = question->altitude = question->within = question->magnitude = NAN;
    question->away = question->reach = NAN;
    es_request_begin(&question->request, from ? &from->settings : NULL, ES_SCOPE_VIEWER);
    if (from) return;
    question->request.settings.seed = (int)es_world_seed(world).number;
    question->request.settings.generator = es_world_seed(world).generator;
}

static es_status solve_picture(es_question *question, const es_world *world, const es_observatory *from,
                               es_error *error) {
    if (from && question->request.count == 0) {
        question->here = *from;
        return ES_OK;
    }
    ES_TRY(es_request_solve(&question->request, world, &question->here, error));
    return question->here.provisional ? es_fail(error, ES_PENDING, "the ground's heights are on their way")
                                      : ES_OK;
}

static void find_eye(es_question *question) {
    const es_request *request = &question->request;
    const es_observatory *here = &question->here;
    const es_ground_arm *arm = &here->settings.framing.ground;
    const double standing_m = 2;
    question->has_site = here->settings.framing.arm == ES_ARM_SURFACE;

    if (es_request_order(request, ES_KEY_HEIGHT) || arm->height_m != standing_m)
        question->height_m = arm->height_m;
    question->eye = (es_place){arm->latitude * ES_DEGREE, arm->longitude * ES_DEGREE,
                               here->ground_m + question->height_m};
    question->has_air = es_air_around(es_observatory_subject(here), &here->settings.environment,
                                      question->eye.height_m, here->ground_m, &question->air);
}

/* A two-hour shutter from the picture on screen would ruin an eclipse. */
static void prepare_links(es_question *question) {
    static const es_field_id renewed[] = {ES_KEY_FSTOP, ES_KEY_SHUTTER,      ES_KEY_ISO,    ES_KEY_FOCUS,
                                          ES_KEY_TRACK, ES_KEY_COMPENSATION, ES_KEY_TERRAIN};
    const es_request *request = &question->request;
    question->has_lens = es_request_order(request, ES_KEY_FOCAL) || es_request_order(request, ES_KEY_FOV);
    question->has_fstop = es_request_order(request, ES_KEY_FSTOP);
    question->has_exposure = es_request_order(request, ES_KEY_MODE);
    question->has_terrain = es_request_order(request, ES_KEY_TERRAIN);
    question->for_links = question->here.settings;
    for (int i = 0; i < ES_COUNT(renewed); i++) {
        const es_field *field = &es_fields[renewed[i]];
        if (!es_request_order(request, renewed[i]))
            es_field_parse(field, field->initial, &question->for_links, NULL);
    }
}

/* At the start of the time asked about. A time that cannot be read is reported by whatever uses it. */
static es_status find_subject(es_question *question, es_error *error) {
    const es_system *system = &question->here.system;
    const char *first = question->from[0] ? question->from : question->date;
    es_instant start = question->here.settings.time;
    if (first[0]) es_question_time(question, "from", first, &start, NULL);
    es_instant end = es_instant_after(start, question->days * ES_DAY_S);
    if (question->to[0]) es_question_time(question, "to", question->to, &end, NULL);
    ES_TRY(es_blame(
        "object",
        es_resolve_at(system->world, system->seed, start, question->object, &question->subject, error),
        error));
    if (question->subject.system == system->id)
        ES_TRY(es_blame("object", es_body_check_date(system, question->subject.body, end, error), error));
    return es_object_identify(system->world, system->seed, question->subject, question->object_name, NULL,
                              error);
}

es_status es_question_solve(es_question *question, const es_world *world, const es_observatory *from,
                            es_error *error) {
    if (question->date[0] && question->from[0])
        return es_fail(error, ES_BAD_INPUT, "from: give either `date` or `from`, and not both");
    if (question->to[0] && question->days)
        return es_fail(error, ES_BAD_INPUT, "days: give either `to` or `days`, and not both");
    question->host = es_world_host(world);
    ES_TRY(solve_picture(question, world, from, error));
    find_eye(question);
    prepare_links(question);
    return question->object[0] ? find_subject(question, error) : ES_OK;
}

bool es_question_is_on_earth(const es_question *question) {
    const es_observatory *here = &question->here;
    return question->has_site && es_is_earth(es_observatory_object(here));
}

double es_question_refracted(const es_question *question, double altitude) {
    return altitude + (question->has_air ? es_air_lift(&question->air, question->eye.height_m, altitude) : 0);
}

static int solar_offset_s(const es_question *question) {
    const double turns = remainder(question->eye.longitude / ES_TAU, 1);
    return (int)round((turns == -0.5 ? 0.5 : turns) * ES_DAY_S);
}

/* The zone that dates are in. */
static const char *day_zone(const es_question *question, char text[ES_TIME_TEXT]) {
    const char *zone = question->here.settings.zone;
    return zone[0] ? zone : es_offset_text(solar_offset_s(question), text);
}

es_status es_question_midnight(const es_question *question, int day_number, es_instant *at, es_error *error) {
    char offset[ES_TIME_TEXT];
    es_instant found[2];
    int count = 0;
    ES_TRY(es_zone_instants(question->host, day_zone(question, offset), (es_civil){day_number, 0}, found,
                            &count, error));
    *at = found[0];
    return ES_OK;
}

es_status es_question_day(const es_question *question, es_instant at, int *day_number, es_error *error) {
    char offset[ES_TIME_TEXT];
    return es_zone_day(question->host, day_zone(question, offset), at, day_number, error);
}

es_status es_question_date(const es_question *question, const char *name, const char *text, es_days *days,
                           es_error *error) {
    char offset[ES_TIME_TEXT];
    return es_blame(name, es_days_parse(question->host, text, day_zone(question, offset), days, error),
                    error);
}

es_status es_question_time(const es_question *question, const char *name, const char *text, es_instant *at,
                           es_error *error) {
    return es_blame(
        name,
        es_time_parse(question->host, text, es_settings_typed_zone(&question->here.settings), at, error),
        error);
}

es_status es_question_span(const es_question *q, int usual_days, double most_years, es_instant *from,
                           es_instant *to, es_error *error) {
    const char *start = q->from[0] ? q->from : q->date;
    const char *end = q->to[0] || q->days ? q->to : q->date;
    es_days last;
    *from = q->here.settings.time;
    if (start[0]) ES_TRY(es_question_time(q, q->from[0] ? "from" : "date", start, from, error));
    *to = es_instant_after(*from, (q->days ? q->days : fmin(usual_days, most_years * 365.25)) * ES_DAY_S);
    if (end[0]) ES_TRY(es_question_time(q, "to", end, to, error));
    if (end[0] && es_question_date(q, "to", end, &last, NULL) == ES_OK) {
        es_instant midnight[2];
        ES_TRY(es_zone_instants(q->host, es_settings_typed_zone(&q->here.settings),
                                (es_civil){last.last + 1, 0}, midnight, &(int){0}, error));
        *to = midnight[0];
    }
    const double years = es_seconds_between(*from, *to) / ES_YEAR_S;
    if (years <= 0) return es_fail(error, ES_BAD_INPUT, "to: '%s' is not after the search's start", end);
    if (!es_time_in_range(es_instant_after(*to, -ES_DAY_S)))
        return es_fail(error, ES_BAD_INPUT, "to: years run up to %d", ES_LAST_YEAR);
    /* The last date is included, and the clocks may have changed on the way. */
    if (years <= most_years + 1.5 * ES_DAY_S / ES_YEAR_S) return ES_OK;
    return es_fail(error, ES_BAD_INPUT, "%s: that is %.1f years; this search covers at most %.4g",
                   q->days ? "days" : "to", ceil(10 * years) / 10, most_years);
}

char *es_question_stamp(const es_question *question, es_instant at, char text[ES_TIME_TEXT]) {
    const bool known = es_time_local(question->host, question->here.settings.zone, at, text, NULL) == ES_OK;
    return known ? text : es_time_rounded(at, text);
}
