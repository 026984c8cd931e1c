#include "rig/journey.h"

#include <string.h>

#include "rig/acts.h"
#include "rig/attitude.h"
#include "rig/compose.h"
#include "settings/fields.h"

/* How far back a flight pulls: to half this many times the distance that it crosses. */
static const double PULL_BACK = 2.4;
/* A radian round a world takes as long as falling by this many factors of e. */
static const double SWING_WEIGHT = 4;

static double log_mix(double from, double to, double share) {
    return from > 0 && to > 0 ? from * pow(to / from, share) : es_mix(from, to, share);
}

static double angle_mix(double from, double to, double share) {
    return from + remainder(to - from, 360) * share;
}

static void mix_numbers(const es_settings *from, const es_settings *to, double share, es_settings *between) {
    for (const es_field *field = es_fields; field < es_fields + es_field_count; field++) {
        if (field->type != ES_FIELD_NUMBER || field->scope != ES_SCOPE_PICTURE || !es_field_is_kept(field) ||
            ES_FIELD_WITHIN(field, framing))
            continue;
        const double first = *(const double *)((const char *)from + field->offset);
        const double last = *(const double *)((const char *)to + field->offset);
        if (isfinite(first) && isfinite(last))
            *(double *)((char *)between + field->offset) =
                (field->logarithmic ? log_mix : es_mix)(first, last, share);
    }
}

static es_vec3 ground_direction(const es_ground_arm *arm) {
    return es_direction(arm->longitude * ES_DEGREE, arm->latitude * ES_DEGREE);
}

static void stand_over(es_observatory *between, es_vec3 direction, double height_m) {
    es_ground_arm *arm = &between->settings.framing.ground;
    es_ground_leave_pin(arm);
    arm->latitude = es_latitude(direction) / ES_DEGREE;
    arm->longitude = es_longitude(direction) / ES_DEGREE;
    arm->height_m = height_m;
}

static void cross_ground(const es_observatory *from, const es_observatory *to, double share,
                         es_observatory *between) {
    const es_ground_arm *first = &from->settings.framing.ground, *last = &to->settings.framing.ground;
    es_ground_arm *arm = &between->settings.framing.ground;
    const double way_m = es_angle(ground_direction(first), ground_direction(last)) *
                         es_largest_radius(es_observatory_subject(to));
    /* A long way is a hop, so that the ground never rushes past. */
    const double hop_m = 0.5 * way_m * share * (1 - share);
    if (way_m > 0 || first->height_m != last->height_m)
        stand_over(between, es_direction_between(ground_direction(first), ground_direction(last), share),
                   log_mix(first->height_m, last->height_m, share) + hop_m);
    arm->heading = es_wrap_degrees(angle_mix(first->heading, last->heading, share));
    arm->pitch = es_mix(es_observatory_pitch(from), es_observatory_pitch(to), share);
    arm->roll = remainder(angle_mix(first->roll, last->roll, share), 360);
    es_observatory_settle(between);
}

static void circle(const es_orbit_arm *first, const es_orbit_arm *last, double share, es_orbit_arm *arm) {
    *arm = (es_orbit_arm){.azimuth = es_wrap_degrees(angle_mix(first->azimuth, last->azimuth, share)),
                          .elevation = es_mix(first->elevation, last->elevation, share),
                          .distance_m = log_mix(first->distance_m, last->distance_m, share),
                          .yaw = remainder(angle_mix(first->yaw, last->yaw, share), 360),
                          .pitch = es_mix(first->pitch, last->pitch, share),
                          .roll = remainder(angle_mix(first->roll, last->roll, share), 360)};
}

/* Holds the pose, but never under the ground. */
static void hold_aloft(es_observatory *between, es_vec3 offset_m, es_mat3 camera, double lowest_m) {
    es_observatory_hold(between, offset_m, camera);
    es_ground_arm *arm = &between->settings.framing.ground;
    arm->height_m = fmax(arm->height_m, lowest_m);
}

typedef struct descent {
    double top_m, bottom_m; /* heights over the landing's ground */
    double arc;             /* round the body */
} descent;

/* A body that falls from level flight has dropped by the square of the way that it has gone. */
static double way_gone(const descent *path, double height_m) {
    return sqrt(es_clamp((path->top_m - height_m) / (path->top_m - path->bottom_m), 0, 1));
}

/* The height at which `share` of the picture's change has passed, counting both the fall and the swing. */
static double height_at(const descent *path, double share) {
    const double swing = SWING_WEIGHT * path->arc, whole = log(path->top_m / path->bottom_m) + swing;
    double low_m = path->bottom_m, high_m = path->top_m;
    for (int halving = 0; halving < 60; halving++) {
        const double height_m = sqrt(low_m * high_m);
        *(log(path->top_m / height_m) + swing * way_gone(path, height_m) > share * whole ? &low_m : &high_m) =
            height_m;
    }
    return high_m;
}

/* The landing's east, north and up, carried along a great circle to another place. */
static es_mat3 horizon_over(const es_pose *low, es_vec3 over) {
    const es_vec3 end = es_unit(low->observer.offset_m), axis = es_unit(es_cross(end, over));
    es_mat3 horizon = low->observer.icrf_to_horizon;
    for (int row = 0; row < 3; row++) horizon.row[row] = es_turn(horizon.row[row], axis, es_angle(end, over));
    return horizon;
}

/* It looks straight down from orbit and lifts to the horizon as it nears, which it keeps level. */
static es_mat3 falling_camera(const es_pose *high, const es_pose *low, const descent *path, double share,
                              double height_m, es_vec3 over) {
    const es_mat3 first_horizon = horizon_over(low, es_unit(high->observer.offset_m));
    const es_vec3 first_up = es_apply(first_horizon, high->icrf_to_camera.row[1]);
    const es_attitude first = {atan2(first_up.x, first_up.y) / ES_DEGREE, -90, 0};
    const es_attitude last = es_attitude_of(low->observer.icrf_to_horizon, low->icrf_to_camera);
    const double radius_m = es_length(low->observer.offset_m) - path->bottom_m;
    const double dip =
        (acos(radius_m / (radius_m + height_m)) - acos(radius_m / (radius_m + path->bottom_m))) / ES_DEGREE;
    const double near_m = fmin(path->top_m, 2 * radius_m);
    const double lifted = 1 - es_square(1 - es_smoothstep(log(near_m), log(path->bottom_m), log(height_m)));
    const es_attitude now = {angle_mix(first.heading, last.heading, es_smoothstep(0.05, 0.8, share)),
                             es_mix(first.pitch, fmax(last.pitch - dip, -90), lifted), last.roll * lifted};
    const es_mat3 look =
        es_compose(high->icrf_to_camera, es_transpose(es_attitude_axes(first_horizon, first)));
    return es_compose(es_axes_between(look, es_identity(), es_smoothstep(0, 0.4, share)),
                      es_attitude_axes(horizon_over(low, over), now));
}

/* `high` is in orbit and `between` starts as a copy of the end that is on the ground. */
static void fall(const es_pose *high, const es_pose *low, double share, es_observatory *between) {
    const es_vec3 start_m = high->observer.offset_m, end_m = low->observer.offset_m;
    const double end_height_m = fmax(between->settings.framing.ground.height_m, 0.1);
    const descent path = {fmax(es_length(start_m) - es_length(end_m), 1e-3) + end_height_m, end_height_m,
                          es_angle(start_m, end_m)};
    const double height_m = height_at(&path, share);
    const es_vec3 over = es_direction_between(es_unit(start_m), es_unit(end_m), way_gone(&path, height_m));
    const es_vec3 eye_m = es_scale(over, es_length(end_m) + height_m - end_height_m);
    const es_mat3 camera = falling_camera(high, low, &path, share, height_m, over);

    es_ground_arm site = between->settings.framing.ground;
    es_ground_leave_pin(&site);
    es_observatory_hold(between, eye_m, camera);
    es_ground_arm *arm = &between->settings.framing.ground;
    if (between->settings.framing.arm == ES_ARM_ORBIT) return;
    const double eye_over_datum_m = arm->height_m + between->ground_m;
    arm->elevation_m = site.elevation_m;
    arm->pin_latitude = site.pin_latitude;
    arm->pin_longitude = site.pin_longitude;
    arm->height_m = 0;
    es_observatory_settle(between);
    arm->height_m = fmax(eye_over_datum_m - between->ground_m, fmax(end_height_m, 0.2 * height_m));
}

/* In two parts, so that within one system the larger cancels exactly. */
static es_vec3 between_subjects(const es_observatory *from, const es_observatory *to, es_instant at) {
    const es_state first = from->system.barycentre, last = to->system.barycentre;
    const es_vec3 systems_m =
        es_add_scaled(es_sub(last.position_m, first.position_m),
                      es_sub(last.velocity_m_s, first.velocity_m_s), es_days_since_j2000(at) * ES_DAY_S);
    return es_add(systems_m, es_sub(es_body_state(&to->system, to->subject, at).position_m,
                                    es_body_state(&from->system, from->subject, at).position_m));
}

/* The path of van Wijk and Nuij (2003), on which the picture changes at an even rate. The shares of the way
 * behind and ahead are each found directly, since one less the other would lose the near end's precision. */
static void fly(const es_observatory *from, const es_pose *start, const es_pose *end, double share,
                es_observatory *between) {
    const es_vec3 way_m = between_subjects(from, between, between->settings.time);
    const double first_m = es_length(start->observer.offset_m), last_m = es_length(end->observer.offset_m);
    const double span_m = PULL_BACK * es_length(way_m), spread = es_square(last_m) - es_square(first_m);
    const double r0 = -asinh((spread + es_square(span_m)) / (2 * first_m * span_m));
    const double r1 = -asinh((spread - es_square(span_m)) / (2 * last_m * span_m));
    const double r = es_mix(r0, r1, share);
    const double behind = sinh(r - r0) / sinh(r1 - r0) * cosh(r1) / cosh(r);
    const double ahead = sinh(r1 - r) / sinh(r1 - r0) * cosh(r0) / cosh(r);

    const es_vec3 outward =
        es_direction_between(es_unit(start->observer.offset_m), es_unit(end->observer.offset_m), share);
    const es_vec3 back_m = es_scale(outward, first_m * cosh(r0) / cosh(r));
    if (behind < ahead) {
        between->system = from->system;
        between->subject = from->subject;
        memcpy(between->settings.address, from->settings.address, ES_ADDRESS_TEXT);
    }
    between->target = -1;
    between->settings.framing.target[0] = '\0';
    /* The turn is about the line of sight's own path, so that the subject stays where it was composed. */
    const es_mat3 facing_first =
        es_axes_toward(es_scale(es_unit(start->observer.offset_m), -1), start->icrf_to_camera.row[1]);
    const es_mat3 facing_last =
        es_axes_toward(es_scale(es_unit(end->observer.offset_m), -1), end->icrf_to_camera.row[1]);
    const es_mat3 facing =
        es_axes_toward(es_scale(outward, -1), es_axes_between(facing_first, facing_last, share).row[1]);
    const es_mat3 look = es_axes_between(es_compose(start->icrf_to_camera, es_transpose(facing_first)),
                                         es_compose(end->icrf_to_camera, es_transpose(facing_last)),
                                         es_smoothstep(0, 0.3, share));
    hold_aloft(between, es_add_scaled(back_m, way_m, behind < ahead ? behind : -ahead),
               es_compose(look, facing), ES_STANDING_HEIGHT_M);
}

/* In orbit straight over a site, facing down. */
static void hover(const es_observatory *standing, es_instant at, es_observatory *above) {
    *above = *standing;
    es_observatory_set_time(above, at);
    const es_vec3 up = es_unit(es_observatory_pose(above, at).observer.offset_m);
    es_observatory_hold(above, es_scale(up, es_compose_framed(above)),
                        es_axes_toward(es_scale(up, -1), es_observatory_axes(above).row[2]));
}

/* A flight between worlds begins and ends in orbit, so a rise or a fall is a leg of its own. */
static void travel_in_legs(const es_observatory *from, const es_observatory *to, double progress,
                           es_instant at, es_observatory *between) {
    const bool lands = to->settings.framing.arm == ES_ARM_SURFACE;
    const double turn = lands ? 0.5 : 0.35;
    es_observatory above;
    hover(lands ? to : from, at, &above);
    if (progress < turn)
        es_journey(from, &above, progress / turn, at, between);
    else
        es_journey(&above, to, (progress - turn) / (1 - turn), at, between);
    mix_numbers(&from->settings, &to->settings, es_smoothstep(0, 1, progress), &between->settings);
}

void es_journey(const es_observatory *from, const es_observatory *to, double progress, es_instant at,
                es_observatory *between) {
    const double share = es_smoothstep(0, 1, progress);
    const es_pose start = es_observatory_pose(from, at), end = es_observatory_pose(to, at);
    const bool same_body = from->system.id == to->system.id && from->subject == to->subject;
    const bool rises = same_body && start.on_ground && !end.on_ground;
    if (!same_body && (start.on_ground || end.on_ground) && progress > 0 && progress < 1) {
        travel_in_legs(from, to, progress, at, between);
        return;
    }
    *between = *to;
    mix_numbers(&from->settings, &to->settings, share, &between->settings);
    if (progress <= 0 || (rises && progress < 1)) {
        between->system = from->system;
        between->subject = from->subject, between->target = from->target, between->ground_m = from->ground_m;
        between->settings.framing = from->settings.framing;
        between->settings.time = from->settings.time;
        memcpy(between->settings.address, from->settings.address, ES_ADDRESS_TEXT);
    }
    es_observatory_set_time(between, at);
    if (progress <= 0 || progress >= 1) return;

    if (!same_body)
        fly(from, &start, &end, share, between);
    else if (start.on_ground && end.on_ground)
        cross_ground(from, to, share, between);
    else if (end.on_ground)
        fall(&start, &end, share, between);
    else if (rises)
        fall(&end, &start, 1 - share, between);
    else {
        const es_orbit_arm last = between->settings.framing.orbit;
        es_observatory_hold(between, start.observer.offset_m, start.icrf_to_camera);
        const es_orbit_arm first = between->settings.framing.orbit;
        circle(&first, &last, share, &between->settings.framing.orbit);
    }
}
