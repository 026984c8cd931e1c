#include "query/planning/stand.h"

#include <string.h>

#include "base/number.h"
#include "places/site.h"

static es_status move_to_landmark(es_question *question, es_error *error) {
    const es_marker *marker = &question->here.settings.environment.marker;
    char site[ES_PHRASE_TEXT];
    if (!es_marker_exists(marker))
        return es_fail(error, ES_BAD_INPUT,
                       "landmark: say which, as a well-known name or as LAT,LON with landmark.height");
    es_format(site, sizeof site, "%.8f,%.8f", marker->latitude_deg, marker->longitude_deg);
    ES_TRY(es_request_give(&question->request, ES_KEY_AT, "Earth", error));
    ES_TRY(es_request_give(&question->request, ES_KEY_SITE, site, error));
    if (!es_request_order(&question->request, ES_KEY_HEIGHT))
        ES_TRY(es_request_give(&question->request, ES_KEY_HEIGHT, "2", error));
    return es_question_solve(question, question->here.system.world, NULL, error);
}

static es_status read_near(const es_question *question, es_standing_question *asked, es_error *error) {
    es_standing_search *search = &asked->search;
    es_site site;
    if (!question->near[0])
        return isnan(question->reach) ? ES_OK
                                      : es_fail(error, ES_BAD_INPUT, "reach: it needs a place; give near");
    if (!isnan(question->away))
        return es_fail(error, ES_BAD_INPUT, "away: give either `near` or `away`, and not both");
    ES_TRY(es_blame("near", es_site_parse(search->sol->world, question->near, &site, error), error));
    const es_place top = es_marker_top(&search->marker);
    const double apart_m =
        asked->earth.radius_m * es_angle(es_direction(top.longitude, top.latitude),
                                         es_direction(site.place.longitude, site.place.latitude));
    if (apart_m < 10 || apart_m > ES_FARTHEST_STANCE_M)
        return es_fail(error, ES_BAD_INPUT,
                       "near: that is %.2f km from the landmark; give a place from 10 m to %d km from it",
                       apart_m / 1000, ES_FARTHEST_STANCE_M / 1000);
    asked->near = site.place;
    search->near = &asked->near;
    search->reach_m = isnan(question->reach) ? apart_m / 10 : question->reach;
    return ES_OK;
}

static es_status check_landmark(const es_standing_question *asked, es_error *error) {
    const es_place top = es_marker_top(&asked->search.marker);
    const double least_m = 2, ground_m = es_terrain_height(&asked->earth, top.latitude, top.longitude);
    if (asked->search.marker.height_m > 0 || asked->has_real_heights ||
        fabs(top.height_m - ground_m) > least_m)
        return ES_OK;
    return es_fail(error, ES_BAD_INPUT,
                   "landmark.height: say how tall the landmark is, or give a summit as LAT,LON,ELEVATION_M");
}

es_status es_standing_begin(es_question *question, es_standing_question *asked, es_error *error) {
    const int usual_days = 30;
    const es_observatory *here = &question->here;
    ES_TRY(move_to_landmark(question, error));
    const es_object body = question->object[0] ? question->subject : es_solar_object(ES_LUNA);
    if (!es_is_sun(body) && !es_is_body(body, ES_LUNA))
        return es_fail(error, ES_BAD_INPUT,
                       "object: give the Sun or the Moon; `events --azimuth` takes others");
    *asked = (es_standing_question){.question = question,
                                    .search = {.sol = &here->system,
                                               .earth = &asked->earth,
                                               .environment = &here->settings.environment,
                                               .marker = here->settings.environment.marker,
                                               .body = body.body,
                                               .centred = question->centred,
                                               .eye_m = here->settings.framing.ground.height_m,
                                               .distance_m = question->away,
                                               .hidden_too = question->all}};
    ES_TRY(es_question_open_ground(question, &asked->earth, &asked->has_real_heights, error));
    ES_TRY(check_landmark(asked, error));
    ES_TRY(read_near(question, asked, error));
    return es_question_span(question, usual_days, ES_MOST_STANDING_YEARS, &asked->search.from,
                            &asked->search.to, error);
}

const char *es_standing_landmark(const es_standing_question *asked) {
    return asked->search.marker.name[0] ? asked->search.marker.name : "the landmark";
}

static const char *light_of(double sun_altitude) {
    const double degrees = sun_altitude / ES_DEGREE;
    return degrees > 6     ? "by day"
           : degrees > -4  ? "golden hour"
           : degrees > -6  ? "blue hour"
           : degrees > -12 ? "twilight"
                           : "at night";
}

es_standing_words es_standing_describe(const es_standing_question *asked, const es_standing *standing) {
    const bool is_moon = asked->search.body == ES_LUNA;
    const char *body = is_moon ? "Moon" : "Sun";
    char local[ES_TIME_TEXT];
    es_standing_words words = {0};
    es_format(words.title, sizeof words.title, "The %s %s on %s", standing->rising ? "rising" : "setting",
              body, es_standing_landmark(asked));
    char *clock = strchr(es_question_stamp(asked->question, standing->best.at, local), 'T');
    es_format(words.name, sizeof words.name, "%.*s %.8s %s%s", (int)(clock - local), local, clock + 1, body,
              standing->rising ? "rise" : "set");
#define SAY(...) es_append(words.summary, sizeof words.summary, ", ", __VA_ARGS__)
    if (is_moon) SAY("%.0f%% lit, %s", 100 * standing->moon_lit, light_of(standing->sun_altitude));
    if (!standing->outshines_sky) SAY("too faint to see");
    if (standing->in_water) SAY("on the water");
    if (standing->blocked)
        SAY("ground is in the way");
    else if (standing->shown_share < 0.5)
        SAY("ground hides all but the top %.0f%%", 100 * standing->shown_share);
#undef SAY
    return words;
}

es_picture_plan es_standing_plan(const es_standing_question *asked, const es_standing *standing,
                                 const char *label) {
    const double margin = 1.35, least_radii = 7; /* chosen by eye */
    const es_standing_search *search = &asked->search;
    const double highest = standing->best.top.altitude + (search->centred ? 1 : 2) * standing->radius;
    const double lowest = fmin(standing->lowest_shown, highest - least_radii * standing->radius);
    return (es_picture_plan){.label = label,
                             .at = standing->best.at,
                             .elsewhere = &standing->best.ground,
                             .is_surveyed = true,
                             .toward = {standing->best.top.azimuth, (highest + lowest) / 2},
                             .fov_deg = margin * (highest - lowest) / ES_DEGREE,
                             .mode = ES_MODE_ENHANCED};
}
