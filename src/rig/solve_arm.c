#include "rig/solve_arm.h"

#include "rig/acts.h"
#include "rig/attitude.h"
#include "rig/compose.h"
#include "rig/sites.h"

/* Leaving the ground starts from straight above the site. */
static void rise_from_ground(const es_request *request, es_observatory *solved) {
    es_orbit_arm *arm = &solved->settings.framing.orbit;
    const es_pose pose = es_observatory_pose(solved, solved->settings.time);
    const es_vec3 above = es_apply(es_observatory_axes(solved), pose.observer.offset_m);
    if (!ES_LATEST(request, ES_KEY_AZIMUTH)) arm->azimuth = es_wrap_degrees(es_longitude(above) / ES_DEGREE);
    if (!ES_LATEST(request, ES_KEY_ELEVATION)) arm->elevation = es_latitude(above) / ES_DEGREE;
}

static es_status solve_light(const es_request *request, es_observatory *solved, es_error *error) {
    es_orbit_arm *arm = &solved->settings.framing.orbit;
    const char *text = request->asked.phase;
    double degrees = ES_GIBBOUS_DEG;
    if (ES_LATEST(request, ES_KEY_PHASE) && !es_phase_parse(text, &degrees))
        return es_field_refuse(&es_fields[ES_KEY_PHASE], text, error);
    const bool asked = ES_LATEST(request, ES_KEY_PHASE) > ES_LATEST(request, ES_KEY_AZIMUTH);
    if (asked && solved->subject == 0)
        return es_fail(error, ES_BAD_INPUT, "phase: a star has none; give azimuth and elevation");
    const double azimuth = arm->azimuth, elevation = arm->elevation;
    if (!asked && !isnan(azimuth) && !isnan(elevation)) return ES_OK;

    const bool kept = es_compose_phase(solved, asked ? degrees : ES_GIBBOUS_DEG);
    if (asked && !kept && ES_LATEST(request, ES_KEY_ELEVATION))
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
    const bool by_fill = ES_LATEST(request, ES_KEY_FILL) > ES_LATEST(request, ES_KEY_DISTANCE);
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
    if (!ES_LATEST(request, ES_KEY_PHASE, ES_KEY_FILL) && !isnan(arm->distance_m)) return;
    if (!ES_LATEST(request, ES_KEY_FRAMING_LOOK_YAW)) arm->yaw = 0;
    if (!ES_LATEST(request, ES_KEY_FRAMING_LOOK_PITCH)) arm->pitch = 0;
    if (!ES_LATEST(request, ES_KEY_FRAMING_LOOK_ROLL)) arm->roll = 0;
}

es_status es_solve_orbit(const es_request *request, es_observatory *solved, bool rises, es_error *error) {
    es_framing *framing = &solved->settings.framing;
    const es_ground_arm *short_flags = &request->settings.framing.ground;
    if (rises) rise_from_ground(request, solved);
    framing->arm = ES_ARM_ORBIT;
    recentre_head(request, &framing->orbit);
    if (ES_LATEST(request, ES_KEY_HEADING) > ES_LATEST(request, ES_KEY_FRAMING_LOOK_YAW))
        framing->orbit.yaw = isnan(short_flags->heading) ? 0 : short_flags->heading;
    if (ES_LATEST(request, ES_KEY_PITCH) > ES_LATEST(request, ES_KEY_FRAMING_LOOK_PITCH))
        framing->orbit.pitch = isnan(short_flags->pitch) ? 0 : short_flags->pitch;
    if (ES_LATEST(request, ES_KEY_ROLL) > ES_LATEST(request, ES_KEY_FRAMING_LOOK_ROLL))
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

/* The ground arm keeps its last stance during an orbit, and a new landing must not inherit it. */
static void forget_old_stance(const es_request *request, es_ground_arm *arm) {
    if (!ES_LATEST(request, ES_KEY_HEIGHT)) arm->height_m = ES_STANDING_HEIGHT_M;
    if (!ES_LATEST(request, ES_KEY_HEADING)) arm->heading = 0;
    if (!ES_LATEST(request, ES_KEY_PITCH)) arm->pitch = NAN;
    if (!ES_LATEST(request, ES_KEY_ROLL)) arm->roll = 0;
}

static void face_star(es_observatory *solved) {
    es_ground_arm *arm = &solved->settings.framing.ground;
    const es_place place = {arm->latitude * ES_DEGREE, arm->longitude * ES_DEGREE, 0};
    const es_observer observer =
        es_observer_on(&solved->system, solved->subject, place, solved->settings.time);
    arm->heading = es_horizontal_of(&observer, es_see_star(&observer).apparent).azimuth / ES_DEGREE;
}

es_status es_solve_ground(const es_request *request, es_observatory *solved, es_error *error) {
    es_framing *framing = &solved->settings.framing;
    if (solved->subject == 0)
        return es_fail(error, ES_BAD_INPUT, "site: %s is a star, with no ground; give a distance",
                       es_observatory_subject(solved)->name);
    if (framing->arm == ES_ARM_ORBIT && !ES_LATEST(request, ES_GROUND_PLACE_KEYS))
        ES_TRY(descend_from_orbit(request, solved, error));
    if (framing->arm == ES_ARM_ORBIT) forget_old_stance(request, &framing->ground);
    es_site_kind derived;
    if (ES_LATEST(request, ES_KEY_SITE) && es_derived_site_parse(request->asked.site, &derived))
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
