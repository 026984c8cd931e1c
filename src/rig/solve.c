/* From a request to an observatory: subject, site, time, arm, light, distance and aim, in that order. */
#include <string.h>

#include "astro/address.h"
#include "astro/stars/stars.h"
#include "astro/world.h"
#include "base/number.h"
#include "places/site.h"
#include "rig/acts.h"
#include "rig/attitude.h"
#include "rig/compose.h"
#include "rig/sites.h"
#include "settings/fields.h"
#include "settings/request.h"
#include "time/zone.h"

static const char earth_address[] = "g:milky-way/s:SOL/b:3";

/* The order of whichever of these fields or groups was given last, or 0. */
static int latest(const es_request *request, const char *names) {
    char name[ES_FIELD_TEXT];
    int order = 0;
    for (int i = 0; es_field_choice(&(es_field){.choices = names}, i, name); i++)
        if (es_request_order(request, name) > order) order = es_request_order(request, name);
    return order;
}

static void note(es_request *request, const char *start, const char *end) {
    const size_t used = strlen(request->notes);
    es_format(request->notes + used, sizeof request->notes - used, "%s%s\n", start, end);
}

static int ground_order(const es_request *request) {
    return latest(request, "site|height|framing.surface.latitude|framing.surface.longitude");
}

static es_arm chosen_arm(const es_request *request) {
    const int ground = ground_order(request), orbit = latest(request, "framing.state|phase|fill");
    if (ground || orbit) return ground > orbit ? ES_ARM_SURFACE : ES_ARM_ORBIT;
    const bool targets = latest(request, "target") && request->settings.framing.target[0] &&
                         !es_is_word(request->settings.framing.target, "none");
    return latest(request, "at") || targets ? ES_ARM_ORBIT : request->settings.framing.arm;
}

/* Azimuth and elevation are also what astronomers call a direction from the ground. */
static void note_unused_arm(es_request *request, es_arm arm) {
    if (arm == ES_ARM_ORBIT && latest(request, "site"))
        note(request,
             "azimuth, elevation, distance, phase and fill put the camera in orbit, so the site is not used",
             "; on the ground give heading and pitch");
    if (arm == ES_ARM_SURFACE && latest(request, "framing.state|phase|fill|target"))
        note(request, "on the ground, azimuth, elevation, distance, phase, fill and target are not used",
             "; give heading and pitch, or aim");
}

/* A galaxy or a nebula has no place to orbit, so it is looked at from above the Earth. */
static es_status divert_deep_sky(es_request *request, const es_world *world, es_error *error) {
    es_object object;
    if (!latest(request, "at")) return ES_OK;
    ES_TRY(es_blame(
        "address (at)",
        es_resolve_seeded(world, request->settings.seed, request->settings.address, &object, error), error));
    if (!es_is_deep_sky(object.system)) return ES_OK;
    if (!latest(request, "aim")) ES_TRY(es_request_set(request, "aim", request->settings.address, error));
    es_format(request->settings.address, ES_ADDRESS_TEXT, "%s", earth_address);
    return ES_OK;
}

static es_status read_site(es_request *request, const es_world *world, es_error *error) {
    es_settings *settings = &request->settings;
    es_ground_arm *arm = &settings->framing.ground;
    const int order = latest(request, "site");
    if (latest(request,
               "site|framing.surface.latitude|framing.surface.longitude|framing.surface.elevation")) {
        if (!latest(request, "framing.surface.pin_latitude")) arm->pin_latitude = arm->pin_longitude = NAN;
        if (!latest(request, "framing.surface.elevation")) arm->elevation_m = NAN;
    }
    es_site_kind derived;
    if (!order || es_derived_site_parse(request->asked.site, &derived)) return ES_OK;

    es_site site;
    ES_TRY(es_blame("site", es_site_parse(world, request->asked.site, &site, error), error));
    if (order > latest(request, "framing.surface.latitude")) arm->latitude = site.latitude_deg;
    if (order > latest(request, "framing.surface.longitude")) arm->longitude = site.longitude_deg;
    if (site.has_elevation && order > latest(request, "framing.surface.elevation")) {
        char text[ES_NUMBER_TEXT];
        ES_TRY(es_field_parse(es_field_named("framing.surface.elevation"),
                              es_number_text(site.place.height_m, text), request, error));
    }
    if (!latest(request, "zone")) es_format(settings->zone, sizeof settings->zone, "%s", site.zone);
    if (!site.name[0]) return ES_OK;

    es_object subject = {ES_SOL, ES_EARTH};
    if (latest(request, "at"))
        ES_TRY(es_resolve_seeded(world, settings->seed, settings->address, &subject, error));
    if (subject.system != ES_SOL || subject.body != ES_EARTH)
        return es_fail(error, ES_BAD_INPUT, "site: %s is on the Earth; on %s give LAT,LON", site.name,
                       settings->address);
    es_format(settings->address, ES_ADDRESS_TEXT, "%s", earth_address);
    note(request, "the site is ", site.name);
    return ES_OK;
}

static es_status read_time(es_request *request, const es_world *world, es_instant *at, es_error *error) {
    const es_host *host = es_world_host(world);
    char how[ES_TIME_NOTE] = "";
    int offset_s = 0;
    *at = request->settings.time;
    if (latest(request, "zone"))
        ES_TRY(es_blame("zone",
                        es_zone_offset(host, request->settings.zone, es_world_time(world), &offset_s, error),
                        error));
    if (!request->fresh && !latest(request, "time")) return ES_OK;
    ES_TRY(es_blame("time", es_time_read(host, request->asked.time, request->settings.zone, at, how, error),
                    error));
    if (how[0]) note(request, how, "");
    return ES_OK;
}

/* A new subject is shown afresh, but for what the request itself says. */
static void forget_old_pose(es_request *request) {
    es_framing *framing = &request->settings.framing;
    if (!latest(request, "azimuth")) framing->orbit.azimuth = NAN;
    if (!latest(request, "elevation")) framing->orbit.elevation = NAN;
    if (!latest(request, "distance")) framing->orbit.distance_m = NAN;
    if (!latest(request, "framing.look")) framing->orbit.yaw = framing->orbit.pitch = framing->orbit.roll = 0;
    if (!latest(request, "target")) framing->target[0] = '\0';
}

/* Leaving the ground starts from straight above the site. */
static void rise_from_ground(const es_request *request, es_observatory *solved) {
    es_orbit_arm *arm = &solved->settings.framing.orbit;
    const es_pose pose = es_observatory_pose(solved, solved->settings.time);
    const es_vec3 above = es_apply(es_observatory_axes(solved), pose.observer.offset_m);
    if (!latest(request, "azimuth")) arm->azimuth = es_wrap_degrees(es_longitude(above) / ES_DEGREE);
    if (!latest(request, "elevation")) arm->elevation = es_latitude(above) / ES_DEGREE;
}

static es_status solve_light(const es_request *request, es_observatory *solved, es_error *error) {
    es_orbit_arm *arm = &solved->settings.framing.orbit;
    const char *text = request->asked.phase;
    double degrees = ES_GIBBOUS_DEG;
    if (latest(request, "phase") && !es_phase_parse(text, &degrees))
        return es_field_refuse(es_field_named("phase"), text, error);
    const bool asked = latest(request, "phase") > latest(request, "azimuth");
    if (asked && solved->subject == 0)
        return es_fail(error, ES_BAD_INPUT, "phase: a star has none; give azimuth and elevation");
    const double azimuth = arm->azimuth, elevation = arm->elevation;
    if (!asked && !isnan(azimuth) && !isnan(elevation)) return ES_OK;

    const bool kept = es_compose_phase(solved, asked ? degrees : ES_GIBBOUS_DEG);
    if (asked && !kept && latest(request, "elevation"))
        return es_fail(error, ES_BAD_INPUT,
                       "phase: %g deg cannot be seen from elevation %g; the nearest that shows it is %.2f",
                       degrees, elevation, arm->elevation);
    if (!asked && !isnan(azimuth)) arm->azimuth = azimuth;
    if (!asked && !isnan(elevation)) arm->elevation = elevation;
    return ES_OK;
}

static es_status solve_distance(const es_request *request, es_observatory *solved, es_error *error) {
    es_orbit_arm *arm = &solved->settings.framing.orbit;
    const es_body *body = es_observatory_subject(solved);
    const bool by_fill = latest(request, "fill") > latest(request, "distance");
    if (by_fill)
        arm->distance_m = es_compose_distance(solved, request->asked.fill);
    else if (request->asked.distance_radii > 0)
        arm->distance_m = request->asked.distance_radii * es_largest_radius(body);
    else if (isnan(arm->distance_m) && solved->target >= 0)
        es_compose_pair(solved);
    else if (isnan(arm->distance_m))
        arm->distance_m = es_compose_framed(solved);

    const double distance_m = arm->distance_m;
    if (distance_m <= ES_FARTHEST_M && (solved->subject > 0 || distance_m >= es_observatory_floor(solved))) {
        es_observatory_settle(solved);
        const es_framing *framing = &solved->settings.framing;
        if (framing->arm == ES_ARM_ORBIT || framing->ground.height_m >= 0) return ES_OK;
    }
    return es_fail(error, ES_BAD_INPUT,
                   "%s: %.6g km from the centre of %s is not accepted; give over %.6g km and up to 100 ly",
                   by_fill ? "fill" : "distance", distance_m / 1000, body->name,
                   (solved->subject > 0 ? es_largest_radius(body) : es_observatory_floor(solved)) / 1000);
}

/* A phase or a framing composes the subject, so the head turns back to it unless the request turns it. */
static void recentre_head(const es_request *request, es_orbit_arm *arm) {
    if (!latest(request, "phase|fill") && !isnan(arm->distance_m)) return;
    if (!latest(request, "framing.look.yaw")) arm->yaw = 0;
    if (!latest(request, "framing.look.pitch")) arm->pitch = 0;
    if (!latest(request, "framing.look.roll")) arm->roll = 0;
}

static es_status solve_orbit(const es_request *request, es_observatory *solved, es_error *error) {
    es_framing *framing = &solved->settings.framing;
    const es_ground_arm *short_flags = &request->settings.framing.ground;
    framing->arm = ES_ARM_ORBIT;
    recentre_head(request, &framing->orbit);
    if (latest(request, "heading") > latest(request, "framing.look.yaw"))
        framing->orbit.yaw = isnan(short_flags->heading) ? 0 : short_flags->heading;
    if (latest(request, "pitch") > latest(request, "framing.look.pitch"))
        framing->orbit.pitch = isnan(short_flags->pitch) ? 0 : short_flags->pitch;
    if (latest(request, "roll") > latest(request, "framing.look.roll"))
        framing->orbit.roll = short_flags->roll;
    ES_TRY(solve_light(request, solved, error));
    return solve_distance(request, solved, error);
}

/* A height with no site stands under where the orbit arm was. */
static es_status descend_from_orbit(const es_request *request, es_observatory *solved, es_error *error) {
    ES_TRY(solve_light(request, solved, error));
    const es_orbit_arm *orbit = &solved->settings.framing.orbit;
    const es_vec3 outward = es_unapply(
        es_observatory_axes(solved), es_direction(orbit->azimuth * ES_DEGREE, orbit->elevation * ES_DEGREE));
    const es_vec3 under =
        es_apply(es_body_orientation(&solved->system, solved->subject, solved->settings.time), outward);
    es_ground_arm *arm = &solved->settings.framing.ground;
    arm->latitude = es_latitude(under) / ES_DEGREE;
    arm->longitude = es_longitude(under) / ES_DEGREE;
    arm->elevation_m = NAN;
    return ES_OK;
}

/* The ground arm keeps its last stance while the camera is in orbit, and a new landing must not inherit it.
 */
static void forget_old_stance(const es_request *request, es_ground_arm *arm) {
    if (!latest(request, "height")) arm->height_m = ES_STANDING_HEIGHT_M;
    if (!latest(request, "heading")) arm->heading = 0;
    if (!latest(request, "pitch")) arm->pitch = NAN;
    if (!latest(request, "roll")) arm->roll = 0;
}

static void face_star(es_observatory *solved) {
    es_ground_arm *arm = &solved->settings.framing.ground;
    const es_place place = {arm->latitude * ES_DEGREE, arm->longitude * ES_DEGREE, 0};
    const es_observer observer =
        es_observer_on(&solved->system, solved->subject, place, solved->settings.time);
    arm->heading = es_horizontal_of(&observer, es_see(&observer, 0).apparent).azimuth / ES_DEGREE;
}

static es_status solve_ground(const es_request *request, es_observatory *solved, es_error *error) {
    es_framing *framing = &solved->settings.framing;
    if (solved->subject == 0)
        return es_fail(error, ES_BAD_INPUT, "site: %s is a star, with no ground; give a distance",
                       es_observatory_subject(solved)->name);
    if (framing->arm == ES_ARM_ORBIT &&
        !latest(request, "site|framing.surface.latitude|framing.surface.longitude"))
        ES_TRY(descend_from_orbit(request, solved, error));
    if (framing->arm == ES_ARM_ORBIT) forget_old_stance(request, &framing->ground);
    es_site_kind derived;
    if (latest(request, "site") && es_derived_site_parse(request->asked.site, &derived))
        ES_TRY(es_derived_site_find(solved, derived, error));
    ES_TRY(es_blame(
        "elevation",
        es_ground_elevation_check(es_observatory_subject(solved), framing->ground.elevation_m, error),
        error));
    if (isnan(framing->ground.heading)) face_star(solved);
    framing->arm = ES_ARM_SURFACE;
    framing->target[0] = '\0';
    solved->target = -1;
    es_observatory_settle(solved);
    return ES_OK;
}

/* What is only aimed at, from the ground or beyond reach, can be made to fill the frame by the lens alone.
 * Returns whether that is asked, and then the fill no longer counts as given. */
static bool take_fill_for_lens(es_request *request, const es_world *world) {
    int *order = &request->order[es_field_named("fill") - es_fields];
    const int given = *order;
    es_object object;
    if (!given || !latest(request, "aim")) return false;
    *order = 0;
    if (chosen_arm(request) == ES_ARM_SURFACE ||
        (es_resolve_seeded(world, request->settings.seed, request->asked.aim, &object, NULL) == ES_OK &&
         es_is_deep_sky(object.system)))
        return given > latest(request, "focal|fov");
    *order = given;
    return false;
}

static es_status fill_by_lens(const es_request *request, es_observatory *solved, es_object object,
                              double distance_m, es_error *error) {
    const es_field *focal = es_field_named("focal");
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
    const int order = latest(request, "aim");
    if (!order) return ES_OK;
    es_object object;
    es_sight sight;
    ES_TRY(es_blame(
        "aim",
        es_resolve_seeded(solved->system.world, solved->system.seed, request->asked.aim, &object, error),
        error));
    const es_observer observer = es_observatory_pose(solved, solved->settings.time).observer;
    ES_TRY(es_blame("aim", es_see_object(&observer, object, &sight, error), error));
    if (fills) ES_TRY(fill_by_lens(request, solved, object, sight.distance_m, error));

    const bool is_subject = object.system == solved->system.id && object.body == solved->subject;
    if (framing->arm == ES_ARM_ORBIT && object.system != solved->system.id &&
        !latest(request, "framing.state|phase") && (request->fresh || latest(request, "at"))) {
        /* Nothing has placed the camera, so put the subject behind it. */
        es_observatory_hold(solved, es_scale(sight.apparent, framing->orbit.distance_m), es_identity());
    }
    es_compose_aim(solved, sight.apparent);

    const es_ground_arm *asked = &request->settings.framing.ground;
    if (framing->arm == ES_ARM_ORBIT) {
        if (latest(request, "roll")) framing->orbit.roll += asked->roll;
        framing->orbit.roll = remainder(framing->orbit.roll, 360);
        return ES_OK;
    }
    if (framing->ground.pitch < -1 && framing->ground.height_m < 1000 && !is_subject)
        note(request, request->asked.aim, " is below the horizon at that time");
    if (latest(request, "heading") > order && !isnan(asked->heading))
        framing->ground.heading = asked->heading;
    if (latest(request, "pitch") > order) framing->ground.pitch = asked->pitch;
    return ES_OK;
}

static es_status solve(es_request *request, const es_world *world, es_observatory *solved, es_error *error) {
    es_instant at;
    request->notes[0] = '\0';
    ES_TRY(es_request_solve_lens(request, error));
    ES_TRY(divert_deep_sky(request, world, error));
    const bool fills = take_fill_for_lens(request, world);
    const es_arm arm = chosen_arm(request);
    note_unused_arm(request, arm);
    const bool stood = request->settings.framing.arm == ES_ARM_SURFACE && !latest(request, "at");
    if (latest(request, "at") || (stood && arm == ES_ARM_ORBIT)) forget_old_pose(request);
    if (arm == ES_ARM_SURFACE) request->settings.framing.target[0] = '\0';
    ES_TRY(read_site(request, world, error));
    ES_TRY(read_time(request, world, &at, error));
    const es_status prepared = es_world_prepare(world, at, error);
    if (prepared != ES_OK && (prepared != ES_PENDING || latest(request, "aim"))) return prepared;

    ES_TRY(es_observatory_open(solved, world, &request->settings, error));
    if (!request->fresh && !latest(request, "at|target|framing.state")) es_observatory_set_time(solved, at);
    solved->settings.time = at;
    if (stood && arm == ES_ARM_ORBIT) rise_from_ground(request, solved);
    ES_TRY(arm == ES_ARM_ORBIT ? solve_orbit(request, solved, error) : solve_ground(request, solved, error));
    return solve_aim(request, solved, fills, error);
}

es_status es_request_solve(es_request *request, const es_world *world, es_observatory *solved,
                           es_error *error) {
    return es_pack_check(es_world_pack(world), solve(request, world, solved, error), error);
}
