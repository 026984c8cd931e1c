#include "astro/sight.h"

es_vec3 es_place_position(const es_body *body, es_place place) {
    const es_vec3 up = es_direction(place.longitude, place.latitude), stretched = es_mul(up, body->radii_m);
    const es_vec3 ground = es_scale(es_mul(stretched, body->radii_m), 1 / es_length(stretched));
    return es_add_scaled(ground, up, place.height_m);
}

/* The foot of the normal through p is r^2 p / (r^2 + t), for the t that puts it on the ellipsoid. The sum
 * below is convex and falls with t, so Newton's method climbs to it from any t that is too small. */
es_place es_place_at(const es_body *body, es_vec3 position_m) {
    const es_vec3 r = body->radii_m, r2 = es_mul(r, r), rp = es_mul(r, position_m);
    const double least = fmin(r2.x, fmin(r2.y, r2.z));
    double t = fmax(fmax(fabs(rp.x) - r2.x, fabs(rp.y) - r2.y), fmax(fabs(rp.z) - r2.z, -0.999999 * least));
    for (int pass = 0; pass < 60; pass++) {
        const es_vec3 spans = es_add(r2, (es_vec3){t, t, t}), foot = es_div(rp, spans);
        const double excess = es_dot(foot, foot) - 1;
        if (excess < 4e-16) break;
        t += excess / (2 * es_dot(foot, es_div(foot, spans)));
    }
    const es_vec3 normal = es_div(position_m, es_add(r2, (es_vec3){t, t, t}));
    es_place place = {es_latitude(normal), es_longitude(normal), 0};
    place.height_m = es_dot(es_sub(position_m, es_place_position(body, place)),
                            es_direction(place.longitude, place.latitude));
    return place;
}

/* At a pole, north is along the meridian that the longitude names. */
static es_mat3 horizon_at(es_place place, es_mat3 icrf_to_body) {
    const es_vec3 up = es_direction(place.longitude, place.latitude);
    const es_vec3 east = {-sin(place.longitude), cos(place.longitude), 0};
    return es_compose((es_mat3){{east, es_cross(up, east), up}}, icrf_to_body);
}

es_body_frame es_body_frame_at(const es_system *system, int body, es_instant at) {
    return (es_body_frame){system, body, at, es_body_state(system, body, at),
                           es_body_orientation(system, body, at)};
}

es_observer es_observer_in(const es_body_frame *frame, es_place place) {
    const es_body *ground = es_system_body(frame->system, frame->body);
    const es_mat3 axes = frame->icrf_to_body;
    const es_vec3 offset_m = es_unapply(axes, es_place_position(ground, place));
    const es_state carried = {offset_m, es_cross(es_scale(axes.row[2], ground->spin.rate_rad_s), offset_m)};
    return (es_observer){
        frame->system,          frame->body, frame->at, offset_m, es_state_add(frame->state, carried),
        horizon_at(place, axes)};
}

es_observer es_observer_on(const es_system *system, int body, es_place place, es_instant at) {
    const es_body_frame frame = es_body_frame_at(system, body, at);
    return es_observer_in(&frame, place);
}

/* The eye hangs from the body as it was when its light left, carried on at the eye's own velocity. Aberration
 * then undoes that drift, and the body's neighbours are seen where they were beside it. */
es_observer es_observer_near(const es_system *system, int body, es_vec3 offset_m, es_instant at) {
    const double distance_m = es_length(offset_m), light_s = distance_m / ES_LIGHT_M_S;
    const es_instant emitted = es_instant_after(at, -light_s);
    const es_state then = es_body_state(system, body, emitted);
    const es_vec3 velocity = es_scale(then.velocity_m_s, 1 / (1 + es_square(distance_m / (1000 * ES_AU_M))));
    const es_state state = {es_add(then.position_m, es_add_scaled(offset_m, velocity, light_s)), velocity};
    const es_mat3 axes = es_body_orientation(system, body, emitted);
    const es_place under = es_place_at(es_system_body(system, body), es_apply(axes, offset_m));
    return (es_observer){system, body, at, offset_m, state, horizon_at(under, axes)};
}

es_horizontal es_horizontal_of(const es_observer *observer, es_vec3 apparent) {
    const es_vec3 local = es_apply(observer->icrf_to_horizon, apparent);
    return (es_horizontal){fmod(atan2(local.x, local.y) + ES_TAU, ES_TAU), es_latitude(local)};
}
