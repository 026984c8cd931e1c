#include "rig/observatory.h"

#include "astro/address.h"
#include "astro/body_class.h"
#include "astro/features/feature_names.h"
#include "astro/motion/orbit.h"
#include "rig/attitude.h"
#include "rig/compose.h"
#include "terrain/earth/ground.h"

static const double LOWEST_EYE_M = 0.01; /* an eye in the ground's own plane would see it edge-on */

es_status es_observatory_resolve(const es_observatory *observatory, const char *text, es_object *object,
                                 es_error *error) {
    const es_system *system = &observatory->system;
    es_object own = {0};
    bool found = false;
    /* Among features of one name, the subject's own comes first. */
    if (system->id == ES_SOL && observatory->subject != ES_EARTH) {
        ES_TRY(es_try_resolve(system->world, system->seed, text, object, &found, error));
        if (found && object->feature)
            ES_TRY(es_feature_named(system->world, text, observatory->subject, &own, error));
        if (own.feature) return *object = own, ES_OK;
    }
    return es_resolve_at(system->world, system->seed, observatory->settings.time, text, object, error);
}

const es_body *es_observatory_subject(const es_observatory *observatory) {
    return es_system_body(&observatory->system, observatory->subject);
}

double es_observatory_floor(const es_observatory *observatory) {
    return ES_ORBIT_FLOOR_RADII * es_largest_radius(es_observatory_subject(observatory));
}

/* A satellite is ridden: x is astern and z is away from the Earth. */
static es_mat3 axes_at(const es_observatory *observatory, es_instant at) {
    const es_vec3 pole = es_observatory_subject(observatory)->spin.pole;
    if (!es_is_satellite(observatory->subject))
        return es_length(pole) > 0 ? es_axes_of_pole(pole, 0) : es_identity();
    const es_state state = es_body_state_from_parent(&observatory->system, observatory->subject, at);
    const es_vec3 up = es_unit(state.position_m), right = es_unit(es_cross(state.velocity_m_s, up));
    return (es_mat3){{es_cross(right, up), right, up}};
}

es_mat3 es_observatory_axes(const es_observatory *observatory) {
    return axes_at(observatory, observatory->settings.time);
}

static es_status find_target(es_observatory *observatory, const es_world *world, es_error *error) {
    char *text = observatory->settings.framing.target;
    observatory->target = -1;
    if (es_is_word(text, "") || es_is_word(text, "none")) {
        text[0] = '\0';
        return ES_OK;
    }
    es_object target;
    ES_TRY(
        es_blame("target", es_resolve_seeded(world, observatory->system.seed, text, &target, error), error));
    if (target.system != observatory->system.id || target.body == observatory->subject || target.feature)
        return es_fail(error, ES_BAD_INPUT,
                       "target: \"%s\" is not accepted; give another body in the system of %s, or use aim",
                       text, es_observatory_subject(observatory)->name);
    observatory->target = target.body;
    es_address_format(&observatory->system, target.body, text);
    return ES_OK;
}

static es_status find_followed(es_observatory *observatory, es_error *error) {
    const char *text = observatory->settings.framing.follow;
    observatory->follows = *text;
    observatory->followed = (es_object){0};
    return *text ? es_blame("follow",
                            es_observatory_resolve(observatory, text, &observatory->followed, error), error)
                 : ES_OK;
}

es_status es_observatory_open(es_observatory *observatory, const es_world *world, const es_settings *settings,
                              es_error *error) {
    es_object subject;
    observatory->settings = *settings;
    observatory->ground_m = observatory->floor_m = 0;
    observatory->provisional = false;
    ES_TRY(es_blame("address (at)",
                    es_resolve_seeded(world, es_settings_seed(settings), settings->address, &subject, error),
                    error));
    ES_TRY(es_blame(
        "address (at)",
        es_system_open_seeded(world, es_settings_seed(settings), subject.system, &observatory->system, error),
        error));
    observatory->subject = subject.body;
    es_address_format(&observatory->system, subject.body, observatory->settings.address);
    ES_TRY(find_followed(observatory, error));
    return find_target(observatory, world, error);
}

/* Right, toward the subject's centre, and north. */
static es_mat3 orbit_frame(const es_observatory *observatory, const es_orbit_arm *arm, es_instant at) {
    const es_attitude inward = {-90 - arm->azimuth, -arm->elevation, 0};
    const es_mat3 camera = es_attitude_axes(axes_at(observatory, at), inward);
    return (es_mat3){{camera.row[0], es_scale(camera.row[2], -1), camera.row[1]}};
}

/* Axes that turn with the targeted pair, and its separation. */
static es_mat3 pair_axes(const es_observatory *observatory, es_instant at, double *separation_m) {
    const es_state subject = es_body_state(&observatory->system, observatory->subject, at);
    const es_state target = es_body_state(&observatory->system, observatory->target, at);
    const es_vec3 apart = es_sub(target.position_m, subject.position_m);
    /* Where neither circles the other this pole flips as they pass, so the subject's own orbit stands in. */
    es_vec3 pole = es_unit(es_cross(apart, es_sub(target.velocity_m_s, subject.velocity_m_s)));
    const es_body *first = es_observatory_subject(observatory);
    const es_body *second = es_system_body(&observatory->system, observatory->target);
    if (first->parent != observatory->target && second->parent != observatory->subject)
        pole = (first->parent < 0 ? second : first)->orbit.icrf_to_plane.row[2];
    *separation_m = es_length(apart);
    return es_axes_toward(es_unit(apart), pole);
}

static es_pose orbit_pose(const es_observatory *observatory, es_instant at) {
    const es_orbit_arm *arm = &observatory->settings.framing.orbit;
    const es_mat3 frame =
        orbit_frame(observatory, arm, observatory->target < 0 ? at : observatory->settings.time);
    es_mat3 camera = es_attitude_axes(frame, (es_attitude){arm->yaw, arm->pitch, arm->roll});
    es_vec3 offset_m = es_scale(frame.row[1], -arm->distance_m);
    if (observatory->target >= 0 && es_seconds_between(observatory->settings.time, at) != 0) {
        double was_m = 0, is_m = 0;
        const es_mat3 was = pair_axes(observatory, observatory->settings.time, &was_m);
        const es_mat3 back = es_compose(es_transpose(was), pair_axes(observatory, at, &is_m));
        const double distance_m =
            es_clamp(arm->distance_m * is_m / was_m, es_observatory_floor(observatory), ES_FARTHEST_M);
        offset_m = es_scale(es_unapply(back, frame.row[1]), -distance_m);
        camera = es_compose(camera, back);
    }
    return (es_pose){.observer = es_observer_near(&observatory->system, observatory->subject, offset_m, at),
                     .icrf_to_camera = camera,
                     .terrain = observatory->settings.terrain};
}

double es_observatory_pitch(const es_observatory *observatory) {
    const es_ground_arm *arm = &observatory->settings.framing.ground;
    if (!isnan(arm->pitch)) return arm->pitch;
    const es_vec3 radii_m = es_observatory_subject(observatory)->radii_m;
    const double radius_m = (radii_m.x + radii_m.y + radii_m.z) / 3 + observatory->ground_m;
    return -acos(radius_m / (radius_m + arm->height_m)) / ES_DEGREE;
}

static es_terrain_settings pinned_terrain(const es_observatory *observatory) {
    const es_settings *settings = &observatory->settings;
    const es_ground_arm *arm = &settings->framing.ground;
    es_terrain_settings terrain = settings->terrain;
    terrain.pinned = !isnan(arm->elevation_m);
    terrain.sited = true;
    terrain.floor_m = observatory->floor_m;
    terrain.pin_latitude = (isnan(arm->pin_latitude) ? arm->latitude : arm->pin_latitude) * ES_DEGREE;
    terrain.pin_longitude = (isnan(arm->pin_longitude) ? arm->longitude : arm->pin_longitude) * ES_DEGREE;
    terrain.pin_height_m = terrain.pinned ? arm->elevation_m : 0;
    return terrain;
}

/* A user's horizon is the whole skyline unless there are real heights too, so the ground is made level, and
 * low enough to leave all of that horizon in sight. */
static es_terrain_settings terrain_within(const es_observatory *observatory, const es_own_horizon *horizon,
                                          es_place eye) {
    es_terrain_settings terrain = pinned_terrain(observatory);
    if (!horizon || es_dem_covers(terrain.dem, eye.latitude, eye.longitude)) return terrain;
    const double radius_m = es_mean_radius(es_observatory_subject(observatory));
    const double under_m = eye.height_m - radius_m * (1 / cos(fmin(horizon->lowest, 0)) - 1);
    terrain.kind = ES_TERRAIN_OFF;
    terrain.pinned = true;
    terrain.pin_latitude = eye.latitude, terrain.pin_longitude = eye.longitude;
    terrain.pin_height_m = es_clamp(under_m, fmin(observatory->ground_m, 0), observatory->ground_m);
    return terrain;
}

static es_pose ground_pose(const es_observatory *observatory, es_instant at) {
    const es_ground_arm *arm = &observatory->settings.framing.ground;
    const es_place ground = {arm->latitude * ES_DEGREE, arm->longitude * ES_DEGREE, observatory->ground_m};
    const es_place eye = {ground.latitude, ground.longitude,
                          ground.height_m + fmax(arm->height_m, LOWEST_EYE_M)};
    const es_observer observer = es_observer_on(&observatory->system, observatory->subject, eye, at);
    const es_own_horizon *horizon = es_settings_horizon(&observatory->settings);
    es_attitude attitude = {arm->heading, es_observatory_pitch(observatory), arm->roll};
    if (observatory->settings.projection == ES_EQUIRECT) attitude.pitch = attitude.roll = 0;
    return (es_pose){.observer = observer,
                     .icrf_to_camera = es_attitude_axes(observer.icrf_to_horizon, attitude),
                     .on_ground = true,
                     .ground = ground,
                     .terrain = terrain_within(observatory, horizon, eye),
                     .horizon = horizon};
}

static es_pose mounted_pose(const es_observatory *observatory, es_instant at) {
    const es_settings *settings = &observatory->settings;
    es_pose (*const arm_pose)(const es_observatory *, es_instant) =
        settings->framing.arm == ES_ARM_SURFACE ? ground_pose : orbit_pose;
    es_pose pose = arm_pose(observatory, at);
    pose.target = observatory->target;
    if (!settings->framing.track || es_seconds_between(settings->time, at) == 0) return pose;
    const es_pose opening = arm_pose(observatory, settings->time);
    pose.icrf_to_camera = opening.icrf_to_camera;
    es_sight was, is;
    if (observatory->follows &&
        es_see_object(&opening.observer, observatory->followed, &was, NULL) == ES_OK &&
        es_see_object(&pose.observer, observatory->followed, &is, NULL) == ES_OK) {
        const es_vec3 axis = es_cross(was.apparent, is.apparent);
        for (int row = 0; row < 3 && es_length(axis) > 0; row++)
            pose.icrf_to_camera.row[row] =
                es_turn(pose.icrf_to_camera.row[row], es_unit(axis), es_angle(was.apparent, is.apparent));
    }
    return pose;
}

es_pose es_observatory_pose(const es_observatory *observatory, es_instant at) {
    es_pose pose = mounted_pose(observatory, at);
    const es_vec3 slew = observatory->settings.framing.slew_deg_s;
    const double angle = es_length(slew) * ES_DEGREE * es_seconds_between(observatory->settings.time, at);
    if (angle == 0) return pose;
    const es_vec3 axis = es_unapply(pose.icrf_to_camera, es_unit((es_vec3){slew.x, -slew.y, -slew.z}));
    for (int row = 0; row < 3; row++)
        pose.icrf_to_camera.row[row] = es_turn(pose.icrf_to_camera.row[row], axis, angle);
    return pose;
}

static void read_ground(es_observatory *observatory) {
    const es_ground_arm *arm = &observatory->settings.framing.ground;
    const double latitude = arm->latitude * ES_DEGREE, longitude = arm->longitude * ES_DEGREE;
    es_terrain_settings settings = pinned_terrain(observatory);
    const bool earth = es_is_earth(es_observatory_object(observatory));
    /* Nothing is invented at the Earth's site, so this is the same ground, to the last digit of any answer.
     */
    if (earth && settings.kind == ES_TERRAIN_DETAILED && isnan(arm->pin_latitude))
        settings.kind = ES_TERRAIN_MEASURED;
    const unsigned waits = es_dem_waits(settings.dem);
    es_terrain terrain;
    /* Damaged heights leave the ellipsoid here, and es_pack_check reports them. */
    es_status status = es_terrain_open(&terrain, &observatory->system, observatory->subject, &settings, NULL);
    if (status == ES_OK) status = es_terrain_await(&terrain, latitude, longitude, NULL);
    observatory->ground_m =
        status == ES_OK || status == ES_PENDING ? es_terrain_height(&terrain, latitude, longitude) : 0;
    observatory->floor_m =
        earth ? es_floor_near(&terrain.measured, latitude, longitude, observatory->ground_m) : 0;
    observatory->provisional = status == ES_PENDING || es_dem_waits(settings.dem) != waits;
}

static void hold_in_orbit(es_observatory *observatory, es_vec3 offset_m, es_mat3 camera) {
    es_framing *framing = &observatory->settings.framing;
    const es_vec3 local = es_apply(es_observatory_axes(observatory), offset_m);
    es_orbit_arm arm = {.azimuth = es_wrap_degrees(es_longitude(local) / ES_DEGREE),
                        .elevation = es_latitude(local) / ES_DEGREE,
                        .distance_m = fmax(es_length(offset_m), es_observatory_floor(observatory))};
    /* A flight may be further out, but rounding must not take a picture past what its link can hold. */
    if (fabs(arm.distance_m / ES_FARTHEST_M - 1) < 1e-12) arm.distance_m = ES_FARTHEST_M;
    const es_attitude look =
        es_attitude_of(orbit_frame(observatory, &arm, observatory->settings.time), camera);
    arm.yaw = look.heading, arm.pitch = look.pitch, arm.roll = look.roll;
    framing->arm = ES_ARM_ORBIT;
    framing->orbit = arm;
    observatory->provisional = false;
}

static void hold_on_ground(es_observatory *observatory, es_vec3 offset_m, es_mat3 camera) {
    const es_instant at = observatory->settings.time;
    const es_vec3 local =
        es_apply(es_body_orientation(&observatory->system, observatory->subject, at), offset_m);
    const es_place eye = es_place_at(es_observatory_subject(observatory), local);
    const es_observer observer = es_observer_on(&observatory->system, observatory->subject, eye, at);
    const es_attitude look = es_attitude_of(observer.icrf_to_horizon, camera);
    es_framing *framing = &observatory->settings.framing;
    framing->arm = ES_ARM_SURFACE;
    framing->ground = (es_ground_arm){.latitude = eye.latitude / ES_DEGREE,
                                      .longitude = eye.longitude / ES_DEGREE,
                                      .elevation_m = NAN,
                                      .pin_latitude = NAN,
                                      .pin_longitude = NAN,
                                      .heading = es_wrap_degrees(look.heading),
                                      .pitch = look.pitch,
                                      .roll = look.roll};
    framing->target[0] = '\0';
    observatory->target = -1;
    read_ground(observatory);
    framing->ground.height_m = eye.height_m - observatory->ground_m;
}

/* Rounding must not pass a pose that is exactly on the floor back and forth. */
static bool is_under_floor(const es_observatory *observatory, double distance_m) {
    return distance_m < es_observatory_floor(observatory) * (1 - 1e-12);
}

void es_observatory_hold(es_observatory *observatory, es_vec3 offset_m, es_mat3 icrf_to_camera) {
    if (is_under_floor(observatory, es_length(offset_m)))
        hold_on_ground(observatory, offset_m, icrf_to_camera);
    else
        hold_in_orbit(observatory, offset_m, icrf_to_camera);
}

void es_observatory_settle(es_observatory *observatory) {
    const es_framing *framing = &observatory->settings.framing;
    if (framing->arm == ES_ARM_SURFACE)
        read_ground(observatory);
    else if (!is_under_floor(observatory, framing->orbit.distance_m))
        return;
    const es_pose pose = es_observatory_pose(observatory, observatory->settings.time);
    if (!pose.on_ground ||
        es_length(pose.observer.offset_m) > es_observatory_floor(observatory) * (1 + 1e-12))
        es_observatory_hold(observatory, pose.observer.offset_m, pose.icrf_to_camera);
}

void es_observatory_follow(es_observatory *observatory) {
    if (!observatory->follows) return;
    const es_observer eye = es_observatory_pose(observatory, observatory->settings.time).observer;
    es_sight sight;
    /* Where it cannot be placed, as a satellite far from its epoch, the head stays as it was. */
    if (es_see_object(&eye, observatory->followed, &sight, NULL) == ES_OK)
        es_compose_aim(observatory, sight.apparent);
}

void es_observatory_let_go(es_observatory *observatory) {
    observatory->follows = false;
    observatory->settings.framing.follow[0] = '\0';
}

void es_observatory_set_time(es_observatory *observatory, es_instant at) {
    if (observatory->target >= 0 && observatory->settings.framing.arm == ES_ARM_ORBIT &&
        es_seconds_between(observatory->settings.time, at) != 0) {
        const es_pose pose = orbit_pose(observatory, at);
        hold_in_orbit(observatory, pose.observer.offset_m, pose.icrf_to_camera);
    }
    observatory->settings.time = at;
    es_observatory_follow(observatory);
}
