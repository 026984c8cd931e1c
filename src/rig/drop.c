#include "rig/drop.h"

/* Lengths are in the body's radii, so that it is the unit sphere. */
static const double HELD_RADII = 1.25;
static const double SEMI_LATUS = 0.3; /* of the fall's ellipse; under 1, it cannot miss */

/* On the pointer's ray: where that enters a shell round the world, or else passes nearest to it. */
static es_vec3 held_point(es_vec3 eye, es_vec3 ray) {
    const es_vec3 nearest = es_add_scaled(eye, ray, -es_dot(eye, ray));
    return es_add_scaled(nearest, ray, -sqrt(fmax(0, HELD_RADII * HELD_RADII - es_dot(nearest, nearest))));
}

bool es_drop_aim(const es_observatory *observatory, es_vec3 pointer, es_drop *drop) {
    const es_instant at = observatory->settings.time;
    const es_pose pose = es_observatory_pose(observatory, at);
    const es_body *body = es_observatory_subject(observatory);
    const es_mat3 to_body = es_body_orientation(&observatory->system, observatory->subject, at);
    const es_mat3 camera_to_body = es_compose(to_body, es_transpose(pose.icrf_to_camera));
    const es_vec3 eye = es_div(es_apply(to_body, pose.observer.offset_m), body->radii_m);
    const es_vec3 ray = es_unit(es_div(es_apply(camera_to_body, pointer), body->radii_m));
    if (pose.on_ground || observatory->subject == 0 || !(es_dot(ray, eye) < 0)) return false;

    /* The toss is up the picture and toward the eye. It weakens as that points straight up or down. */
    const es_vec3 held = held_point(eye, ray), outward = es_unit(held);
    const es_vec3 toss =
        es_add_scaled(es_scale(es_unit(eye), 0.85), es_apply(camera_to_body, (es_vec3){0, 1, 0}), 0.5);
    const es_vec3 across = es_add_scaled(toss, outward, -es_dot(toss, outward));
    /* A conic from its highest point: 1 / r = 1 / p - (1 / p - 1 / r0) cos(turn). */
    const double p = fmax(SEMI_LATUS * es_dot(across, across), 1e-6), swing = 1 / p - 1 / es_length(held);
    const double sweep = acos((1 / p - 1) / swing);
    es_vec3 point = held;
    for (int i = 0; i < ES_DROP_POINTS; i++) {
        const double turn = sweep * i / (ES_DROP_POINTS - 1);
        point = es_scale(es_add_scaled(es_scale(outward, cos(turn)), es_unit(across), sin(turn)),
                         1 / (1 / p - swing * cos(turn)));
        drop->rays[i] = es_unit(es_unapply(camera_to_body, es_mul(es_sub(point, eye), body->radii_m)));
    }
    drop->landing = es_place_at(body, es_mul(point, body->radii_m));
    return true;
}
