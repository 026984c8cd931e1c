#include "rig/acts.h"

#include "rig/attitude.h"

static const double HEIGHTS_PER_S = 0.8, SLOWEST_M_S = 4;

/* A drag in radians along the unrolled camera's right and down. */
static es_vec3 drag_angles(const es_observatory *observatory, double roll_deg, double right_px,
                           double down_px) {
    const es_projection projection = es_settings_projection(&observatory->settings);
    const es_vec3 drag = {right_px / projection.x_per_radian, down_px / projection.y_per_radian, 0};
    return es_turn(drag, (es_vec3){0, 0, 1}, roll_deg * ES_DEGREE);
}

/* Near a pole a sideways drag would otherwise spin the picture without limit. */
static double sideways_gain(double latitude_deg) {
    return 1 / fmax(cos(latitude_deg * ES_DEGREE), 0.1);
}

void es_act_look(es_observatory *observatory, double right_px, double down_px) {
    es_framing *framing = &observatory->settings.framing;
    es_observatory_let_go(observatory);
    if (framing->arm == ES_ARM_ORBIT) {
        es_orbit_arm *arm = &framing->orbit;
        const es_vec3 turn = drag_angles(observatory, arm->roll, right_px, down_px);
        arm->yaw = remainder(arm->yaw - turn.x * sideways_gain(arm->pitch) / ES_DEGREE, 360);
        arm->pitch = es_clamp(arm->pitch + turn.y / ES_DEGREE, -90, 90);
        return;
    }
    es_ground_arm *arm = &framing->ground;
    const bool level = observatory->settings.projection == ES_EQUIRECT;
    const double pitch = level ? 0 : es_observatory_pitch(observatory);
    const es_vec3 turn = drag_angles(observatory, level ? 0 : arm->roll, right_px, down_px);
    arm->heading = es_wrap_degrees(arm->heading - turn.x * sideways_gain(pitch) / ES_DEGREE);
    if (turn.y != 0 && !level) arm->pitch = es_clamp(pitch + turn.y / ES_DEGREE, -90, 90);
}

void es_act_drag(es_observatory *observatory, double right_px, double down_px) {
    es_orbit_arm *arm = &observatory->settings.framing.orbit;
    if (observatory->settings.framing.arm == ES_ARM_SURFACE) {
        es_act_look(observatory, right_px, down_px);
        return;
    }
    const es_projection projection = es_settings_projection(&observatory->settings);
    const double lever = arm->distance_m / es_largest_radius(es_observatory_subject(observatory)) - 1;
    const double radius_share = projection.y_per_radian / lever / projection.height;
    const double gain = pow(lever, es_smoothstep(log(0.01), log(0.1), log(radius_share)));
    const es_vec3 turn = es_scale(drag_angles(observatory, arm->roll, right_px, down_px), gain / ES_DEGREE);
    arm->azimuth = es_wrap_degrees(arm->azimuth - turn.x * sideways_gain(arm->elevation));
    arm->elevation = es_clamp(arm->elevation + turn.y, -90, 90);
}

double es_ground_ceiling(const es_observatory *observatory) {
    const es_ground_arm *arm = &observatory->settings.framing.ground;
    const es_place place = {arm->latitude * ES_DEGREE, arm->longitude * ES_DEGREE, observatory->ground_m};
    const es_vec3 ground_m = es_place_position(es_observatory_subject(observatory), place);
    const double along_m = es_dot(ground_m, es_direction(place.longitude, place.latitude));
    return sqrt(es_square(along_m) + es_square(es_observatory_floor(observatory)) -
                es_dot(ground_m, ground_m)) -
           along_m;
}

static void set_height(es_observatory *observatory, double height_m) {
    es_ground_arm *arm = &observatory->settings.framing.ground;
    arm->height_m =
        es_clamp(height_m, fmin(arm->height_m, ES_STANDING_HEIGHT_M), es_ground_ceiling(observatory));
}

void es_act_dolly(es_observatory *observatory, double factor) {
    es_framing *framing = &observatory->settings.framing;
    if (framing->arm == ES_ARM_SURFACE)
        set_height(observatory, fmax(framing->ground.height_m, 0.1) * factor);
    else
        framing->orbit.distance_m =
            es_clamp(framing->orbit.distance_m * factor, es_observatory_floor(observatory), ES_FARTHEST_M);
}

void es_ground_leave_pin(es_ground_arm *arm) {
    if (isnan(arm->pin_latitude)) arm->pin_latitude = arm->latitude;
    if (isnan(arm->pin_longitude)) arm->pin_longitude = arm->longitude;
}

/* East, north and up. */
static es_mat3 local_axes(const es_ground_arm *arm) {
    const es_vec3 up = es_direction(arm->longitude * ES_DEGREE, arm->latitude * ES_DEGREE);
    const es_vec3 east = es_direction(arm->longitude * ES_DEGREE + ES_PI / 2, 0);
    return (es_mat3){{east, es_cross(up, east), up}};
}

/* Along a great circle, carrying the heading with it, so that a pole is crossed like any other place. */
static void stride(es_ground_arm *arm, double right, double ahead) {
    const es_mat3 here = local_axes(arm);
    const es_mat3 head = es_attitude_axes(here, (es_attitude){arm->heading, 0, 0});
    const es_vec3 axis = es_unit(es_cross(here.row[2], es_unapply(head, (es_vec3){right, 0, -ahead})));
    const es_vec3 there = es_turn(here.row[2], axis, hypot(right, ahead));
    es_ground_leave_pin(arm);
    arm->latitude = es_latitude(there) / ES_DEGREE;
    arm->longitude = es_longitude(there) / ES_DEGREE;
    const es_vec3 back = es_apply(local_axes(arm), es_turn(head.row[2], axis, hypot(right, ahead)));
    arm->heading = es_wrap_degrees(atan2(-back.x, -back.y) / ES_DEGREE);
}

void es_act_walk(es_observatory *observatory, es_vec3 keys, double seconds) {
    es_ground_arm *arm = &observatory->settings.framing.ground;
    if (observatory->settings.framing.arm != ES_ARM_SURFACE) return;
    const double step_m = fmax(HEIGHTS_PER_S * arm->height_m, SLOWEST_M_S) * seconds;
    const double height_m = arm->height_m;
    if (keys.x != 0 || keys.y != 0) {
        const double radius_m = es_largest_radius(es_observatory_subject(observatory));
        stride(arm, keys.x * step_m / radius_m, keys.y * step_m / radius_m);
        arm->height_m = 0; /* so that higher ground cannot hand the camera to the orbit arm */
        es_observatory_settle(observatory);
        arm->height_m = height_m;
    }
    set_height(observatory, height_m + keys.z * step_m);
}
