#include "rig/readings.h"

#include "rig/acts.h"
#include "rig/compose.h"

/* The hour on a sundial under the camera. */
static double solar_hour(const es_observatory *observatory, const es_pose *pose) {
    const es_mat3 to_body =
        es_body_orientation(&observatory->system, observatory->subject, pose->observer.at);
    const es_vec3 to_star_m = es_see(&pose->observer, observatory->subject).to_star_m;
    const double east =
        es_longitude(es_apply(to_body, pose->observer.offset_m)) - es_longitude(es_apply(to_body, to_star_m));
    return 12 + 24 * copysign(1, es_observatory_subject(observatory)->spin.rate_rad_s) *
                    remainder(east, ES_TAU) / ES_TAU;
}

es_readings es_observatory_readings(const es_observatory *observatory) {
    const es_instant at = observatory->settings.time;
    const es_pose pose = es_observatory_pose(observatory, at);
    const es_mat3 to_body = es_body_orientation(&observatory->system, observatory->subject, at);
    const es_body *subject = es_observatory_subject(observatory);
    const double range_m = es_length(pose.observer.offset_m);
    const bool is_lit = subject->kind != ES_STAR;
    return (es_readings){
        .on_ground = pose.on_ground,
        .range_m = range_m,
        .over = es_place_at(subject, es_apply(to_body, pose.observer.offset_m)),
        .floor_m = es_observatory_floor(observatory),
        .fill = pose.on_ground ? NAN : es_compose_fill(observatory, range_m),
        .ground_m = pose.on_ground ? observatory->ground_m : NAN,
        .ceiling_m = pose.on_ground ? es_ground_ceiling(observatory) : NAN,
        .pitch_deg = pose.on_ground ? es_observatory_pitch(observatory) : NAN,
        .phase_deg = is_lit ? es_see(&pose.observer, observatory->subject).phase_angle / ES_DEGREE : NAN,
        .solar_hour = is_lit ? solar_hour(observatory, &pose) : NAN};
}
