#include "rig/aim/feature_view.h"

#include <string.h>

#include "astro/address.h"
#include "astro/features/feature_names.h"
#include "base/number.h"
#include "places/site.h"
#include "rig/sites.h"
#include "rig/solve_arm.h"

static const double LOWEST_M = 50, USUAL_FILL = 0.5;

static es_status give_unless_given(es_request *request, es_field_id key, double value, es_error *error) {
    return es_request_order(request, key) ? ES_OK : es_request_give_number(request, key, value, error);
}

/* Straight down, with north at the top. */
static es_status look_down(es_request *request, const es_feature *feature, const es_body *body,
                           es_error *error) {
    const es_projection projection = es_settings_projection(&request->settings);
    double height_m = request->asked.distance_radii > 0
                          ? request->asked.distance_radii * es_largest_radius(body)
                          : request->settings.framing.orbit.distance_m;
    const bool fills = ES_LATEST(request, ES_KEY_FILL) > ES_LATEST(request, ES_KEY_DISTANCE);
    if (fills || isnan(height_m))
        height_m = fmax(LOWEST_M, fmin(es_feature_span_m(feature, body), 2 * body->radii_m.z) *
                                      projection.y_per_radian /
                                      ((fills ? request->asked.fill : USUAL_FILL) * projection.height));
    request->order[ES_KEY_FILL] = request->order[ES_KEY_DISTANCE] = 0;
    request->asked.distance_radii = 0;
    request->settings.framing.orbit.distance_m = NAN;
    ES_TRY(give_unless_given(request, ES_KEY_HEIGHT, height_m, error));
    ES_TRY(give_unless_given(request, ES_KEY_HEADING, 0, error));
    return give_unless_given(request, ES_KEY_PITCH, -90, error);
}

static void stand_on(es_request *request, const es_feature *feature, const es_body *body) {
    char *site = request->asked.site;
    if (feature->object.body == ES_EARTH) {
        es_format(site, sizeof request->asked.site, "%s, %s", feature->name, feature->type);
    } else {
        es_format(site, sizeof request->asked.site, "%.5f,%.5f", feature->latitude_deg,
                  feature->longitude_deg);
        es_append(request->notes, sizeof request->notes, "", "the site is %s, on %s%s\n", feature->name,
                  es_body_article(feature->object.body), body->name);
    }
    if (!ES_LATEST(request, ES_KEY_SITE)) request->order[ES_KEY_SITE] = ES_LATEST(request, ES_KEY_AT);
}

static es_status refuse_site(const es_world *world, const char *text, int body, es_error *error) {
    es_ranking nearest = {.most = 1};
    es_system sol;
    const es_terms terms = es_terms_of(text, 1);
    ES_TRY(es_system_open(world, ES_SOL, &sol, error));
    ES_TRY(es_rank_features(&nearest, world, body, &terms, error));
    char hint[2 * ES_NAME_TEXT] = "give LAT,LON";
    if (nearest.count) es_format(hint, sizeof hint, "did you mean %s?", nearest.best[0].matched);
    return es_fail(error, ES_BAD_INPUT, "no feature of %s%s is called \"%.120s\"; %s", es_body_article(body),
                   es_system_body(&sol, body)->name, text, hint);
}

/* On a subject that was given. What the Earth has is left to es_site_parse, but for the subject itself. */
static es_status find_site_on(const es_world *world, es_object subject, const char *text, es_object *object,
                              es_error *error) {
    bool is_town = false;
    if (!es_is_solar(subject) || es_is_earth(subject)) return ES_OK;
    ES_TRY(es_feature_named(world, text, subject.body, object, error));
    if (subject.body == ES_EARTH && !es_same_object(*object, subject)) *object = (es_object){0};
    if (object->feature || subject.body == ES_EARTH || strpbrk(text, "0123456789")) return ES_OK;
    ES_TRY(es_site_is_named(world, text, &is_town, error));
    return is_town ? ES_OK : refuse_site(world, text, subject.body, error);
}

/* With no subject given a town keeps its name, and then the present subject's features come first. */
static es_status find_site(const es_request *request, const es_world *world, const es_object *subject,
                           es_object *object, es_error *error) {
    const char *text = request->asked.site;
    const es_seed seed = es_settings_seed(&request->settings);
    es_site site;
    es_site_kind derived;
    es_object present = {0};
    bool found = false;
    if (es_derived_site_parse(text, &derived) || es_site_parse(NULL, text, &site, NULL) == ES_OK)
        return ES_OK;
    if (es_is_address(text)) return es_try_resolve(world, seed, text, object, &found, error);
    if (subject) return find_site_on(world, *subject, text, object, error);
    ES_TRY(es_site_is_named(world, text, &found, error));
    if (found) return ES_OK;
    ES_TRY(es_try_resolve(world, seed, request->settings.address, &present, &found, error));
    if (es_is_solar(present)) ES_TRY(es_feature_named(world, text, present.body, object, error));
    if (object->feature) return ES_OK;
    ES_TRY(es_feature_named(world, text, ES_ANY_BODY, object, error));
    if (object->feature) es_feature_note_namesakes(world, text, *object);
    return ES_OK;
}

es_status es_request_divert_feature(es_request *request, const es_world *world, es_error *error) {
    es_object subject = {0}, site = {0};
    const bool has_subject = ES_LATEST(request, ES_KEY_AT), has_site = ES_LATEST(request, ES_KEY_SITE);
    if (has_subject)
        ES_TRY(es_blame("address (at)",
                        es_resolve_seeded(world, es_settings_seed(&request->settings),
                                          request->settings.address, &subject, error),
                        error));
    if (subject.feature) es_feature_note_namesakes(world, request->settings.address, subject);
    if (has_site)
        ES_TRY(
            es_blame("site", find_site(request, world, has_subject ? &subject : NULL, &site, error), error));
    if (!subject.feature && !site.feature) return ES_OK;

    es_feature feature;
    es_system sol;
    char address[ES_ADDRESS_TEXT];
    ES_TRY(es_feature_get(world, site.feature ? site : subject, &feature, error));
    ES_TRY(es_system_open(world, ES_SOL, &sol, error));
    const es_body *body = es_system_body(&sol, feature.object.body);
    es_address_format(&sol, feature.object.body, request->settings.address);
    if (!has_subject) request->order[ES_KEY_AT] = ES_LATEST(request, ES_KEY_SITE);
    if (site.feature) stand_on(request, &feature, body);
    if (!subject.feature || es_same_object(subject, site)) return ES_OK;

    /* With the camera placed elsewhere, the feature is what it looks at. */
    if (ES_LATEST(request, ES_GROUND_PLACE_KEYS, ES_KEY_AZIMUTH, ES_KEY_ELEVATION, ES_KEY_PHASE)) {
        if (ES_LATEST(request, ES_KEY_AIM)) return ES_OK;
        ES_TRY(es_object_identify(world, sol.seed, subject, NULL, address, error));
        es_format(request->asked.aim, sizeof request->asked.aim, "%s", address);
        request->order[ES_KEY_AIM] = ES_LATEST(request, ES_KEY_AT);
        return ES_OK;
    }
    stand_on(request, &feature, body);
    const bool fills_lens = ES_LATEST(request, ES_KEY_AIM) && !ES_LATEST(request, ES_KEY_DISTANCE);
    return ES_LATEST(request, ES_KEY_FILL, ES_KEY_DISTANCE) && !fills_lens
               ? look_down(request, &feature, body, error)
               : ES_OK;
}

es_status es_solve_over_feature(const es_request *request, es_observatory *solved, es_error *error) {
    const bool placed =
        ES_LATEST(request, ES_GROUND_PLACE_KEYS, ES_KEY_AZIMUTH, ES_KEY_ELEVATION, ES_KEY_PHASE);
    const bool arrives =
        ES_LATEST(request, ES_KEY_AT) || (request->fresh && isnan(solved->settings.framing.orbit.azimuth));
    es_object object;
    if (placed || !arrives || !ES_LATEST(request, ES_KEY_AIM)) return ES_OK;
    ES_TRY(es_blame("aim", es_observatory_resolve(solved, request->asked.aim, &object, error), error));
    if (!object.feature || solved->system.id != ES_SOL || object.body != solved->subject) return ES_OK;
    es_feature feature;
    ES_TRY(es_feature_get(solved->system.world, object, &feature, error));
    const es_place place = es_feature_place(&feature);
    const es_vec3 over =
        es_apply(es_observatory_axes(solved),
                 es_unapply(es_body_orientation(&solved->system, solved->subject, solved->settings.time),
                            es_direction(place.longitude, place.latitude)));
    solved->settings.framing.orbit.azimuth = es_longitude(over) / ES_DEGREE;
    solved->settings.framing.orbit.elevation = es_latitude(over) / ES_DEGREE;
    return ES_OK;
}

es_status es_solve_feature_aim(es_request *request, es_observatory *solved, es_object object,
                               const es_sight *sight, es_error *error) {
    es_feature feature;
    es_system sol;
    ES_TRY(es_feature_get(solved->system.world, object, &feature, error));
    ES_TRY(es_system_open(solved->system.world, ES_SOL, &sol, error));
    const es_body *body = es_system_body(&sol, object.body);
    const es_pose pose = es_observatory_pose(solved, solved->settings.time);
    const bool underfoot = pose.on_ground && solved->system.id == ES_SOL && solved->subject == object.body;
    const es_feature_aspect aspect = es_feature_aspect_of(&sol, &feature, sight);
    double lowest = 0; /* the eye's altitude from the feature, where the body's curve comes between them */
    if (underfoot) {
        solved->settings.framing.ground.pitch =
            es_horizontal_of(&pose.observer, sight->apparent).altitude / ES_DEGREE;
        const double radius_m = es_largest_radius(body),
                     floor_m = fmin(0, fmin(solved->ground_m, feature.elevation_m));
        const double dip = acos((radius_m + floor_m) / (radius_m + es_feature_place(&feature).height_m));
        lowest = sight->distance_m > radius_m * tan(dip) ? -dip - ES_DEGREE / 10 : -ES_PI;
    }
    const char *trouble = aspect.eye_altitude < lowest
                              ? (underfoot ? "is beyond the horizon" : "is on the far side")
                          : aspect.star_altitude < 0 && !underfoot ? "is in darkness"
                                                                   : NULL;
    if (trouble)
        es_append(request->notes, sizeof request->notes, "", "%s %s%s\n", feature.name, trouble,
                  underfoot ? "" : " at that time");
    return ES_OK;
}
