/* From a request to an observatory: subject, site, time, arm, light, distance and aim, in that order. */
#include "rig/solve.h"

#include <string.h>

#include "astro/address.h"
#include "astro/stars/stars.h"
#include "astro/world.h"
#include "base/number.h"
#include "places/site.h"
#include "rig/aim/feature_view.h"
#include "rig/aim/hidden_aim.h"
#include "rig/aim/pointing.h"
#include "rig/compose.h"
#include "rig/sites.h"
#include "rig/solve_arm.h"
#include "rig/solve_marker.h"
#include "rig/solve_names.h"
#include "rig/solve_zone.h"
#include "settings/equipment.h"
#include "settings/files.h"
#include "settings/weather.h"
#include "time/zone.h"

static const char earth_address[] = "g:milky-way/s:SOL/b:3";

static es_arm chosen_arm(const es_request *request) {
    const int ground = ES_LATEST(request, ES_GROUND_PLACE_KEYS, ES_KEY_HEIGHT),
              orbit = ES_LATEST(request, ES_ORBIT_PLACE_KEYS, ES_KEY_PHASE, ES_KEY_FILL);
    if (ground || orbit) return ground > orbit ? ES_ARM_SURFACE : ES_ARM_ORBIT;
    const bool targets = ES_LATEST(request, ES_KEY_TARGET) && request->settings.framing.target[0] &&
                         !es_is_word(request->settings.framing.target, "none");
    return ES_LATEST(request, ES_KEY_AT) || targets ? ES_ARM_ORBIT : request->settings.framing.arm;
}

/* Azimuth and elevation are also what astronomers call a direction from the ground. */
static void note_unused_arm(es_request *request, es_arm arm) {
    if (arm == ES_ARM_ORBIT && ES_LATEST(request, ES_KEY_SITE))
        es_request_note(
            request,
            "azimuth, elevation, distance, phase and fill put the camera in orbit, so the site is not used"
            "; on the ground give heading and pitch");
    if (arm == ES_ARM_SURFACE &&
        ES_LATEST(request, ES_ORBIT_PLACE_KEYS, ES_KEY_PHASE, ES_KEY_FILL, ES_KEY_TARGET))
        es_request_note(request,
                        "on the ground, azimuth, elevation, distance, phase, fill and target are not used"
                        "; give heading and pitch, or aim");
}

/* A galaxy or a nebula has no place to orbit, so it is looked at from above the Earth. */
static es_status divert_deep_sky(es_request *request, const es_world *world, es_error *error) {
    es_object object;
    if (!ES_LATEST(request, ES_KEY_AT)) return ES_OK;
    ES_TRY(es_blame("address (at)",
                    es_resolve_seeded(world, es_settings_seed(&request->settings), request->settings.address,
                                      &object, error),
                    error));
    if (!es_is_deep_sky(object.system)) return ES_OK;
    if (!ES_LATEST(request, ES_KEY_AIM))
        ES_TRY(es_request_give(request, ES_KEY_AIM, request->settings.address, error));
    es_format(request->settings.address, ES_ADDRESS_TEXT, "%s", earth_address);
    return ES_OK;
}

static es_status read_site(es_request *request, const es_world *world, es_error *error) {
    es_settings *settings = &request->settings;
    es_ground_arm *arm = &settings->framing.ground;
    const int order = ES_LATEST(request, ES_KEY_SITE);
    if (ES_LATEST(request, ES_GROUND_PLACE_KEYS, ES_KEY_FRAMING_SURFACE_ELEVATION)) {
        if (!ES_LATEST(request, ES_KEY_FRAMING_SURFACE_PIN_LATITUDE))
            arm->pin_latitude = arm->pin_longitude = NAN;
        if (!ES_LATEST(request, ES_KEY_FRAMING_SURFACE_ELEVATION)) arm->elevation_m = NAN;
    }
    es_site_kind derived;
    if (!order || es_derived_site_parse(request->asked.site, &derived))
        return es_request_solve_zone(request, world, NULL, error);

    es_site site;
    ES_TRY(es_blame("site", es_site_parse(world, request->asked.site, &site, error), error));
    if (order > ES_LATEST(request, ES_KEY_FRAMING_SURFACE_LATITUDE)) arm->latitude = site.latitude_deg;
    if (order > ES_LATEST(request, ES_KEY_FRAMING_SURFACE_LONGITUDE)) arm->longitude = site.longitude_deg;
    if (site.has_elevation && order > ES_LATEST(request, ES_KEY_FRAMING_SURFACE_ELEVATION)) {
        char text[ES_NUMBER_TEXT];
        ES_TRY(es_field_parse(&es_fields[ES_KEY_FRAMING_SURFACE_ELEVATION],
                              es_number_text(site.place.height_m, text), request, error));
    }
    if (!site.name[0]) return es_request_solve_zone(request, world, &site, error);

    es_object subject = es_solar_object(ES_EARTH);
    if (ES_LATEST(request, ES_KEY_AT))
        ES_TRY(es_resolve_seeded(world, es_settings_seed(settings), settings->address, &subject, error));
    if (!es_is_earth(subject))
        return es_fail(error, ES_BAD_INPUT,
                       "site: %s is on the Earth; on %s give LAT,LON or one of its features", site.name,
                       settings->address);
    es_format(settings->address, ES_ADDRESS_TEXT, "%s", earth_address);
    es_request_note(request, "the site is %s", site.name);
    return es_request_solve_zone(request, world, &site, error);
}

static es_status read_time(es_request *request, const es_world *world, es_instant *at, es_error *error) {
    const es_host *host = es_world_host(world);
    char how[ES_TIME_NOTE] = "";
    int offset_s = 0;
    *at = request->settings.time;
    if (ES_LATEST(request, ES_KEY_ZONE))
        ES_TRY(es_blame("zone",
                        es_zone_offset(host, request->settings.zone, es_world_time(world), &offset_s, error),
                        error));
    if (!request->fresh && !ES_LATEST(request, ES_KEY_TIME)) return ES_OK;
    ES_TRY(es_blame(
        "time",
        es_time_read(host, request->asked.time, es_settings_typed_zone(&request->settings), at, how, error),
        error));
    if (how[0]) es_request_note(request, "%s", how);
    return ES_OK;
}

/* A new subject is shown afresh, but for what the request itself says. */
static void forget_old_pose(es_request *request) {
    es_framing *framing = &request->settings.framing;
    if (!ES_LATEST(request, ES_KEY_AZIMUTH)) framing->orbit.azimuth = NAN;
    if (!ES_LATEST(request, ES_KEY_ELEVATION)) framing->orbit.elevation = NAN;
    if (!ES_LATEST(request, ES_KEY_DISTANCE)) framing->orbit.distance_m = NAN;
    if (!ES_LATEST(request, ES_KEY_FRAMING_LOOK_YAW, ES_KEY_FRAMING_LOOK_PITCH, ES_KEY_FRAMING_LOOK_ROLL))
        framing->orbit.yaw = framing->orbit.pitch = framing->orbit.roll = 0;
    if (!ES_LATEST(request, ES_KEY_TARGET)) framing->target[0] = '\0';
}

/* What is only aimed at, from the ground or beyond reach, can be made to fill the frame by the lens alone.
 * Returns whether that is asked, and then the fill no longer counts as given. */
static bool take_fill_for_lens(es_request *request, const es_world *world) {
    int *order = &request->order[ES_KEY_FILL];
    const int given = *order;
    es_object object;
    if (!given || !ES_LATEST(request, ES_KEY_AIM)) return false;
    *order = 0;
    if (chosen_arm(request) == ES_ARM_SURFACE ||
        (es_resolve_seeded(world, es_settings_seed(&request->settings), request->asked.aim, &object, NULL) ==
             ES_OK &&
         (es_is_deep_sky(object.system) || object.feature)))
        return given > ES_LATEST(request, ES_KEY_FOCAL, ES_KEY_FOV);
    *order = given;
    return false;
}

static es_status fill_by_lens(const es_request *request, es_observatory *solved, es_object object,
                              double distance_m, es_error *error) {
    const es_field *focal = &es_fields[ES_KEY_FOCAL];
    const double focal_mm = es_compose_focal(solved, object, distance_m, request->asked.fill);
    if (!(focal_mm >= focal->low && focal_mm <= focal->high))
        return es_fail(error, ES_BAD_INPUT,
                       "fill: no lens makes %s that size; give a focal length or a field of view",
                       request->asked.aim);
    solved->settings.lens.focal_mm = focal_mm;
    return ES_OK;
}

static es_status solve_aim(es_request *request, es_observatory *solved, bool fills, es_error *error) {
    es_framing *framing = &solved->settings.framing;
    const int order = ES_LATEST(request, ES_KEY_AIM);
    if (!order) return ES_OK;
    es_object object;
    es_sight sight;
    ES_TRY(es_blame("aim", es_observatory_resolve(solved, request->asked.aim, &object, error), error));
    const es_observer observer = es_observatory_pose(solved, solved->settings.time).observer;
    ES_TRY(es_blame("aim", es_see_object(&observer, object, &sight, error), error));
    if (fills) ES_TRY(fill_by_lens(request, solved, object, sight.distance_m, error));

    const bool is_subject =
        es_same_object(es_object_of(object.system, object.body), es_observatory_object(solved));
    if (framing->arm == ES_ARM_ORBIT && object.system != solved->system.id &&
        !ES_LATEST(request, ES_ORBIT_PLACE_KEYS, ES_KEY_PHASE) &&
        (request->fresh || ES_LATEST(request, ES_KEY_AT))) {
        /* Nothing has placed the camera, so put the subject behind it. */
        es_observatory_hold(solved, es_scale(sight.apparent, framing->orbit.distance_m), es_identity());
    }
    es_compose_aim(solved, sight.apparent);
    if (object.feature) ES_TRY(es_solve_feature_aim(request, solved, object, &sight, error));

    const es_ground_arm *asked = &request->settings.framing.ground;
    if (framing->arm == ES_ARM_ORBIT) {
        if (ES_LATEST(request, ES_KEY_ROLL)) framing->orbit.roll += asked->roll;
        framing->orbit.roll = remainder(framing->orbit.roll, 360);
        return ES_OK;
    }
    if (!is_subject) es_note_hidden_aim(request, solved, object);
    if (ES_LATEST(request, ES_KEY_HEADING) > order && !isnan(asked->heading))
        framing->ground.heading = asked->heading;
    if (ES_LATEST(request, ES_KEY_PITCH) > order) framing->ground.pitch = asked->pitch;
    return ES_OK;
}

/* What a name means may depend on the time, so a new subject or target becomes an address once that is known.
 * es_observatory_open reports one that names nothing. */
static void fix_name(const es_request *request, const es_world *world, es_instant at,
                     char text[ES_ADDRESS_TEXT]) {
    es_resolved name = {0};
    if (*text &&
        es_resolve_again(world, es_settings_seed(&request->settings), at, text, &name, NULL) == ES_OK &&
        name.dated)
        es_object_identify(world, es_settings_seed(&request->settings), name.object, NULL, text, NULL);
}

static es_status solve(es_request *request, const es_world *world, es_observatory *solved, es_error *error) {
    es_instant at;
    ES_TRY(es_request_solve_equipment(request, es_world_pack(world), error));
    ES_TRY(es_request_solve_following(request, error));
    ES_TRY(divert_deep_sky(request, world, error));
    ES_TRY(es_request_divert_feature(request, world, error));
    const bool fills = take_fill_for_lens(request, world);
    const es_arm arm = chosen_arm(request);
    note_unused_arm(request, arm);
    const bool stood = request->settings.framing.arm == ES_ARM_SURFACE && !ES_LATEST(request, ES_KEY_AT);
    if (ES_LATEST(request, ES_KEY_AT) || (stood && arm == ES_ARM_ORBIT)) forget_old_pose(request);
    if (arm == ES_ARM_SURFACE) request->settings.framing.target[0] = '\0';
    ES_TRY(read_site(request, world, error));
    ES_TRY(read_time(request, world, &at, error));
    const es_status prepared = es_world_prepare(world, at, error);
    if (prepared != ES_OK && (prepared != ES_PENDING || ES_LATEST(request, ES_KEY_AIM))) return prepared;

    if (ES_LATEST(request, ES_KEY_AT)) fix_name(request, world, at, request->settings.address);
    if (ES_LATEST(request, ES_KEY_TARGET)) fix_name(request, world, at, request->settings.framing.target);
    ES_TRY(es_observatory_open(solved, world, &request->settings, error));
    if (!request->fresh && !ES_LATEST(request, ES_KEY_AT, ES_KEY_TARGET, ES_ORBIT_PLACE_KEYS))
        es_observatory_set_time(solved, at);
    solved->settings.time = at;
    ES_TRY(es_solve_over_feature(request, solved, error));
    ES_TRY(arm == ES_ARM_ORBIT ? es_solve_orbit(request, solved, stood, error)
                               : es_solve_ground(request, solved, error));
    if (arm == ES_ARM_SURFACE) ES_TRY(es_solve_zone(request, solved, stood, error));
    ES_TRY(es_solve_marker(request, solved, error));
    ES_TRY(solve_aim(request, solved, fills, error));
    ES_TRY(es_solve_pointing(request, solved, error));
    return es_solve_names(request, solved, error);
}

/* A tone curve takes the place of a .cube table, unless both come together from a picture. */
static void choose_curve(es_request *request) {
    char *record = request->settings.files[ES_FILE_CUBE];
    if (!es_request_order(request, ES_KEY_CURVE) || (*record && es_request_order(request, ES_KEY_FILES_CUBE)))
        return;
    request->settings.display.cube = NULL;
    *record = '\0';
}

es_status es_request_solve(es_request *request, const es_world *world, es_observatory *solved,
                           es_error *error) {
    choose_curve(request);
    ES_TRY(es_request_solve_weather(request, error));
    const es_status status = es_pack_check(es_world_pack(world), solve(request, world, solved, error), error);
    if (status == ES_OK) es_files_record(&solved->settings, world);
    /* A body may be unknown only for want of the file that had its orbit. */
    if (status == ES_BAD_INPUT && request->fresh)
        ES_TRY(es_files_check(&request->settings, world, ES_FILE_ORBITS, error));
    return status;
}
